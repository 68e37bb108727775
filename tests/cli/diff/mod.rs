//! `diff` and `compare`, end to end.

mod compare;
mod main_job;
mod secrets;
