//! From what the user named to the desired and live sets.
