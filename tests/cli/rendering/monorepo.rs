//! `examples/monorepo`, against the programs run by hand and against a real server.

use serde_json::Value;

use super::fixtures::*;
use crate::support::{Scratch, has_cluster, has_programs};

const ENVIRONMENTS: [&str; 3] = ["dev", "staging", "prod"];

fn monorepo() -> Option<Scratch> {
    let repository = has_programs(&["helm", "kustomize"]).then(Scratch::new)?;
    repository.copy("examples/monorepo", ".");
    Some(repository)
}

fn objects_of(repository: &Scratch, application: &str) -> Vec<Value> {
    repository.run(&format!("render --app root.yaml --repo . --app-name {application} -o json")).exits(0).objects()
}

#[test]
fn renders_to_what_helm_and_kustomize_give() {
    let Some(repository) = monorepo() else { return };
    let helm =
        "helm template gateway charts/gateway -n gateway -f charts/gateway/values-prod.yaml --set image.tag=1.27.4";
    let overlays = ENVIRONMENTS.map(|name| (format!("shop-{name}"), format!("kustomize build shop/overlays/{name}")));
    for (application, command) in overlays.into_iter().chain([("gateway".to_owned(), helm.to_owned())]) {
        let by_hand = repository.run_with_stdin("render --git - -o json", repository.tool(&command));
        assert_eq!(objects_of(&repository, &application), by_hand.exits(0).objects(), "{application}");
    }
}

fn argo_crd(kind: &str) -> String {
    let (plural, schema) =
        (format!("{}s", kind.to_lowercase()), "{type: object, x-kubernetes-preserve-unknown-fields: true}");
    let version = format!("{{name: v1alpha1, served: true, storage: true, schema: {{openAPIV3Schema: {schema}}}}}");
    let spec = format!(
        "{{group: argoproj.io, scope: Namespaced, names: {{kind: {kind}, plural: {plural}}}, versions: [{version}]}}"
    );
    format!(
        "---\n{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: {plural}.argoproj.io}}, spec: {spec}}}\n"
    )
}

/// Applies an Application's manifests as Argo CD does, with its tracking annotation.
fn sync(repository: &Scratch, application: &str, namespace: &str) {
    let mut objects = objects_of(repository, application);
    for object in &mut objects {
        let group = object["apiVersion"].as_str().unwrap().rsplit_once('/').map_or("", |(group, _)| group);
        let (kind, name) = (object["kind"].as_str().unwrap(), object["metadata"]["name"].as_str().unwrap());
        let id = format!("{application}:{group}/{kind}:{namespace}/{name}");
        object["metadata"]["annotations"]["argocd.argoproj.io/tracking-id"] = id.into();
    }
    repository.write("sync.json", objects.iter().map(Value::to_string).collect::<String>());
    repository.tool(&format!("kubectl apply -n {namespace} -f sync.json"));
}

#[test]
fn applied_to_a_server_and_dumped_it_is_synced() {
    let Some(repository) = monorepo().filter(|_| has_cluster()) else { return };
    let namespace = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: argocd}}\n";
    repository.write("argo.yaml", argo_crd("Application") + &argo_crd("ApplicationSet") + namespace);
    repository.tool("kubectl apply --server-side -f argo.yaml");
    repository
        .tool("kubectl wait --for condition=Established crd/applications.argoproj.io crd/applicationsets.argoproj.io");
    for (application, namespace) in [("root", "argocd"), ("namespaces", "default"), ("gateway", "gateway")] {
        sync(&repository, application, namespace);
    }
    for name in ENVIRONMENTS.map(|environment| format!("shop-{environment}")) {
        sync(&repository, &name, &name);
    }
    let kinds = "namespaces,configmaps,services,deployments,applications,applicationsets,crds";
    repository.write("live.yaml", repository.tool(&format!("kubectl get {kinds} -A -o yaml --show-managed-fields")));

    let diff = || repository.run("diff --app root.yaml --repo . --live live.yaml -o json");
    let report = diff();
    assert_eq!((report.exits(0).list("applications").len(), report.list("resources").len()), (6, 15));
    repository.write("charts/gateway/values-prod.yaml", "replicas: 4");
    assert_eq!(diff().exits(1).resource("Deployment/gateway")["changes"][0]["field"], "spec.replicas");
}
