//! Several environments in one run, and a change to the file that names them.

use super::repository::{application, live, map, replace, shop};
use crate::support::Scratch;

const CONFIG: &str = "repo = '.'\n[env.staging]\napp = 'apps'\nlive = 'staging.yaml'\n[env.prod]\napp = 'prod-apps'\nlive = 'prod.yaml'\n";
const CHECK: &str = "diff --base main --now 2026-01-04T12:00:00Z";

/// Both environments call their Application `shop`, and deploy it to their own cluster.
fn two() -> Option<Scratch> {
    let settings = map("settings", "colour: red, size: small");
    let scratch = shop(&[
        ("driftcheck.toml", CONFIG),
        ("prod-apps/shop.yaml", &application("shop", "prod", "in-cluster")),
        ("prod/settings.yaml", &settings),
        ("live.yaml", &live(&settings, "shop")),
    ])?;
    scratch.run("snapshot live.yaml --now 2026-01-04T03:00:00Z --out staging.yaml").exits(0);
    scratch.run("snapshot live.yaml --now 2026-01-01T03:00:00Z --out prod.yaml").exits(0);
    Some(scratch)
}

#[test]
fn one_comment_opens_with_a_row_for_each() {
    let Some(scratch) = two() else { return };
    replace(&scratch, "prod/settings.yaml", "red", "blue");
    let rows =
        "| staging | ✅ No change | 1 in sync | 9 hours old |\n| prod | 🔶 Changes | 1 to update | 3 days old |\n";
    scratch.run(&format!("{CHECK} -o markdown")).exits(0).prints(rows).prints("(shop)</code> in prod</summary>");
    scratch
        .run(&format!("{CHECK} --fail-on change"))
        .exits(1)
        .prints("== staging ==")
        .prints("change ([prod] ConfigMap");
    scratch.run(&format!("{CHECK} --fail-on change --env staging")).exits(0).never_shows("prod");

    replace(&scratch, "shop/settings.yaml", "red", "blue");
    let comment = scratch.run(&format!("{CHECK} -o markdown"));
    assert_eq!(comment.prints("in staging, prod</summary>").stdout.matches("+ blue").count(), 1);
    let report = scratch.run(&format!("{CHECK} -o json")).json();
    assert_eq!(
        [&report["resources"][1]["environment"], &report["environments"][1]["capturedAt"]],
        ["prod", "2026-01-01T03:00:00Z"]
    );
    scratch
        .run(&format!("{CHECK} -o junit"))
        .prints("classname=\"[staging] shop\"")
        .prints("classname=\"[prod] shop\"");
    scratch.run("compare main").exits(1).prints("== prod ==");
}

#[test]
fn an_environment_that_fails_leaves_the_others_their_verdicts() {
    let Some(scratch) = two() else { return };
    let outcome = scratch.run(&format!("{CHECK} --max-age 2d -o markdown"));
    outcome
        .exits(2)
        .prints("### ❌ Fix the error")
        .prints("| staging | ✅")
        .prints("| prod | ❌ Error")
        .complains("[prod] prod.yaml");
    assert_eq!(scratch.run(&format!("{CHECK} --max-age 2d -o json")).json()["gate"]["passed"], false);
}

#[test]
fn a_command_about_one_environment_asks_which() {
    let Some(scratch) = two() else { return };
    scratch.run("render").exits(2).complains("pick one of staging, prod with --env");
    scratch.run("render --env prod").exits(0).prints("colour: red");
    scratch.run("diff --env prd").exits(2).complains("did you mean \"prod\"");
    scratch.run("diff --git shop --live live.yaml -n shop").exits(0).never_shows("==");
    for (table, cause) in [
        ("[env.'a b']", "not a valid environment name"),
        ("[env.a]\nreport = 'json=r'", "belongs at the top"),
        ("[env.a]\nliv = 1", "unknown key"),
    ] {
        scratch.write("driftcheck.toml", table).run("diff").exits(2).complains(cause);
    }
}

#[test]
fn a_change_to_the_file_hides_nothing_from_its_own_gate() {
    let without_prod = CONFIG.split("[env.prod]").next().unwrap().to_owned();
    for config in [
        without_prod,
        format!("{CONFIG}fail-on = 'none'\n"),
        format!("{CONFIG}revision = 'main'\n"),
        format!("{CONFIG}shard = '2/2'\n"),
        CONFIG.replace("'prod-apps'", "'apps'"),
        "repo = '.'\napp = 'apps'\nlive = 'staging.yaml'\n".to_owned(),
    ] {
        let Some(scratch) = two() else { return };
        scratch.write("driftcheck.toml", &config);
        scratch
            .run(&format!("{CHECK} -o markdown"))
            .exits(0)
            .prints("Edit <code>driftcheck.toml")
            .never_shows("as configured before");
        replace(&scratch, "prod/settings.yaml", "data: {c", "date: {c");
        scratch.run(&format!("{CHECK} -o markdown")).exits(1).prints("| prod as configured before | ❌ Refused");
        assert_eq!(scratch.run(&format!("{CHECK} -o json")).json()["gate"]["passed"], false);
        scratch.run("compare main --fail-on rejected").exits(1);
    }
}

#[test]
fn a_first_file_hides_nothing_either_and_a_pipe_serves_both_runs() {
    let Some(scratch) = shop(&[("shop/other.yaml", &map("other", ""))]) else { return };
    replace(&scratch, "shop/settings.yaml", "data: {c", "date: {c");
    scratch.write("driftcheck.toml", "exclude = 'settings.yaml'");
    let outcome = scratch.run_with_stdin("diff --git shop -n shop --live - --base main", scratch.read("live.yaml"));
    outcome.exits(1).prints("+ exclude = ").prints("rejected ([as configured before] ConfigMap shop/settings)");
}

#[test]
fn moving_a_folder_or_repairing_the_file_passes() {
    let Some(scratch) = two() else { return };
    scratch.tool("git mv prod-apps production");
    scratch.write("driftcheck.toml", CONFIG.replace("prod-apps", "production")).run(CHECK).exits(0);
    scratch.run(&format!("{CHECK} --fail-on change")).exits(1);

    let Some(scratch) = shop(&[("driftcheck.toml", "ap = 'apps'")]) else { return };
    scratch
        .write("driftcheck.toml", "app = 'apps'\nrepo = '.'\nlive = 'live.yaml'")
        .run(CHECK)
        .exits(0)
        .prints("driftcheck.toml");
}
