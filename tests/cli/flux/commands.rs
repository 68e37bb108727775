//! The commands on `examples/flux`, and those that choose units.

use serde_json::json;

use super::{Fleet, applied, config, kustomization, secret, with};
use crate::support::{Scratch, has_programs};

#[test]
fn init_finds_the_root_folder_of_the_example() {
    if !has_programs(&["kustomize", "helm", "git"]) {
        return;
    }
    let scratch = Scratch::new();
    for folder in ["clusters", "apps", "infrastructure", "charts"] {
        scratch.copy(&format!("examples/flux/{folder}"), folder);
    }
    scratch.commit().run("init").exits(0).prints("Of 4 Flux units, 4 rendered");
    assert!(scratch.read("driftcheck.toml").contains("app = \"clusters/prod\""));
    scratch.run("render").exits(0).prints("web:1.5").prints("maxmemory: 256mb");
    scratch.run("snapshot --print-script").exits(0).prints("kustomization.kustomize.toolkit.fluxcd.io");
}

#[test]
fn no_command_speaks_to_a_flux_user_of_argo_cd() {
    if !has_programs(&["kustomize", "helm", "git"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.copy("examples/flux", ".").commit().tool("git rm --quiet clusters/prod/infrastructure.yaml");
    scratch.write(
        "apps/stray.yaml",
        with(config("stray", json!({})), json!({"metadata": {"namespace": "nowhere"}})).to_string(),
    );
    for command in
        ["diff", "status", "explain", "plan", "render", "compare HEAD -o markdown", "diff --base HEAD -o markdown"]
    {
        let outcome = scratch.run(command);
        assert!(outcome.code != Some(2) && !outcome.stdout.is_empty(), "{command}: {outcome:?}");
        outcome.never_shows("Application").never_shows("Argo").never_shows("sync option").never_shows("=true");
        outcome.never_shows("last wave");
    }
}

#[test]
fn a_refused_update_names_the_setting_that_forces_it() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let fixed = |object| with(object, json!({"immutable": true}));
    fleet.put("web/a.yaml", &[fixed(config("a", json!({"k": "2"})))]);
    fleet.put("live.yaml", &[fixed(applied("a", json!({"k": "1"})))]);
    fleet.run("diff").prints("kustomize.toolkit.fluxcd.io/force: enabled").never_shows("Force=true");
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"force": true}))]);
    fleet.run("plan").prints("deleted and created again: force").never_shows("Force=true");
}

#[test]
fn changed_since_takes_the_units_whose_files_or_variables_changed() {
    let from = json!({"postBuild": {"substituteFrom": [{"kind": "ConfigMap", "name": "vars"}]}});
    let Some(fleet) = Fleet::new(from) else { return };
    fleet.put("cluster/more.yaml", &[kustomization("db", json!({})), kustomization("vars", json!({}))]);
    fleet.put("web/a.yaml", &[config("a", json!({"k": "${V}"}))]).put("db/b.yaml", &[config("b", json!({}))]);
    fleet.put("vars/v.yaml", &[config("vars", json!({"V": "one"}))]).0.commit();
    let taken = || {
        let units = fleet.run("diff --changed-since HEAD").list("applications");
        fleet.0.commit();
        units.iter().map(|unit| unit["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(taken(), "");
    fleet.put("db/new.yaml", &[config("c", json!({}))]);
    assert_eq!(taken(), "db");
    fleet.put("vars/v.yaml", &[config("vars", json!({"V": "two"}))]);
    assert_eq!(taken(), "vars web");
    fleet
        .put("cluster/more.yaml", &[kustomization("db", json!({"namePrefix": "x"})), kustomization("vars", json!({}))]);
    assert_eq!(taken(), "db");
    fleet.0.write("db/.sourceignore", "new.yaml");
    assert_eq!(taken(), "db");
}

#[test]
fn a_unit_with_a_kubeconfig_is_held_against_its_own_cluster() {
    let Some(fleet) = Fleet::new(json!({"kubeConfig": {"secretRef": {"name": "edge"}}})) else { return };
    fleet.put("cluster/db.yaml", &[kustomization("db", json!({}))]).put("db/b.yaml", &[config("b", json!({}))]);
    fleet.put("web/a.yaml", &[config("a", json!({"k": "1"}))]);
    fleet.put("live.yaml", &[applied("a", json!({"k": "1"})), secret("edge", json!({}))]);
    assert_eq!(fleet.run("diff").prints("--cluster").application("web")["sync"], "Unknown");
    fleet.put("edge.yaml", &[applied("a", json!({"k": "2"}))]);
    assert_eq!(fleet.run("diff --cluster edge=edge.yaml").resource("ConfigMap/a")["action"], "update");
}
