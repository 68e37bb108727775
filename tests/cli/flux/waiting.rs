//! `readyExpr`, and `healthChecks` on objects that the unit does not deploy.

use serde_json::{Value, json};

use super::{Fleet, applied, config, kustomization, object, with};

#[test]
fn a_ready_expression_replaces_the_test_that_a_dependency_is_ready() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let labelled = |object| with(object, json!({"metadata": {"labels": {"v": "1"}}}));
    fleet.put("cluster/db.yaml", &[labelled(kustomization("db", json!({"suspend": true})))]);
    fleet.put("web/a.yaml", &[config("a", json!({}))]).put("db/b.yaml", &[config("b", json!({}))]);
    fleet.put(
        "live.yaml",
        &[with(kustomization("db", json!({})), json!({"status": {"phase": "up"}})), applied("a", json!({}))],
    );
    for (expression, outcome, warnings) in [
        ("", "waits", 0),
        ("dep.metadata.labels['v'] == self.metadata.labels['v']", "passes", 0),
        ("dep.metadata.labels['v'] == '2'", "waits", 1),
        ("dep.metadata.labels[", "waits", 1),
        ("dep.status.phase == 'down'", "unknown", 0),
    ] {
        let spec = json!({"dependsOn": [{"name": "db", "readyExpr": expression}]});
        fleet.put("cluster/web.yaml", &[labelled(kustomization("web", spec))]);
        assert_eq!(fleet.forecast("web")["outcome"], outcome, "{expression}");
        assert_eq!(fleet.run("diff").warnings("dependency-not-ready").len(), warnings, "{expression}");
    }
}

fn thing(name: &str, condition: &str) -> Value {
    let status = json!({"conditions": [{"type": condition, "status": "True"}]});
    with(object("example.com/v1", "Thing", name, json!({})), json!({"status": status}))
}

fn fleet_that_checks() -> Option<Fleet> {
    let check = json!({"apiVersion": "example.com/v1", "kind": "Thing", "name": "db", "namespace": "shop"});
    let fleet = Fleet::new(json!({"healthChecks": [check]}))?;
    fleet.put("web/a.yaml", &[config("a", json!({"k": "1"}))]);
    Some(fleet)
}

#[test]
fn a_health_check_on_an_outside_object_counts_in_health_and_in_the_plan() {
    let Some(fleet) = fleet_that_checks() else { return };
    for (live, health, outcome) in [
        (thing("db", "Ready"), "Healthy", "passes"),
        (thing("db", "Reconciling"), "Progressing", "waits"),
        (thing("db", "Stalled"), "Degraded", "fails"),
        (thing("other", "Ready"), "Missing", "waits"),
        (config("other", json!({})), "Unknown", "unknown"),
    ] {
        let status = fleet.put("live.yaml", &[applied("a", json!({"k": "1"})), live]).run("status");
        assert_eq!([&status.application("web")["health"], &fleet.forecast("web")["outcome"]], [health, outcome]);
        assert_eq!(status.warnings("not-ready").is_empty(), health == "Healthy");
    }
}

#[test]
fn a_health_check_on_what_a_dependant_creates_waits_for_good() {
    let Some(fleet) = fleet_that_checks() else { return };
    fleet.put("live.yaml", &[applied("a", json!({"k": "1"})), thing("other", "Ready")]);
    fleet.put("db/db.yaml", &[object("example.com/v1", "Thing", "db", json!({}))]);
    for (needs, outcome) in [(json!([]), "rolls-out"), (json!([{"name": "web"}]), "waits")] {
        fleet.put("cluster/db.yaml", &[kustomization("db", json!({"dependsOn": needs}))]);
        assert_eq!(fleet.forecast("web")["outcome"], outcome);
    }
}
