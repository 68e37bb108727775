use serde_json::{Value, json};

use super::{Fleet, applied, config, edited, kustomization, switched, with};

fn with_inventory(names: &[&str]) -> Value {
    let entries: Vec<_> = names.iter().map(|name| json!({"id": format!("shop_{name}"), "v": "v1"})).collect();
    with(kustomization("web", json!({})), json!({"status": {"inventory": {"entries": entries}}}))
}

#[test]
fn what_kubectl_added_is_removed_unless_the_object_merges() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let (git, live) = (config("a", json!({"k": "1"})), applied("a", json!({"k": "1"})));
    let merging = |object: &Value| switched(object.clone(), "ssa", "Merge");
    for (git, live, manager, sync) in [
        (git.clone(), live.clone(), "kubectl-edit", "OutOfSync"),
        (git.clone(), live.clone(), "some-operator", "Synced"),
        (merging(&git), merging(&live), "kubectl-edit", "Synced"),
    ] {
        fleet.put("web/a.yaml", &[git]).put("live.yaml", &[edited(live, manager, json!({"more": "2"}))]);
        assert_eq!(fleet.run("diff").resource("ConfigMap/a")["sync"], sync, "{manager}");
    }
}

#[test]
fn annotations_keep_an_object_from_being_applied() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let git = |name, key, value| switched(config(name, json!({"k": "2"})), key, value);
    let all = [git("a", "ssa", "IfNotPresent"), git("b", "ssa", "IfNotPresent"), git("c", "ssa", "Ignore")];
    fleet.put("web/all.yaml", &all).put("web/d.yaml", &[config("d", json!({"k": "2"}))]);
    fleet.put("live.yaml", &[applied("a", json!({})), switched(applied("d", json!({})), "reconcile", "disabled")]);
    let report = fleet.run("diff");
    let actions = ["a", "b", "c", "d"].map(|name| report.resource(&format!("ConfigMap/{name}"))["action"].take());
    assert_eq!(actions, ["none", "create", "none", "none"]);
}

#[test]
fn force_recreates_what_is_immutable() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let fixed = |object| with(object, json!({"immutable": true}));
    fleet
        .put("web/a.yaml", &[fixed(config("a", json!({"k": "2"})))])
        .put("live.yaml", &[fixed(applied("a", json!({"k": "1"})))]);
    assert_eq!(fleet.run("diff").resource("ConfigMap/a")["rejected"]["reason"], "immutable");
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"force": true}))]);
    assert_eq!(fleet.run("diff").resource("ConfigMap/a")["recreate"], true);
}

#[test]
fn only_what_the_inventory_lists_is_pruned() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let [a, gone, kept, stray] = ["a", "gone", "kept", "stray"].map(|name| applied(name, json!({"k": "1"})));
    let inventory = with_inventory(&["a__ConfigMap", "gone__ConfigMap", "kept__ConfigMap"]);
    fleet.put("web/a.yaml", &[config("a", json!({"k": "1"}))]);
    fleet.put("live.yaml", &[inventory, a.clone(), gone, switched(kept, "prune", "disabled"), stray]);
    let report = fleet.run("diff");
    let policies = ["gone", "kept"].map(|name| report.resource(&format!("ConfigMap/{name}"))["prune"]["policy"].take());
    assert_eq!((policies, report.list("resources").len()), ([json!("delete"), json!("keep")], 3));
    fleet.put("live.yaml", &[with_inventory(&["db_apps_StatefulSet"]), a]);
    assert!(fleet.run("diff").exits(1).warnings("removal-not-in-dump")[0].contains("StatefulSet shop/db"));
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"prune": false}))]).run("diff").exits(0);
}

#[test]
fn removing_a_kustomization_prunes_what_it_applied() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    fleet.put("web/a.yaml", &[config("a", json!({"k": "1"}))]).put("live.yaml", &[applied("a", json!({"k": "1"}))]);
    fleet.0.commit().tool("git rm --quiet cluster/web.yaml");
    let report = fleet.run("diff --base HEAD");
    assert_eq!(report.resource("ConfigMap/a")["action"], "prune");
    assert!(report.warnings("application-removed")[0].contains("Kustomization shop/web"));
}

#[test]
fn a_plan_follows_dependencies_and_stops_at_one_that_is_held_up() {
    let Some(fleet) = Fleet::new(json!({"suspend": true})) else { return };
    let needing = |name, need| kustomization(name, json!({"dependsOn": [{"name": need}]}));
    fleet.put(
        "cluster/more.yaml",
        &[needing("api", "web"), needing("x", "y"), needing("y", "x"), needing("z", "nothing")],
    );
    for name in ["web", "api", "x", "y", "z"] {
        fleet.put(&format!("{name}/a.yaml"), &[config(name, json!({}))]);
    }
    let report = fleet.run("plan");
    let syncs = report.list("syncs");
    assert_eq!([&syncs[0]["application"], &syncs[1]["application"]], ["web", "api"]);
    assert!(syncs[..4].iter().all(|sync| sync["outcome"] == "waits"), "{syncs:?}");
    assert!(report.warnings("dependency-cycle")[0].ends_with("x -> y -> x"));
    assert!(report.warnings("dependency-missing")[0].contains("shop/nothing"));
}

#[test]
fn health_is_by_kstatus_or_by_the_kustomizations_expressions() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    let thing =
        json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a", "namespace": "shop"}});
    let health = |status: Value| {
        fleet
            .put("web/a.yaml", std::slice::from_ref(&thing))
            .put("live.yaml", &[with(thing.clone(), json!({"status": status}))]);
        fleet.run("status").resource("Thing/a")["health"]["status"].take()
    };
    let condition = |name, status| json!({"conditions": [{"type": name, "status": status}]});
    let statuses = [condition("Ready", "True"), condition("Ready", "False"), condition("Stalled", "True")];
    assert_eq!(statuses.map(health), ["Healthy", "Progressing", "Degraded"]);
    let check = json!({"apiVersion": "example.com/v1", "kind": "Thing", "current": "status.phase == 'Up'", "failed": "status.phase == 'Down'"});
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"healthCheckExprs": [check]}))]);
    let statuses = [json!({"phase": "Up"}), json!({"phase": "Down"}), json!({"phase": "New"}), json!({})];
    assert_eq!(statuses.map(health), ["Healthy", "Degraded", "Progressing", "Unknown"]);
}

#[test]
fn a_change_that_leaves_a_unit_waiting_for_ever_fails_the_gate_and_a_later_one_does_not() {
    for (need, condition) in [("web", "rejected"), ("nothing", "unknown")] {
        let Some(fleet) = Fleet::new(json!({})) else { return };
        fleet.put("web/a.yaml", &[config("a", json!({}))]).0.commit();
        fleet.put("cluster/web.yaml", &[kustomization("web", json!({"dependsOn": [{"name": need}]}))]);
        for command in ["diff --base HEAD", "compare HEAD --fail-on rejected,unknown"] {
            assert_eq!(fleet.run(command).exits(1).json()["gate"]["failures"][0]["condition"], condition, "{command}");
        }
        fleet.0.commit();
        fleet.put("web/a.yaml", &[config("a", json!({"k": "v"}))]).run("diff --base HEAD").exits(0);
    }
}

#[test]
fn a_manifest_that_an_unset_variable_breaks_names_the_variable() {
    let Some(fleet) = Fleet::new(json!({"postBuild": {"substitute": {"NAME": "a"}}})) else { return };
    fleet.put("web/a.yaml", &[config("${NMAE}", json!({}))]).run("diff").exits(1).prints("nothing sets NMAE");
}
