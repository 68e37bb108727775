//! The splitter and the fast reader, against the general parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| driftcheck::fuzzing::dump(input));
