//! The plan as text.

use super::fixture::{Change, PLAN, config_map, deployment, files, job, running, synced};

#[test]
fn it_shows_each_wave_what_it_waits_for_and_where_the_sync_stops() {
    let git = [
        job("migrate").hook("PreSync"),
        config_map("settings"),
        deployment("db"),
        deployment("web").wave(1),
        job("notify").hook("PostSync"),
    ];
    let live = [synced(&git[1]), running(&git[2], "Progressing"), synced(&config_map("old").options("PruneLast=true"))];
    let files = files(&[], &git, &live);
    assert_eq!(files.run(PLAN).exits(0).stdout, include_str!("view.txt"));
    files.run(&format!("{PLAN} --verbose")).prints("= unchanged  ConfigMap shop/settings");
}

#[test]
fn the_formats_for_ci_name_a_sync_that_would_fail() {
    let git = [deployment("db"), job("notify").hook("PostSync")];
    let files = files(&[], &git, &[running(&git[0], "Degraded")]);
    for format in ["markdown", "github", "junit"] {
        files.run(&format!("{PLAN} -o {format}")).prints("The sync would fail at Sync wave 0");
    }
}
