//! Scalars, read and printed.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| driftcheck::fuzzing::scalar(input));
