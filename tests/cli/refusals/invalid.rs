//! Invalid values in built-in kinds. An edit with no verdict is a near miss that the server accepts.

use super::edit::{Edit, create, diff, rejection};
use super::manifests::*;

pub const METADATA: &[Edit] = &[
    create(CONFIG_MAP, "settings", "Settings_1").invalid(r#"metadata.name is "Settings_1", but must be at most 253"#),
    create(CONFIG_MAP, "settings", "settings.v2"),
    create(SERVICE, "name: web", "name: web.v2").invalid("metadata.name"),
    create(ROLE, "reader", "'shop:Reader'"),
    create(CRON_JOB, "{name: report, n", "{name: a-name-that-is-just-one-letter-too-long-for-its-jobsx, n")
        .invalid("at most 52"),
    create(CONFIG_MAP, "team: shop", "team: 1.0.0+build").invalid("metadata.labels.team"),
    create(CONFIG_MAP, "team: shop", "a/b/c: shop").invalid("has an invalid key"),
    create(CONFIG_MAP, "team: shop", "example.com/team: ''"),
    create(CONFIG_MAP, "labels: {team: shop}", "annotations: {Example.com/note: any text + more}"),
    create(CONFIG_MAP, "labels: {team: shop}", "finalizers: [cleanup]").invalid("a name with a domain"),
];

pub const PODS: &[Edit] = &[
    create(DEPLOYMENT, "image: web:1", "").invalid("spec.template.spec.containers[name=app].image is required"),
    create(DEPLOYMENT, "Always", "always").invalid(r#"did you mean "Always"?"#),
    create(DEPLOYMENT, "containerPort: 8080", "containerPort: 80800").invalid("must be from 1 to 65535"),
    create(DEPLOYMENT, "name: http", "name: a-very-long-port-name").invalid("at most 15"),
    create(DEPLOYMENT, "512Mi", "2Gi").invalid(r#"requests.memory is "2Gi", but must be at most that in limits, 1Gi"#),
    create(DEPLOYMENT, "512Mi", "1024Mi"),
    create(DEPLOYMENT, "limits: {memory", "limits: {memroy").invalid("limits.memroy has an invalid key"),
    create(DEPLOYMENT, "cache, mountPath", "cahce, mountPath")
        .invalid(r#"the name of a volume; did you mean "cache"?"#),
    create(STATEFUL_SET, "replicas: 1", "replicas: 3"),
    create(DEPLOYMENT, "emptyDir: {}", "emptyDir: {}, secret: {secretName: a}").invalid("both emptyDir and secret"),
    create(DEPLOYMENT, "emptyDir: {}", "secret: {secretName: a, defaultMode: 644}").invalid("from 0 to 511"),
    create(DEPLOYMENT, "emptyDir: {}", "secret: {secretName: a, defaultMode: 0644}"),
    create(DEPLOYMENT, "value: '8080'", "value: a, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}")
        .invalid("has both value and valueFrom"),
    create(DEPLOYMENT, "value: '8080'", "valueFrom: {fieldRef: {fieldPath: spec.nodename}}").invalid("did you mean"),
    create(DEPLOYMENT, "{httpGet: {port: http}}", "{periodSeconds: 5}").invalid("readinessProbe needs exec, httpGet"),
    create(DEPLOYMENT, "operator: Exists", "operator: Exists, value: a").invalid(r#"when operator is "Exists""#),
];

pub const WORKLOADS: &[Edit] = &[
    create(DEPLOYMENT, "{app: web, tier", "{app: site, tier").invalid("spec.selector does not match the labels"),
    create(DEPLOYMENT, "replicas: 2", "replicas: -1").invalid("spec.replicas is -1, but must be at least 0"),
    create(DEPLOYMENT, "maxSurge: 1", "maxSurge: 0%").invalid("0 for both"),
    create(DEPLOYMENT, "strategy: {", "strategy: {type: Recreate, ").invalid("rollingUpdate must not be set"),
    create(JOB, "restartPolicy: Never", "").invalid(r#"must be "OnFailure" or "Never""#),
    create(JOB, "suspend: false", "selector: {matchLabels: {controller-uid: exported}}").invalid("manualSelector"),
    create(CRON_JOB, "0 3 * * *", "61 3 * * *").invalid("an invalid minute"),
    create(CRON_JOB, "0 3 * * *", "0 3 * * 7").invalid("an invalid day of the week"),
    create(CRON_JOB, "0 3 * * *", "0 0 3 * * *").invalid("must have 5 fields, not 6"),
    create(CRON_JOB, "0 3 * * *", "CRON_TZ=UTC 0 3 * * *").invalid("belongs in timeZone"),
    create(CRON_JOB, "0 3 * * *", "*/15 1-5/2,23 ? JAN-mar mon"),
    create(CRON_JOB, "0 3 * * *", "@every 90m"),
    create(AUTOSCALER, "minReplicas: 2", "minReplicas: 6").invalid("at least minReplicas, which is 6"),
    create(AUTOSCALER, "minReplicas: 2", "behavior: {scaleUp: {policies: []}}").invalid("policies must not be empty"),
    create(AUTOSCALER, "type: Resource", "type: Pods").invalid("pods is required"),
    create(BUDGET, "minAvailable: 1", "minAvailable: 1, maxUnavailable: 1").invalid("may have only one"),
    create(BUDGET, "minAvailable: 1", "minAvailable: '1'").invalid("a number or a percentage"),
];

pub const NETWORK: &[Edit] = &[
    create(SERVICE, "name: metrics, ", "").invalid("name is required when there are several ports"),
    create(SERVICE, "name: metrics", "name: http").invalid("has the same name as an earlier item"),
    create(SERVICE, "port: 80", "port: 80, nodePort: 30080").invalid(r#"when type is "ClusterIP""#),
    create(SERVICE, "ClusterIP\n  clusterIP: 10.96.0.77", "LoadBalancer\n  externalTrafficPolicy: Local"),
    create(INGRESS, "pathType: Prefix, ", "").invalid("pathType is required"),
    create(INGRESS, "path: /api", "path: api").invalid("an absolute path"),
    create(INGRESS, "shop.example.com", "'shop.*.com'").invalid("spec.rules[0].host"),
    create(INGRESS, "shop.example.com", "'*.example.com'"),
    create(INGRESS, "number: 80", "number: 80, name: http").invalid("has both name and number"),
    create(NETWORK_POLICY, "192.0.2.128/25", "198.51.100.0/25").invalid("a smaller range within cidr"),
    create(NETWORK_POLICY, "port: 53", "port: 53, endPort: 50").invalid("endPort is 50"),
];

pub const OTHER_KINDS: &[Edit] = &[
    create(CONFIG_MAP, "colour", "conf/colour").invalid("has an invalid key"),
    create(SECRET, "Opaque", "kubernetes.io/tls").invalid(r#"data["tls.crt"] is required"#),
    create(SECRET, "Opaque", "kubernetes.io/basic-auth"),
    create(NAMESPACE, "baseline", "strict").invalid(r#""privileged", "baseline" or "restricted""#),
    create(CLAIM, "accessModes: [ReadWriteOnce]", "").invalid("spec.accessModes is required"),
    create(CLAIM, "10Gi", "0").invalid("above 0"),
    create(VOLUME, "nfs: {server: nfs.example.com, path: /archive}", "").invalid("needs a source"),
    create(STORAGE_CLASS, "parameters: {type: ssd}", "reclaimPolicy: Recycle").invalid(r#""Delete" or "Retain""#),
    create(ROLE, "apiGroups: [''], ", "").invalid("rules[0].apiGroups is required"),
    create(BINDING, ", namespace: refusals}]", "}]").invalid("subjects[0].namespace is required"),
    create(BINDING, "kind: ClusterRole,", "kind: Role,").invalid("roleRef.kind"),
    create(LIMIT_RANGE, "100m", "3").invalid("at most that in max, 2"),
    create(WEBHOOKS, "check.example.com", "check").invalid("at least three parts"),
    create(WEBHOOKS, "sideEffects: None", "sideEffects: Some").invalid("sideEffects"),
    create(WEBHOOKS, "[CREATE]", "[CREATE, '*']").invalid("beside other values"),
];

#[test]
fn names_labels_and_annotations() {
    METADATA.iter().for_each(Edit::check);
}

#[test]
fn containers_and_volumes() {
    PODS.iter().for_each(Edit::check);
}

#[test]
fn workloads_and_schedules() {
    WORKLOADS.iter().for_each(Edit::check);
}

#[test]
fn services_ingresses_and_policies() {
    NETWORK.iter().for_each(Edit::check);
}

#[test]
fn configuration_storage_roles_and_webhooks() {
    OTHER_KINDS.iter().for_each(Edit::check);
}

#[test]
fn a_good_manifest_can_merge_into_a_bad_object() {
    let live = DEPLOYMENT.replace("httpGet: {port: http}", "tcpSocket: {port: http}");
    let outcome = diff(DEPLOYMENT, Some(&live), "");
    outcome.exits(1).prints("readinessProbe has both httpGet and tcpSocket");
    assert_eq!(outcome.resource("Deployment/web")["sync"], "OutOfSync");
}

#[test]
fn a_fault_that_the_cluster_already_stores_is_tolerated_but_a_new_one_is_not() {
    let live = DEPLOYMENT.replace("imagePullPolicy: Always", "imagePullPolicy: Lazily");
    assert!(rejection(&diff(&live.replace("web:1", "web:2"), Some(&live), "")).is_null());
    diff(&live.replace("Lazily", "Eagerly"), Some(&live), "").prints("Eagerly\\\", but must be");
    diff(&live.replace("replicas: 2", "replicas: -1"), Some(&live), "").prints("must be at least 0");
}

#[test]
fn a_service_gives_up_its_second_family_only_as_single_stack() {
    let live = SERVICE.replace("10.96.0.77", "None\n  ipFamilyPolicy: RequireDualStack\n  ipFamilies: [IPv4, IPv6]");
    let git = live.replace(", IPv6", "");
    diff(&git, Some(&live), "").prints("to give up the second IP family");
    assert!(rejection(&diff(&git.replace("RequireDualStack", "SingleStack"), Some(&live), "")).is_null());
}

#[test]
fn data_is_limited_to_a_mebibyte() {
    let with_bytes = |count: usize| diff(&CONFIG_MAP.replace("blue", &"x".repeat(count)), None, "--apply server");
    assert!(rejection(&with_bytes(1 << 20)).is_null());
    with_bytes((1 << 20) + 1).prints("data holds more than 1 MiB");
}

#[test]
fn one_fault_is_found_among_thousands_of_items() {
    let variables: Vec<String> = (0..10_000).map(|number| format!("{{name: V{number}}}")).collect();
    let git = DEPLOYMENT.replace("env: [", &format!("env: [{}, {{name: A=B}}, ", variables.join(", ")));
    diff(&git, None, "--apply server").prints("env[name=A=B].name is");
}
