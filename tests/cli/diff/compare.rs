//! Two sets of manifests.

use serde_json::json;

use crate::support::scene::fields;
use crate::support::{Outcome, Scratch, has_cluster};

fn claim(namespace: &str, storage: &str, more: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data, namespace: {namespace}}}, \
         spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: {storage}}}}}{more}}}}}\n"
    )
}

#[test]
fn defaults_and_spellings_are_no_difference() {
    let scratch = Scratch::with(&[
        ("a.yaml", &claim("shop", "1Gi", "")),
        ("b.yaml", &claim("shop", "1024Mi", ", volumeMode: Filesystem")),
    ]);
    scratch.run("compare a.yaml b.yaml").exits(0).prints("Same: 1 the same");
}

#[test]
fn changed_added_and_removed_resources_show() {
    let map = |name: &str| format!("---\n{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}}}\n");
    let (old, new) = (claim("shop", "1Gi", "") + &map("old"), claim("shop", "2Gi", "") + &map("new"));
    let scratch = Scratch::with(&[("a.yaml", &old), ("b.yaml", &new)]);
    scratch
        .run("compare a.yaml b.yaml")
        .exits(1)
        .prints("1Gi → 2Gi")
        .prints("Different: 1 changed, 1 added, 1 removed");
    let ignored = scratch.run("compare a.yaml b.yaml -o json --ignore PersistentVolumeClaim:/spec/resources");
    assert_eq!(ignored.resource("PersistentVolumeClaim/data")["sync"], "Synced");
    assert_eq!(ignored.resource("ConfigMap/old")["action"], "prune");
}

#[test]
fn two_environments_are_paired_by_mapped_namespaces() {
    let environment = |namespace: &str, storage: &str| {
        let subjects = json!([{"kind": "ServiceAccount", "name": "web", "namespace": namespace}]);
        let binding = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding", "metadata": {"name": "web"}, "subjects": subjects});
        let own = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}});
        format!("{}---\n{binding}\n---\n{own}\n", claim(namespace, storage, ""))
    };
    let scratch =
        Scratch::with(&[("staging.yaml", &environment("staging", "1Gi")), ("prod.yaml", &environment("prod", "9Gi"))]);
    let outcome = scratch.run("compare staging.yaml prod.yaml --map-namespace staging=prod -o json");
    let actions: Vec<_> = outcome.list("resources").iter().map(|resource| resource["action"].clone()).collect();
    assert_eq!(actions, ["none", "update", "none"]);
    assert_eq!(fields(&outcome.resource("PersistentVolumeClaim/data")["changes"]), ["spec.resources.requests.storage"]);
}

#[test]
fn values_that_a_snapshot_left_out_are_not_compared() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: token, namespace: shop}, data: {key: YQ==}}";
    let scratch = Scratch::with(&[("secret.yaml", secret)]);
    scratch.run("snapshot secret.yaml --out snapshot.yaml").exits(0);
    for sides in ["snapshot.yaml secret.yaml", "secret.yaml snapshot.yaml"] {
        scratch.run(&format!("compare {sides}")).exits(0).complains("not-compared");
    }
}

#[test]
fn it_serves_as_kubectls_external_diff() {
    if !has_cluster() {
        return;
    }
    let map = |name: &str, colour: &str| {
        format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}, data: {{colour: {colour}}}}}")
    };
    let scratch = Scratch::with(&[
        ("old.yaml", &map("external-diff", "red")),
        ("new.yaml", &map("external-diff", "blue")),
        ("other.yaml", &map("external-diff-new", "red")),
    ]);
    scratch.tool("kubectl apply -f old.yaml");
    let diff = |file: &str| -> Outcome {
        let mut kubectl = scratch.program_with_binary_on_path("kubectl");
        kubectl.env("KUBECTL_EXTERNAL_DIFF", "driftcheck compare").args(["diff", "-f", file]).output().unwrap().into()
    };
    diff("old.yaml").exits(0);
    diff("new.yaml").exits(1).prints("data.colour  red → blue");
    diff("other.yaml").exits(1).prints("+ ConfigMap default/external-diff-new");
}

fn job(image: &str, annotations: &str) -> String {
    format!(
        "{{apiVersion: batch/v1, kind: Job, metadata: {{name: once, annotations: {{{annotations}}}}}, \
         spec: {{template: {{spec: {{restartPolicy: Never, containers: [{{name: c, image: '{image}'}}]}}}}}}}}\n"
    )
}

fn gate(old: &str, new: &str) -> Outcome {
    Scratch::with(&[("a.yaml", old), ("b.yaml", new)]).run("compare a.yaml b.yaml --fail-on rejected")
}

#[test]
fn the_new_side_is_validated_with_the_old_one_for_live() {
    gate(&job("a:1", ""), &job("a:2", "")).exits(1).prints("rejected: spec.template").prints("1 rejected");
    gate(&claim("shop", "1Gi", ""), &claim("shop", "1Gi", ", volumeMod: Block")).exits(1).prints("volumeMod");
    gate(&claim("shop", "1Gi", ""), &claim("other", "1Gi", ", volumeMod: Block")).exits(1).prints("volumeMod");
    gate(&claim("shop", "1Gi", ", storageClassName: a"), &claim("shop", "1Gi", ", storageClassName: b")).exits(1);
}

#[test]
fn what_a_sync_would_get_through_is_not_rejected() {
    gate(&claim("shop", "1Gi", ""), &claim("shop", "2Gi", "")).exits(0);
    gate(&job("a:1", ""), &job("a:1", "note: new")).exits(0);
    gate(&job("a:1", "").replace("Never", "Always"), &job("a:1", "")).exits(0);
    for annotation in ["argocd.argoproj.io/hook: PreSync", "argocd.argoproj.io/sync-options: 'Force=true,Replace=true'"]
    {
        gate(&job("a:1", annotation), &job("a:2", annotation)).exits(0);
    }
    let large = |fill: &str| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"k": fill.repeat(300_000)}});
    gate(&large("a").to_string(), &large("b").to_string()).exits(0);
}
