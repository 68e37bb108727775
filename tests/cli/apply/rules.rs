//! What the server does to single kinds on create and update.

use serde_json::{Value, json};

use super::story::*;

/// A Service that was applied from `spec`, with what the server allocated.
fn allocated(spec: Value, allocations: Value) -> Value {
    let addresses = json!({"clusterIP": "10.0.0.9", "clusterIPs": ["10.0.0.9"], "ipFamilies": ["IPv4"], "ipFamilyPolicy": "SingleStack"});
    applied(&service(with(&with(&spec, addresses), allocations)), &service(spec))
}

fn load_balancer() -> Value {
    let spec =
        json!({"type": "LoadBalancer", "externalTrafficPolicy": "Local", "ports": [{"name": "http", "port": 80}]});
    allocated(spec, json!({"healthCheckNodePort": 31000, "ports": [{"name": "http", "port": 80, "nodePort": 30080}]}))
}

#[test]
fn a_node_port_follows_the_name_of_its_port() {
    let renumbered = |name: &str| {
        service(
            json!({"type": "LoadBalancer", "externalTrafficPolicy": "Local", "ports": [{"name": name, "port": 8080}]}),
        )
    };
    sync(&renumbered("http"), &load_balancer(), "").stores("/spec/ports/0/nodePort", json!(30080));
    sync(&renumbered("web"), &load_balancer(), "").stores("/spec/ports/0/nodePort", Value::Null);
}

#[test]
fn a_service_loses_the_fields_of_its_old_type() {
    let result = sync(&service(json!({"ports": [{"name": "http", "port": 80}]})), &load_balancer(), "");
    for field in ["ports/0/nodePort", "healthCheckNodePort", "externalTrafficPolicy", "allocateLoadBalancerNodePorts"] {
        result.stores(&format!("/spec/{field}"), Value::Null);
    }
    result.stores("/spec/clusterIP", json!("10.0.0.9"));
    let alias = service(json!({"type": "ExternalName", "externalName": "db.example.com"}));
    sync(&alias, &load_balancer(), "").stores("/spec/clusterIPs", Value::Null).stores("/spec/ipFamilies", Value::Null);
}

#[test]
fn a_new_service_has_no_address_yet() {
    let ports = json!([{"port": 80}]);
    create(&service(json!({"ports": ports})), "")
        .stores("/spec/clusterIP", Value::Null)
        .stores("/spec/ipFamilies", json!(["IPv4"]));
    create(&service(json!({"ports": ports, "clusterIP": "fd00::9"})), "")
        .stores("/spec/clusterIPs", json!(["fd00::9"]))
        .stores("/spec/ipFamilies", json!(["IPv6"]));
    create(&service(json!({"clusterIP": "None", "selector": null})), "")
        .stores("/spec/ipFamilies", json!(["IPv4", "IPv6"]));
}

fn pod_spec() -> Value {
    json!({"restartPolicy": "Never", "containers": [{"name": "web", "image": "web:1"}]})
}

#[test]
fn a_new_job_labels_its_pods_and_has_no_selector_yet() {
    create(&object("batch/v1", "Job", json!({"spec": {"template": {"spec": pod_spec()}}})), "")
        .stores("/spec/template/metadata/labels", json!({"job-name": "web", "batch.kubernetes.io/job-name": "web"}))
        .stores("/spec/selector", Value::Null);
}

#[test]
fn admission_puts_back_the_tolerations_of_a_pod() {
    let tolerations = json!([{"key": "spot", "operator": "Exists"}]);
    let git = object("v1", "Pod", json!({"spec": with(&pod_spec(), json!({"tolerations": tolerations}))}));
    let created = create(&git, "");
    created
        .stores("/spec/tolerations/2/key", json!("node.kubernetes.io/unreachable"))
        .stores("/spec/priority", json!(0));
    sync(&git, &applied(&created.resource["predicted"], &git), "").is_synced();
}

#[test]
fn new_claims_and_namespaces_get_their_finalizers() {
    let spec = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}});
    create(&object("v1", "PersistentVolumeClaim", json!({"spec": spec})), "")
        .stores("/metadata/finalizers", json!(["kubernetes.io/pvc-protection"]));
    let namespace = object("v1", "Namespace", json!({"metadata": {"name": "new"}}));
    create(&namespace, "").stores("/spec/finalizers", json!(["kubernetes"]));
}
