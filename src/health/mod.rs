//! Whether a live object is healthy.
