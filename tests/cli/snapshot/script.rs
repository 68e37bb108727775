//! `--print-script`

use std::env;
use std::path::Path;

use super::FLAGS;
use crate::support::{Outcome, Scratch, has_cluster, has_programs};

const WIDGET: &str = "apiVersion: absent.example.com/v1\nkind: Widget\nmetadata: {name: w, namespace: shop}\n";

/// Prints the script for `flags`, and runs it with the binary on PATH.
fn run_script(scratch: &Scratch, flags: &str, kubeconfig: Option<&str>) -> Outcome {
    scratch.write("take.sh", &scratch.run(&format!("snapshot --print-script {flags}")).exits(0).stdout);
    let own_folder = Path::new(env!("CARGO_BIN_EXE_driftcheck")).parent().unwrap().to_owned();
    let path =
        env::join_paths([own_folder].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
    let mut shell = scratch.program("sh");
    shell
        .args(["take.sh", "--out", "snapshot.yaml.gz"])
        .env("PATH", path)
        .envs(kubeconfig.map(|file| ("KUBECONFIG", file)));
    shell.output().unwrap().into()
}

#[test]
fn it_asks_for_the_kinds_of_git_the_common_ones_and_argo_cds() {
    let outcome = Scratch::with(&[("m/w.yaml", WIDGET)]).run("snapshot --print-script --git m --secrets hmac");
    outcome.exits(0).prints("kubectl get widget.absent.example.com --all-namespaces --show-managed-fields -o yaml");
    outcome.prints("ingress.networking.k8s.io").prints("customresourcedefinition").prints("applications.argoproj.io");
    outcome.prints("argocd-cm").prints("--namespaces '*' --secrets=hmac");
}

#[test]
fn kinds_and_namespaces_narrow_it() {
    let outcome =
        Scratch::with(&[("m/a.yaml", FLAGS)]).run("snapshot --print-script --git m --kinds svc --namespaces a,b");
    outcome
        .exits(0)
        .prints("kubectl get configmap,service --namespace=b")
        .prints("--namespaces a,b")
        .never_shows("ingress");
}

#[test]
fn a_kind_in_git_cannot_become_a_command_or_a_flag() {
    for kind in ["\"W; touch x\"", "--all", "'A,secrets'", "'*'"] {
        let scratch = Scratch::with(&[("m/w.yaml", &WIDGET.replace("Widget", kind))]);
        scratch.run("snapshot --print-script --git m").exits(2).complains("is not a kind");
    }
}

#[test]
fn when_kubectl_fails_no_snapshot_is_made() {
    if !has_programs(&["sh", "kubectl"]) {
        return;
    }
    let scratch = Scratch::with(&[("m/a.yaml", FLAGS), ("broken", "not: [a kubeconfig")]);
    run_script(&scratch, "--git m", Some("broken")).exits(1).complains("broken");
    assert!(!scratch.path("snapshot.yaml.gz").exists());
}

#[test]
fn it_makes_a_snapshot_of_a_real_cluster() {
    if !has_cluster() {
        return;
    }
    let secret =
        "apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: shop}\nstringData: {password: planted}\n";
    let git = [FLAGS, secret].join("---\n").replace("shop", "snapshot-script");
    let scratch = Scratch::with(&[("m/app.yaml", &git)]);
    scratch.tool("kubectl create namespace snapshot-script");
    scratch.tool("kubectl apply -f m");
    scratch.write("m/widget.yaml", WIDGET.replace("shop", "snapshot-script"));
    for flags in ["--git m", "--git m --namespaces snapshot-script"] {
        run_script(&scratch, flags, None).exits(0);
        let outcome = scratch.run("diff --git m --live snapshot.yaml.gz -o json --with-objects --show-secrets");
        assert_eq!(outcome.resource("ConfigMap/flags")["sync"], "Synced");
        assert_eq!(outcome.never_shows("cGxhbnRlZA").resource("Secret/db")["sync"], "Synced");
        assert_eq!(outcome.resource("Widget/w")["action"], "create");
    }
}

#[test]
fn a_group_that_starts_like_a_version_keeps_its_name() {
    let widget = WIDGET.replace("absent.example.com", "v1.example.com");
    let scratch = Scratch::with(&[("m/w.yaml", &widget), ("live.yaml", FLAGS)]);
    scratch.run("snapshot --print-script --git m").exits(0).prints("kubectl get widget.v1.example.com ");
    for kinds in ["v1.example.com/Widget", "widgets.v1.example.com"] {
        scratch.run(&format!("snapshot live.yaml --kinds {kinds} --out snapshot.yaml")).exits(0);
        assert_eq!(scratch.run("diff --git m --live snapshot.yaml -o json").resource("Widget/w")["action"], "create");
    }
    scratch.run("snapshot live.yaml --kinds v1.example.com/Widget --out snapshot.yaml").exits(0);
    scratch.write("m/w.yaml", WIDGET.replace("absent.", ""));
    assert_eq!(scratch.run("diff --git m --live snapshot.yaml -o json").resource("Widget/w")["sync"], "Unknown");
}

#[test]
fn a_kind_whose_api_server_is_down_stops_it() {
    if !has_cluster() {
        return;
    }
    let service = "{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.down.example.com}, \
        spec: {group: down.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 1, \
        insecureSkipTLSVerify: true, service: {name: absent, namespace: default}}}";
    let scratch = Scratch::with(&[("m/w.yaml", &WIDGET.replace("absent", "down")), ("service.yaml", service)]);
    scratch.tool("kubectl apply -f service.yaml");
    scratch.tool("kubectl wait --for=condition=Available=false -f service.yaml");
    let outcome = run_script(&scratch, "--git m", None);
    scratch.tool("kubectl delete -f service.yaml");
    outcome.exits(1).complains("widget.down.example.com could not be listed");
    assert!(!scratch.path("snapshot.yaml.gz").exists());
}
