//! A repository with both Argo CD and Flux.

use serde_json::{Value, json};

use super::{Fleet, config, kustomization, object};

fn application(name: &str) -> Value {
    let source = json!({"repoURL": "https://git.example.com/fleet", "path": name});
    let destination = json!({"server": "https://kubernetes.default.svc", "namespace": "shop"});
    object(
        "argoproj.io/v1alpha1",
        "Application",
        name,
        json!({"project": "default", "source": source, "destination": destination}),
    )
}

fn fleet() -> Option<Fleet> {
    let fleet = Fleet::new(json!({}))?;
    fleet.put("web/a.yaml", &[config("a", json!({}))]).put("db/b.yaml", &[config("b", json!({}))]);
    Some(fleet)
}

#[test]
fn each_unit_is_judged_by_its_own_deployer() {
    let Some(fleet) = fleet() else { return };
    let report = fleet.put("cluster/db.yaml", &[application("db")]).run("diff");
    assert_eq!(["web", "db"].map(|name| report.application(name)["deployer"].take()), ["flux", "argocd"]);
    assert_eq!(
        ["a", "b"].map(|name| report.resource(&format!("ConfigMap/{name}"))["application"].take()),
        ["web", "db"]
    );
    for name in ["web", "db"] {
        let units = fleet.run(&format!("diff --app-name {name}")).list("applications");
        assert!(units.len() == 1 && units[0]["name"] == name, "{units:?}");
    }
    fleet.run("diff --app-name neither").exits(2).complains("neither");
    fleet.0.commit().tool("git rm --quiet cluster/web.yaml");
    assert!(fleet.run("diff --base HEAD").warnings("application-removed")[0].contains("Kustomization shop/web"));
}

#[test]
fn init_finds_the_roots_of_both() {
    let Some(fleet) = fleet() else { return };
    fleet.put("argocd/db.yaml", &[application("db")]).0.commit().run("init").exits(0);
    fleet.0.run("render").exits(0).prints("# Application: db").prints("# Kustomization: web");
}

#[test]
fn a_unit_that_the_other_deployer_brings_is_named_until_it_is_a_root() {
    let Some(fleet) = fleet() else { return };
    fleet.put("web/db.yaml", &[application("db")]);
    assert!(fleet.run("diff").warnings("not-followed")[0].contains("Application shop/db"));
    let report = fleet.run("diff --app web/db.yaml");
    assert_eq!(report.warnings("not-followed").len(), 0);
    assert_eq!(report.resource("ConfigMap/b")["application"], "db");

    fleet.put("db/inner.yaml", &[kustomization("inner", json!({}))]);
    let report = fleet.0.run("diff --app web/db.yaml --repo . --live live.yaml -o json");
    assert!(report.warnings("not-followed")[0].contains("Kustomization shop/inner"));
}
