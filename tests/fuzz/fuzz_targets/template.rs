//! The Go templates of ApplicationSets.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| driftcheck::fuzzing::template(input));
