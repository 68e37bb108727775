//! A server-side apply that does not force.

use serde_json::json;

use super::{config_map, dump, entry};
use crate::support::{Outcome, Scratch, has_cluster};

fn edited(applier: &str) -> Scratch {
    let managers = [
        entry(applier, "Apply", 1, json!({"f:data": {"f:a": {}}})),
        entry("kubectl-edit", "Update", 2, json!({"f:data": {"f:b": {}}})),
    ];
    let scratch = dump(&[config_map("c", json!({"a": "1", "b": "by hand"}), json!({"managedFields": managers}))]);
    scratch.write("git.json", config_map("c", json!({"a": "2", "b": "2"}), json!({})).to_string());
    scratch
}

#[test]
fn a_conflict_is_a_warning_or_a_refusal_as_the_flag_says() {
    for applier in ["kubectl", "helm"] {
        let run = |line: &str| edited(applier).run(&format!("{line} --git git.json --live live.json"));
        run("plan").exits(0).complains("conflicts on data.b with kubectl-edit").never_shows("data.a with");
        run("plan --conflicts reject").exits(1).prints("data.b conflicts with its owner, kubectl-edit");
        run("plan --conflicts force").exits(0).never_shows("conflict");
    }
}

#[test]
fn argo_cd_and_flux_force() {
    for applier in ["argocd-controller", "kustomize-controller"] {
        edited(applier).run("plan --git git.json --live live.json --conflicts reject").exits(0).never_shows("conflict");
    }
    let scratch = edited("kubectl");
    scratch.write("app.json", crate::support::scene::application("shop").to_string());
    scratch
        .run("diff --git git.json --app app.json --apply server --live live.json --conflicts reject")
        .never_shows("conflict");
}

#[test]
fn the_server_refuses_the_same_applies() {
    if !has_cluster() {
        return;
    }
    let scratch = Scratch::new();
    let manifest = |name: &str, image: &str| {
        format!(
            "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: {name}}}, spec: {{replicas: 1, selector: {{matchLabels: {{a: b}}}}, \
         template: {{metadata: {{labels: {{a: b}}}}, spec: {{containers: [{{name: c, image: '{image}', args: [x]}}]}}}}}}}}"
        )
    };
    let edits = [
        "",
        "set image % c=web:hot",
        "set image % c=web:2",
        "scale % --replicas 3",
        "set env % A=1",
        "label % x=y",
        r#"patch % --type json -p [{"op":"add","path":"/spec/template/spec/containers/0/args/-","value":"y"}]"#,
    ];
    let firsts = ["apply", "apply --server-side", "create"];
    let mut refusals = 0;
    for (number, (first, edit)) in firsts.iter().flat_map(|first| edits.map(|edit| (first, edit))).enumerate() {
        let name = format!("conflict-{number}");
        scratch.write("git.yaml", manifest(&name, "web:1")).tool(&format!("kubectl {first} -f git.yaml"));
        if !edit.is_empty() {
            scratch.tool(&format!("kubectl {}", edit.replace('%', &format!("deployment/{name}"))));
        }
        scratch.write("live.yaml", scratch.tool("kubectl get -f git.yaml -o yaml --show-managed-fields"));
        scratch.write("git.yaml", manifest(&name, "web:2"));
        let real = Outcome::from(
            scratch
                .program("kubectl")
                .args(["apply", "--server-side", "--dry-run=server", "-f", "git.yaml"])
                .output()
                .unwrap(),
        );
        let ours =
            scratch.run("diff --git git.yaml --live live.yaml --apply server --conflicts reject --fail-on rejected");
        assert_eq!(ours.code, real.code, "{first}, {edit}: {real:?} {ours:?}");
        refusals += usize::from(real.stderr.contains("conflict"));
    }
    assert!((6..18).contains(&refusals), "{refusals}");
}
