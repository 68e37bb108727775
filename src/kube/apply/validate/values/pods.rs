//! Pods and pod templates: the rules that span containers and volumes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::containers::USER_AND_GROUP;
use super::metadata::LABELS_AND_ANNOTATIONS;
use super::{Table, resources};
use crate::kube::apply::validate::format::{Format, has_inner};
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, all, between, unique};
use crate::object::Lookup;
use crate::object::words::did_you_mean;

const MAX_INT32: i64 = i32::MAX as i64;

const SEARCH_DOMAIN: Format = Format::new("a DNS name", |domain| {
    let name = domain.strip_suffix('.').unwrap_or(domain);
    name.is_empty() || Format::DNS_NAME.accepts(&name.replace('_', "a"))
});

const SYSCTL_NAME: Format = Format::new("a kernel parameter such as \"net.core.somaxconn\"", |name| {
    name.len() <= 253 && !name.contains(char::is_uppercase) && name.split(['.', '/']).all(|part| has_inner(part, "-_"))
});

const TRIMMED: Format = Format::new("free of white space at its ends", |text| text.trim() == text);

const INIT_CONTAINER: Rules = &[Unless(
    "restartPolicy",
    &["Always"],
    &[Forbidden(&["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"])],
)];

const NOT_ON_WINDOWS: Rules = &[Forbidden(&[
    "securityContext.appArmorProfile",
    "securityContext.runAsGroup",
    "securityContext.runAsUser",
    "securityContext.seLinuxOptions",
    "securityContext.seccompProfile",
])];

const WINDOWS_CONTAINER: Rules = &[
    All(NOT_ON_WINDOWS),
    Forbidden(&[
        "securityContext.allowPrivilegeEscalation",
        "securityContext.capabilities",
        "securityContext.privileged",
        "securityContext.procMount",
        "securityContext.readOnlyRootFilesystem",
    ]),
];

const WINDOWS_POD: Rules = &[
    All(NOT_ON_WINDOWS),
    Forbidden(&["hostIPC", "hostPID", "hostUsers", "resources", "shareProcessNamespace"]),
    In("securityContext", &[Forbidden(&["fsGroup", "fsGroupChangePolicy", "seLinuxChangePolicy", "sysctls"])]),
    In("securityContext", &[Forbidden(&["supplementalGroups", "supplementalGroupsPolicy"])]),
    Custom(|pod| each_container(pod, WINDOWS_CONTAINER)),
];

const NOT_ON_LINUX: Rules = &[Forbidden(&["securityContext.windowsOptions"])];

pub const RULES: Table = &[
    ("core/v1/Pod", &[Custom(|pod| each_container(pod.get("spec"), &[Text("image", TRIMMED)]))]),
    ("core/v1/PodTemplateSpec", &[In("metadata", LABELS_AND_ANNOTATIONS), Required(&["spec"])]),
    (
        "core/v1/PodSpec",
        &[
            Required(&["containers"]),
            Forbidden(&["ephemeralContainers"]),
            Custom(|pod| unique(containers(pod), &["name"])),
            In("initContainers", INIT_CONTAINER),
            Unique("volumes", &["name"]),
            Custom(mounts_have_volumes),
            Custom(devices_have_claims),
            Custom(host_ports_differ),
            Custom(sysctls_leave_the_host_alone),
            Custom(sleeps_fit_grace_period),
            Custom(claims_are_declared),
            Custom(resources::pod_level),
            Labels("nodeSelector"),
            Text("serviceAccountName", Format::DNS_NAME),
            Text("nodeName", Format::DNS_NAME),
            Text("priorityClassName", Format::DNS_NAME),
            Text("runtimeClassName", Format::DNS_NAME),
            Filled("runtimeClassName"),
            Text("hostname", Format::DNS_LABEL),
            Text("subdomain", Format::DNS_LABEL),
            Between("activeDeadlineSeconds", 1, MAX_INT32),
            Unique("schedulingGates", &["name"]),
            Unique("resourceClaims", &["name"]),
            Unique("topologySpreadConstraints", &["topologyKey", "whenUnsatisfiable"]),
            AtMostOne(&["hostPID", "shareProcessNamespace"]),
            When("dnsPolicy", &["None"], &[Required(&["dnsConfig.nameservers"])]),
            When("hostNetwork", &["true"], &[In("containers", &[In("ports", &[Custom(same_port_on_host)])])]),
            When("hostUsers", &["false"], &[Forbidden(&["hostNetwork", "hostPID", "hostIPC"])]),
            Unless("hostUsers", &["false"], &[Custom(|pod| each_container(pod, MASKED_PROC))]),
            When("restartPolicy", &["Never"], &[In("containers", &[In("resizePolicy", RESIZED_IN_PLACE)])]),
            When("os.name", &["windows"], WINDOWS_POD),
            When("os.name", &["linux"], &[All(NOT_ON_LINUX), Custom(|pod| each_container(pod, NOT_ON_LINUX))]),
            Custom(host_processes_agree),
        ],
    ),
    (
        "core/v1/PodSecurityContext",
        &[
            All(USER_AND_GROUP),
            Between("fsGroup", 0, MAX_INT32),
            Between("supplementalGroups", 0, MAX_INT32),
            Unique("sysctls", &["name"]),
            Filled("seLinuxChangePolicy"),
            OneOf("seLinuxChangePolicy", &["Recursive", "MountOption"]),
        ],
    ),
    ("core/v1/Sysctl", &[Needs("name", SYSCTL_NAME)]),
    (
        "core/v1/PodDNSConfig",
        &[
            MaxItems("nameservers", 3),
            Text("nameservers", Format::IP),
            MaxItems("searches", 32),
            Filled("searches"),
            Text("searches", SEARCH_DOMAIN),
        ],
    ),
    ("core/v1/PodDNSConfigOption", &[Required(&["name"])]),
    ("core/v1/HostAlias", &[Needs("ip", Format::IP), Text("hostnames", Format::DNS_NAME)]),
    ("core/v1/PodOS", &[Required(&["name"]), OneOf("name", &["linux", "windows"])]),
    ("core/v1/PodReadinessGate", &[Needs("conditionType", Format::QUALIFIED_NAME)]),
    ("core/v1/PodSchedulingGate", &[Needs("name", Format::QUALIFIED_NAME)]),
    (
        "core/v1/PodResourceClaim",
        &[
            Needs("name", Format::DNS_LABEL),
            ExactlyOne(&["resourceClaimName", "resourceClaimTemplateName"]),
            Text("resourceClaimName", Format::DNS_NAME),
            Text("resourceClaimTemplateName", Format::DNS_NAME),
        ],
    ),
];

const MASKED_PROC: Rules = &[OneOf("securityContext.procMount", &["Default"])];
const RESIZED_IN_PLACE: Rules = &[OneOf("restartPolicy", &["NotRequired"])];

pub fn containers(pod: Node) -> impl Iterator<Item = Node> {
    pod.get("containers").items().chain(pod.get("initContainers").items())
}

fn each_container(pod: Node, rules: Rules) -> Check {
    containers(pod).try_for_each(|container| all(container, rules))
}

/// The pod's volumes by name, each with whether a claim backs it. A StatefulSet adds one for each claim template.
fn volumes<'a>(pod: Node<'a>) -> FxHashMap<&'a str, bool> {
    let is_claim = |volume: Node| volume.get("persistentVolumeClaim").is_set() || volume.get("ephemeral").is_set();
    let own = pod.get("volumes").items().map(|volume| (volume.get("name").text(), is_claim(volume)));
    let templates = pod.object().items(&["spec", "volumeClaimTemplates"]).iter();
    own.chain(templates.map(|claim| (claim.text(&["metadata", "name"]), true))).collect()
}

fn mounts_have_volumes(pod: Node) -> Check {
    let volumes = volumes(pod);
    let mounts = containers(pod).flat_map(|container| container.get("volumeMounts").items());
    match mounts.map(|mount| mount.get("name")).find(|name| !volumes.contains_key(name.text())) {
        Some(name) => {
            let hint = did_you_mean(name.text(), volumes.keys().copied());
            name.must_be(false, format_args!("the name of a volume{hint}"))
        }
        None => Ok(()),
    }
}

fn devices_have_claims(pod: Node) -> Check {
    let volumes = volumes(pod);
    let devices = containers(pod).flat_map(|container| container.get("volumeDevices").items());
    devices.map(|device| device.get("name")).try_for_each(|name| {
        name.must_be(volumes.get(name.text()) == Some(&true), "the name of a volume that a claim backs")
    })
}

/// Init containers run one at a time, so they may share a port.
fn host_ports_differ(pod: Node) -> Check {
    let ports = pod.get("containers").items().flat_map(|container| container.get("ports").items());
    unique(ports.filter(|port| port.get("hostPort").is_set()), &["hostPort", "protocol", "hostIP"])
}

fn sysctls_leave_the_host_alone(pod: Node) -> Check {
    const SHARED: [(&str, &[&str]); 2] =
        [("hostNetwork", &["net."]), ("hostIPC", &["fs.mqueue.", "kernel.msgm", "kernel.sem", "kernel.shm"])];
    for name in pod.get("securityContext.sysctls").items().map(|sysctl| sysctl.get("name")) {
        for (field, prefixes) in SHARED.into_iter().filter(|(field, _)| pod.get(field).is_set()) {
            let is_the_hosts = prefixes.iter().any(|prefix| name.text().starts_with(prefix));
            name.ensure(!is_the_hosts, &format!("may not be set when {field} is true"))?;
        }
    }
    Ok(())
}

fn same_port_on_host(port: Node) -> Check {
    let on_host = port.get("hostPort");
    on_host.must_be(!on_host.is_set() || on_host.value == port.get("containerPort").value, "the containerPort")
}

fn sleeps_fit_grace_period(pod: Node) -> Check {
    let Some(grace) = pod.get("terminationGracePeriodSeconds").int().filter(|grace| *grace >= 0) else { return Ok(()) };
    let mut handlers = containers(pod).flat_map(|container| container.get("lifecycle").entries());
    handlers
        .try_for_each(|(_, handler)| between(handler.get("sleep.seconds"), 0, grace))
        .map_err(|violation| violation.when("to fit in terminationGracePeriodSeconds"))
}

fn claims_are_declared(pod: Node) -> Check {
    let declared: FxHashSet<&str> = pod.get("resourceClaims").items().map(|claim| claim.get("name").text()).collect();
    let used = containers(pod).flat_map(|container| container.get("resources.claims").items());
    used.map(|claim| claim.get("name"))
        .try_for_each(|name| name.must_be(declared.contains(name.text()), "the name of one of the resourceClaims"))
}

/// Windows host processes: all of a pod's containers are, or none.
fn host_processes_agree(pod: Node) -> Check {
    const SETTING: &str = "securityContext.windowsOptions.hostProcess";
    let of_pod = pod.get(SETTING).value.as_bool();
    let mut settings = containers(pod).map(|container| container.get(SETTING).value.as_bool().or(of_pod) == Some(true));
    let first = settings.next().unwrap_or_default();
    let agree = settings.all(|setting| setting == first) && of_pod.is_none_or(|setting| setting == first);
    pod.ensure(agree, "mixes hostProcess containers with others")?;
    pod.get("hostNetwork").ensure(!first || pod.get("hostNetwork").is_set(), "must be true for hostProcess containers")
}
