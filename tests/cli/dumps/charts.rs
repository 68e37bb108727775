//! A chart on the command line: packaged, and under other values.

use super::example;
use crate::support::has_programs;

#[test]
fn a_packaged_chart_renders_like_its_folder_with_f_and_set() {
    if !has_programs(&["helm"]) {
        return;
    }
    let scratch = example();
    scratch.write("big.yaml", "maxMemory: 8gb").tool("helm package cache");
    for chart in ["cache", "cache-1.0.0.tgz"] {
        let diff = |flags: &str| {
            scratch.run(&format!("diff --git {chart} -n shop --live fresh.yaml --ignore metadata {flags}"))
        };
        diff("").exits(0);
        diff("-f big.yaml").exits(1).prints("1gb → 8gb");
        diff("-f big.yaml --set maxMemory=3gb").exits(1).prints("1gb → 3gb");
    }
    scratch.write("other.tgz", "no archive").run("render --git other.tgz").exits(2).complains("not a packaged chart");
}
