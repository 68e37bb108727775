//! `driftcheck.toml`

use crate::support::scene::Scene;
use crate::support::{Outcome, Scratch};

const INPUTS: &str = "git = \"git.json\"\nlive = [\"live.json\"]\nnamespace = \"shop\"\n";

fn with(more: &str) -> Scratch {
    let scratch = Scene::of(&["Deployment/scaled"]).files();
    scratch.write("driftcheck.toml", format!("{INPUTS}{more}"));
    scratch
}

#[test]
fn keys_are_flags_for_every_command_that_has_them() {
    let scratch = with(
        "ignore = [\"Deployment:/spec/replicas\"]\nargocd-version = 2.14\nverbose = true\nminimal = true\noutput = \"text\"",
    );
    scratch.run("diff").exits(0).prints("ignored by");
    scratch.run("normalize live.json").exits(0).never_shows("dnsPolicy");
    scratch.run("compare git.json git.json").exits(0);
}

#[test]
fn a_commands_table_beats_the_top_and_the_command_line_beats_both() {
    let scratch = with("fail-on = \"drift\"\n[diff]\nfail_on = [\"rejected\", \"prune\"]");
    scratch.run("diff").exits(0);
    scratch.run("status").exits(1).prints("Gate failed: drift");
    scratch.run("diff --fail-on change").exits(1);
    scratch.run("diff --no-config").exits(2);
}

#[test]
fn paths_are_relative_to_the_file() {
    let scratch = with("");
    scratch.write(".git/HEAD", "").write("deep/er/file", "");
    let from_below: Outcome =
        scratch.command().current_dir(scratch.path("deep/er")).arg("diff").output().unwrap().into();
    from_below.exits(1).prints("../../git.json:1");
    scratch.write("deep/other.toml", "git = \"../git.json\"\n[cluster]\nin-cluster = \"../live.json\"");
    scratch.run("diff --config deep/other.toml -n shop").exits(1).prints("spec.replicas");
}

#[test]
fn a_mistake_names_its_line() {
    for (line, cause) in [
        ("fail-in = \"drift\"", "unknown key \"fail-in\"; did you mean \"fail-on\"?"),
        ("diff = { minimal = true }", "unknown key \"minimal\""),
        ("status = { nonsense = 1 }", "unknown key \"nonsense\""),
        ("apply = \"serve\"", "invalid value 'serve'"),
        ("verbose = \"yes\"", "verbose must be true or false"),
        ("tracking = [\"label\"]", "tracking takes a string"),
        ("a b", ""),
    ] {
        with(line).run("diff").exits(2).complains(&format!("driftcheck.toml:4: {cause}"));
    }
}

#[test]
fn it_cannot_unmask_secrets_or_allow_plugins() {
    for line in ["show-secrets = true", "allow_plugins = true", "[normalize]\nshow-secrets = true"] {
        with(line).run("diff").exits(2).complains("only on the command line");
    }
    with("field-manager = \"x --show-secrets\"").run("diff").exits(1);
}

#[test]
fn it_cannot_reach_out_of_the_repository() {
    let outside = Scratch::new();
    let target = outside.path("stolen").display().to_string();
    for line in [
        format!("report = 'text={target}'"),
        "report = 'text=../x'".into(),
        "report = 'text=.git/config'".into(),
        "repo = '..'".into(),
        format!("values = '{target}'"),
    ] {
        with(&line).run("diff").exits(2).complains("outside the repository");
    }
    let scratch = with("report = 'json=out/report.json'");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(""), scratch.path("out")).unwrap();
        scratch.run("diff").exits(2).complains("outside the repository");
        std::fs::remove_file(scratch.path("out")).unwrap();
    }
    scratch.write("out/keep", "").run("diff").exits(1);
    assert!(scratch.read("out/report.json").contains("OutOfSync"));
}
