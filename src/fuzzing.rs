//! What the targets in `tests/fuzz` call. Each function panics where a property does not hold.

use serde_json::{Value, json};

use crate::kube::apply::{Migration, Mode, Request, predict};
use crate::kube::schema::Registry;
use crate::lang::template::{Budget, Engine, MissingKey};
use crate::lang::yaml;
use crate::object::{Limits, Origin, Quantity, object_at};
use crate::source::{Reader, Role, assert_readers_agree};

/// The splitter and the scanner agree with the general parser, and no role's checks panic.
pub fn dump(bytes: &[u8]) {
    assert_readers_agree(bytes);
    let limits = Limits { depth: 64, alias_nodes: 10_000, input_bytes: 1 << 20, ..Limits::default() };
    for role in [Role::Manifests, Role::Dump] {
        let batch = Reader::new(limits).read_bytes("input", bytes.to_vec(), role).unwrap_or_default();
        batch.documents.iter().for_each(|document| drop(document.parse()));
    }
}

/// Any string, and any value that was read, is printed so that it reads back the same.
pub fn scalar(text: &str) {
    let limits = Limits { depth: 64, alias_nodes: 10_000, ..Limits::default() };
    let read = |text: &str, limits: &Limits| yaml::parse_value(text, &Origin::file("input"), limits);
    for value in [json!({ text: [text, { "a": text }] })].into_iter().chain(read(&format!("a: {text}"), &limits)) {
        let printed = yaml::to_string(&value);
        assert_eq!(read(&printed, &Limits::default()), Ok(value), "{printed:?}");
    }
}

/// A quantity's spelling settles. That can take two rounds: `62.5Ki` prints as `64000`, and that as `64k`.
pub fn quantity(text: &str) {
    let Ok(quantity) = text.parse::<Quantity>() else { return };
    let again = |quantity: &Quantity| quantity.to_string().parse::<Quantity>().expect("what was printed parses");
    let settled = again(&quantity);
    assert_eq!(again(&settled).to_string(), settled.to_string(), "{text:?}");
    assert!(quantity.is_negative() || quantity.clone().rounded_to_milli() >= quantity, "{text:?}");
}

/// Whoever owns what, a server-side apply sets what Git sets. A line is a path of `fieldsV1` keys, joined with `/`.
pub fn managed_fields(text: &str) {
    let deployment = |replicas: u32, containers: Value| {
        let labels = json!({"app": "web"});
        let template = json!({"metadata": {"labels": labels}, "spec": {"containers": containers}});
        let spec = json!({"replicas": replicas, "selector": {"matchLabels": labels}, "template": template});
        json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec})
    };
    let git = deployment(2, json!([{"name": "a", "image": "a:2"}]));
    let ports = json!([{"containerPort": 80, "protocol": "TCP"}]);
    let mut live = deployment(5, json!([{"name": "a", "image": "a:1", "ports": ports}, {"name": "b", "image": "b"}]));
    live["metadata"]["finalizers"] = json!(["a"]);

    let managers = [("argocd-controller", "Apply"), ("kubectl-client-side-apply", "Update"), ("other", "Apply")];
    let entries = managers.into_iter().zip(text.split("\n\n")).map(|((manager, operation), paths)| {
        let mut fields = json!({});
        for path in paths.lines() {
            object_at(&mut fields, &path.split('/').take(32).collect::<Vec<_>>());
        }
        json!({"manager": manager, "operation": operation, "apiVersion": "apps/v1", "fieldsV1": fields})
    });
    live["metadata"]["managedFields"] = entries.collect();

    let prediction = predict(&Request {
        git: &git,
        live: Some(&live),
        registry: &Registry::default(),
        previous: None,
        mode: Mode::Server,
        field_manager: None,
        migration: Migration::default(),
        migrated_manager: None,
        replace: false,
        drop_unknown_fields: false,
        still_served: false,
        autoscaled: false,
    });
    assert_eq!(prediction.predicted["spec"]["replicas"], 2, "{text:?}");
}

/// A template renders or fails within its budget, and text with no action stays as it is.
pub fn template(text: &str) {
    let parameters = json!({"name": "web", "n": 3, "path": {"segments": ["a", "b"]}, "on": true, "none": null});
    for missing_key in [MissingKey::Invalid, MissingKey::Zero, MissingKey::Error] {
        let budget = Budget::new(&Limits { script_memory: 1 << 20, ..Limits::default() });
        let rendered = Engine::new(&parameters, missing_key, &budget).render(text);
        assert!(text.contains("{{") || rendered.as_deref() == Ok(text), "{text:?}");
    }
}
