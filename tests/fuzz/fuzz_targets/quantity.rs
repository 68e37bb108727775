//! Resource quantities.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| driftcheck::fuzzing::quantity(input));
