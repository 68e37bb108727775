//! The order of a sync: phases, waves, and what each waits for.
