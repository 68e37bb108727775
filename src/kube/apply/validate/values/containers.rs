//! Containers: ports, environment, mounts, probes and security settings.

use super::Table;
use crate::kube::apply::validate::format::{Format, made_of};
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, between, one_of};

const MAX_ID: i64 = i32::MAX as i64;

const HEADER_NAME: Format = Format::new("letters, digits and dashes", |name| made_of(name, "-"));

/// The server checks this name as if more might follow it.
const SOURCE_NAME: Format = Format::new("the name of a ConfigMap or Secret", |name| {
    Format::DNS_NAME.accepts(&name.strip_suffix('-').map_or(name.to_owned(), |stem| format!("{stem}a")))
});

const KEY_SELECTOR: Rules = &[Needs("name", Format::DNS_NAME), Needs("key", Format::DATA_KEY)];

const PROFILE: Rules = &[
    When("type", &["Localhost"], &[Custom(|profile| present(profile.get("localhostProfile")))]),
    Unless("type", &["Localhost"], &[Forbidden(&["localhostProfile"])]),
];

pub const USER_AND_GROUP: Rules = &[Between("runAsUser", 0, MAX_ID), Between("runAsGroup", 0, MAX_ID)];

pub const RULES: Table = &[
    (
        "core/v1/Container",
        &[
            Needs("name", Format::DNS_LABEL),
            Required(&["image"]),
            Unique("ports", &["name"]),
            Unique("volumeMounts", &["mountPath"]),
            Unique("volumeDevices", &["name"]),
            Unique("volumeDevices", &["devicePath"]),
            Unique("resizePolicy", &["resourceName"]),
            In("livenessProbe", &[Between("successThreshold", 1, 1)]),
            In("startupProbe", &[Between("successThreshold", 1, 1)]),
            In("readinessProbe", &[Forbidden(&["terminationGracePeriodSeconds"])]),
            Unless("securityContext.privileged", &["true"], &[In("volumeMounts", &[Custom(propagates_one_way)])]),
        ],
    ),
    (
        "core/v1/ContainerPort",
        &[Text("name", Format::PORT_NAME), Between("containerPort", 1, 65535), Between("hostPort", 0, 65535)],
    ),
    (
        "core/v1/ContainerResizePolicy",
        &[
            Required(&["resourceName", "restartPolicy"]),
            OneOf("resourceName", &["cpu", "memory"]),
            OneOf("restartPolicy", &["NotRequired", "RestartContainer"]),
        ],
    ),
    ("core/v1/EnvVar", &[Needs("name", Format::ENV_NAME), AtMostOne(&["value", "valueFrom"])]),
    (
        "core/v1/EnvVarSource",
        &[
            ExactlyOne(&["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"]),
            Custom(|source| pod_field(source, ENV_FIELDS)),
        ],
    ),
    ("core/v1/ConfigMapKeySelector", KEY_SELECTOR),
    ("core/v1/SecretKeySelector", KEY_SELECTOR),
    ("core/v1/ObjectFieldSelector", &[Required(&["fieldPath"]), OneOf("apiVersion", &["v1"])]),
    ("core/v1/ResourceFieldSelector", &[Required(&["resource"]), Custom(container_resource)]),
    ("core/v1/EnvFromSource", &[Text("prefix", Format::ENV_NAME), ExactlyOne(&["configMapRef", "secretRef"])]),
    ("core/v1/ConfigMapEnvSource", &[Needs("name", SOURCE_NAME)]),
    ("core/v1/SecretEnvSource", &[Needs("name", SOURCE_NAME)]),
    (
        "core/v1/VolumeMount",
        &[
            Required(&["name", "mountPath"]),
            Text("subPath", Format::RELATIVE_PATH),
            Text("subPathExpr", Format::RELATIVE_PATH),
            AtMostOne(&["subPath", "subPathExpr"]),
            Filled("recursiveReadOnly"),
            OneOf("recursiveReadOnly", &["Disabled", "IfPossible", "Enabled"]),
            When(
                "recursiveReadOnly",
                &["IfPossible", "Enabled"],
                &[Required(&["readOnly"]), OneOf("mountPropagation", &["None"])],
            ),
        ],
    ),
    ("core/v1/VolumeDevice", &[Required(&["name"]), Needs("devicePath", Format::NO_BACKSTEPS)]),
    (
        "core/v1/Probe",
        &[
            ExactlyOne(&["exec", "httpGet", "tcpSocket", "grpc"]),
            AtLeast("initialDelaySeconds", 0),
            AtLeast("timeoutSeconds", 0),
            AtLeast("periodSeconds", 0),
            AtLeast("successThreshold", 0),
            AtLeast("failureThreshold", 0),
            AtLeast("terminationGracePeriodSeconds", 1),
        ],
    ),
    ("core/v1/LifecycleHandler", &[ExactlyOne(&["exec", "httpGet", "tcpSocket", "sleep"])]),
    ("core/v1/ExecAction", &[Required(&["command"])]),
    ("core/v1/HTTPGetAction", &[Custom(|action| port_or_name(action.get("port")))]),
    ("core/v1/HTTPHeader", &[Needs("name", HEADER_NAME)]),
    ("core/v1/TCPSocketAction", &[Custom(|action| port_or_name(action.get("port")))]),
    ("core/v1/GRPCAction", &[Between("port", 1, 65535)]),
    ("core/v1/SleepAction", &[AtLeast("seconds", 0)]),
    (
        "core/v1/SecurityContext",
        &[
            All(USER_AND_GROUP),
            When("allowPrivilegeEscalation", &["false"], &[Forbidden(&["privileged"]), Custom(lacks_sys_admin)]),
        ],
    ),
    ("core/v1/SeccompProfile", &[All(PROFILE), Text("localhostProfile", Format::RELATIVE_PATH)]),
    ("core/v1/AppArmorProfile", &[All(PROFILE), Filled("localhostProfile")]),
    (
        "core/v1/WindowsSecurityContextOptions",
        &[
            Filled("gmsaCredentialSpecName"),
            Filled("gmsaCredentialSpec"),
            Filled("runAsUserName"),
            Text("gmsaCredentialSpecName", Format::DNS_NAME),
        ],
    ),
];

const ENV_FIELDS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

/// Checks the `fieldRef` of `source`. One label or annotation may be named anywhere.
pub fn pod_field(source: Node, allowed: &[&str]) -> Check {
    let path = source.get("fieldRef.fieldPath");
    match path.text().strip_suffix("']").and_then(|start| start.split_once("['")) {
        Some(("metadata.labels" | "metadata.annotations", key)) => {
            path.must_be(Format::QUALIFIED_NAME.accepts(&key.to_lowercase()), "a path with a valid key")
        }
        // The old name of spec.nodeName.
        _ if !path.is_set() || path.is("spec.host") => Ok(()),
        _ => one_of(path, allowed),
    }
}

pub fn port_or_name(port: Node) -> Check {
    if port.value.is_string() { Format::PORT_NAME.check(port) } else { between(port, 1, 65535) }
}

fn present(field: Node) -> Check {
    field.ensure(field.is_present(), "is required")
}

fn container_resource(selector: Node) -> Check {
    const BYTES: [&str; 13] = ["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];
    let (resource, divisor) = (selector.get("resource"), selector.get("divisor"));
    let divisors: &[&str] = match resource.text().split_once('.') {
        Some(("limits" | "requests", "cpu")) => &["1m", "1"],
        Some(("limits" | "requests", "memory" | "ephemeral-storage")) => &BYTES,
        Some(("limits" | "requests", name)) if name.starts_with("hugepages-") => &BYTES,
        _ => return resource.must_be(false, "a limit or request, such as \"limits.cpu\" or \"requests.memory\""),
    };
    if divisor.quantity().is_none_or(|divisor| divisor.is_zero()) { Ok(()) } else { one_of(divisor, divisors) }
}

fn propagates_one_way(mount: Node) -> Check {
    let propagation = mount.get("mountPropagation");
    propagation.ensure(!propagation.is("Bidirectional"), "must not be \"Bidirectional\"")
}

fn lacks_sys_admin(context: Node) -> Check {
    let added = context.get("capabilities.add");
    added.ensure(!added.contains("CAP_SYS_ADMIN"), "must not contain CAP_SYS_ADMIN")
}
