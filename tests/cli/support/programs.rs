//! Outside programs. A test that lacks one says so and passes, unless `DRIFTCHECK_REQUIRE_TOOLS` is set, as in CI.

use std::env;
use std::io::{self, Write};
use std::thread;

/// Whether all of `programs` are on PATH.
pub fn has_programs(programs: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let file = |program: &str| format!("{program}{}", env::consts::EXE_SUFFIX);
    match programs.iter().find(|program| !env::split_paths(&path).any(|dir| dir.join(file(program)).is_file())) {
        Some(missing) => skip(&format!("{missing} on PATH")),
        None => true,
    }
}

/// Whether `KUBECONFIG` names a throwaway API server. Nobody's real cluster is ever used by accident.
pub fn has_cluster() -> bool {
    if env::var_os("DRIFTCHECK_TEST_CLUSTER").is_none() {
        return skip("an API server; run the tests under .ci/with-apiserver");
    }
    has_programs(&["kubectl"])
}

fn skip(need: &str) -> bool {
    assert!(env::var_os("DRIFTCHECK_REQUIRE_TOOLS").is_none(), "this test needs {need}");
    // Written past the test harness, which hides what a passing test prints.
    let test = thread::current();
    let line = format!("SKIPPED {}: it needs {need}\n", test.name().unwrap_or_default());
    io::stderr().write_all(line.as_bytes()).unwrap();
    false
}
