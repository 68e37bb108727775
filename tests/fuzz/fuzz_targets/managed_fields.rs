//! The notation of `managedFields`, through a server-side apply.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| driftcheck::fuzzing::managed_fields(input));
