//! The Pod Security Standards: each control, the releases that have it, and the fields of a Pod that break it.

use std::fmt;

use serde_json::Value;

use crate::cluster::admission::resources::containers;
use crate::object::{FieldPath, ItemKey, Lookup, Release, Step, words};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Privileged,
    Baseline,
    Restricted,
}

/// Its level, the first 1.x release with it, the server's name for a violation, and the fields at fault.
type Control = (Level, u32, &'static str, fn(&Pod) -> Vec<FieldPath>);

const CONTROLS: [Control; 18] = [
    (Level::Baseline, 0, "forbidden AppArmor profile", app_armor),
    (Level::Baseline, 0, "non-default capabilities", non_default_capabilities),
    (Level::Baseline, 0, "host namespaces", host_namespaces),
    (Level::Baseline, 0, "hostPath volumes", |pod| pod.volumes(|source| source == "hostPath")),
    (Level::Baseline, 0, "hostPort", host_ports),
    (Level::Baseline, 34, "probe or lifecycle host", probe_hosts),
    (Level::Baseline, 0, "privileged", |pod| pod.settings(&["privileged"], |value| value == true)),
    (Level::Baseline, 0, "procMount", proc_mount),
    (Level::Baseline, 0, "seLinuxOptions", se_linux),
    (Level::Baseline, 0, "seccompProfile", seccomp),
    (Level::Baseline, 0, "forbidden sysctls", sysctls),
    (Level::Baseline, 0, "hostProcess", |pod| pod.settings(&["windowsOptions", "hostProcess"], |value| value == true)),
    (Level::Restricted, 8, "allowPrivilegeEscalation != false", privilege_escalation),
    (Level::Restricted, 22, "unrestricted capabilities", unrestricted_capabilities),
    (Level::Restricted, 0, "restricted volume types", |pod| pod.volumes(|source| !VOLUME_TYPES.contains(&source))),
    (Level::Restricted, 0, "runAsNonRoot != true", non_root),
    (Level::Restricted, 23, "runAsUser=0", root_user),
    (Level::Restricted, 19, "seccompProfile must be RuntimeDefault or Localhost", unset_seccomp),
];

const DEFAULT_CAPABILITIES: [&str; 13] = [
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];
const VOLUME_TYPES: [&str; 9] = [
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];
const SE_LINUX_TYPES: [(u32, &str); 5] =
    [(0, ""), (0, "container_t"), (0, "container_init_t"), (0, "container_kvm_t"), (31, "container_engine_t")];
const SYSCTLS: [(u32, &str); 14] = [
    (0, "kernel.shm_rmid_forced"),
    (0, "net.ipv4.ip_local_port_range"),
    (0, "net.ipv4.ip_unprivileged_port_start"),
    (0, "net.ipv4.ping_group_range"),
    (0, "net.ipv4.tcp_syncookies"),
    (27, "net.ipv4.ip_local_reserved_ports"),
    (29, "net.ipv4.tcp_fin_timeout"),
    (29, "net.ipv4.tcp_keepalive_intvl"),
    (29, "net.ipv4.tcp_keepalive_probes"),
    (29, "net.ipv4.tcp_keepalive_time"),
    (32, "net.ipv4.tcp_rmem"),
    (32, "net.ipv4.tcp_wmem"),
    (37, "net.ipv4.tcp_notsent_lowat"),
    (37, "net.ipv4.tcp_slow_start_after_idle"),
];

pub struct Violation {
    name: &'static str,
    /// The first of `fields`.
    pub path: FieldPath,
    fields: Vec<String>,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, words::some_of(&self.fields))
    }
}

pub fn violations(object: &Value, level: Level, release: Release) -> Vec<Violation> {
    let pod = Pod { object, level, minor: release.1 };
    let in_force = CONTROLS.iter().filter(|(from_level, since, ..)| level >= *from_level && pod.minor >= *since);
    let broken = in_force.filter_map(|(_, _, name, faults)| {
        let faults = faults(&pod);
        let fields = faults.iter().map(|path| path.to_string().trim_start_matches("spec.").to_owned()).collect();
        Some(Violation { name, path: faults.into_iter().next()?, fields })
    });
    broken.collect()
}

struct Pod<'p> {
    object: &'p Value,
    level: Level,
    minor: u32,
}

/// A value of the Pod, which may be null, with the way to it.
#[derive(Clone, Copy)]
struct Part<'p> {
    value: &'p Value,
    /// The list of containers that it is in, and its place there. `None` for the spec itself.
    place: Option<(&'static str, usize)>,
}

impl<'p> Part<'p> {
    fn path(self, keys: &[&str]) -> FieldPath {
        let spec = FieldPath::of(&["spec"]);
        let keyed = |(list, index)| {
            let key = ItemKey::of(self.value, &["name"]);
            spec.field(list).child(Step::Item { index, key })
        };
        keys.iter().fold(self.place.map_or_else(|| spec.clone(), keyed), |path, key| path.field(key))
    }

    fn setting(self, keys: &[&str]) -> Option<&'p Value> {
        self.value.get("securityContext")?.at(keys)
    }

    fn setting_path(self, keys: &[&str]) -> FieldPath {
        self.path(&[&["securityContext"], keys].concat())
    }
}

impl<'p> Pod<'p> {
    fn spec(&self) -> Part<'p> {
        Part { value: &self.object["spec"], place: None }
    }

    fn containers(&self) -> impl Iterator<Item = Part<'p>> + use<'p> {
        containers(self.object).map(|(list, index, value)| Part { value, place: Some((list, index)) })
    }

    /// Where the Pod or a container has a bad value in its `securityContext`.
    fn settings(&self, keys: &[&str], is_bad: impl Fn(&Value) -> bool) -> Vec<FieldPath> {
        let parts = [self.spec()].into_iter().chain(self.containers());
        parts.filter(|part| part.setting(keys).is_some_and(&is_bad)).map(|part| part.setting_path(keys)).collect()
    }

    /// The containers that neither have a setting nor get it from the Pod.
    fn lacking(&self, keys: &[&str]) -> Vec<FieldPath> {
        let lacks = |part: &Part| part.setting(keys).or(self.spec().setting(keys)).is_none();
        self.containers().filter(lacks).map(|part| part.setting_path(keys)).collect()
    }

    fn annotations(&self, is_bad: impl Fn(&str, &str) -> bool) -> Vec<FieldPath> {
        let all = self.object.entries(&["metadata", "annotations"]);
        let bad = all.filter(|(key, value)| is_bad(key, value.as_str().unwrap_or_default()));
        bad.map(|(key, _)| FieldPath::of(&["metadata", "annotations", key])).collect()
    }

    fn volumes(&self, is_bad: fn(&str) -> bool) -> Vec<FieldPath> {
        let volumes = self.object.items(&["spec", "volumes"]).iter().enumerate();
        let sources = volumes.flat_map(|(index, volume)| volume.entries(&[]).map(move |(source, _)| (index, source)));
        let bad = sources.filter(|(_, source)| *source != "name" && is_bad(source));
        bad.map(|(index, source)| FieldPath::of(&["spec", "volumes"]).index(index).field(source)).collect()
    }

    fn adding_capabilities_beyond(&self, allowed: &[&str]) -> Vec<FieldPath> {
        self.settings(&["capabilities", "add"], |added| {
            added.items(&[]).iter().any(|it| !allowed.contains(&it.text(&[])))
        })
    }

    fn allows(&self, list: &[(u32, &str)], value: &Value) -> bool {
        list.iter().any(|(since, allowed)| self.minor >= *since && value == allowed)
    }

    /// The controls that mean nothing on Windows are not asked of it.
    fn is_linux(&self) -> bool {
        self.minor < 25 || self.object.text(&["spec", "os", "name"]) != "windows"
    }

    /// Root in a user namespace is not the host's.
    fn has_own_users(&self) -> bool {
        self.minor >= 35 && self.object["spec"]["hostUsers"] == false
    }
}

fn is_unconfined(profile_type: &Value) -> bool {
    profile_type != "RuntimeDefault" && profile_type != "Localhost"
}

fn app_armor(pod: &Pod) -> Vec<FieldPath> {
    let annotated = pod.annotations(|key, value| {
        key.starts_with("container.apparmor.security.beta.kubernetes.io/")
            && !(["", "runtime/default"].contains(&value) || value.starts_with("localhost/"))
    });
    [pod.settings(&["appArmorProfile", "type"], is_unconfined), annotated].concat()
}

fn non_default_capabilities(pod: &Pod) -> Vec<FieldPath> {
    let is_replaced = pod.level == Level::Restricted && pod.minor >= 22;
    if is_replaced { Vec::new() } else { pod.adding_capabilities_beyond(&DEFAULT_CAPABILITIES) }
}

fn host_namespaces(pod: &Pod) -> Vec<FieldPath> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"].into_iter().filter(|field| pod.spec().value[field] == true);
    shared.map(|field| pod.spec().path(&[field])).collect()
}

fn host_ports(pod: &Pod) -> Vec<FieldPath> {
    let publishes = |part: &Part| {
        part.value.items(&["ports"]).iter().any(|port| port["hostPort"].as_i64().is_some_and(|it| it != 0))
    };
    pod.containers().filter(publishes).map(|part| part.path(&["ports"])).collect()
}

fn probe_hosts(pod: &Pod) -> Vec<FieldPath> {
    const HANDLERS: [&[&str]; 5] = [
        &["livenessProbe"],
        &["readinessProbe"],
        &["startupProbe"],
        &["lifecycle", "postStart"],
        &["lifecycle", "preStop"],
    ];
    let has_host =
        |handler: &Value| ["httpGet", "tcpSocket"].iter().any(|how| !handler.text(&[how, "host"]).is_empty());
    let handlers = pod.containers().flat_map(|part| HANDLERS.map(|keys| (part, keys)));
    handlers
        .filter(|(part, keys)| part.value.at(keys).is_some_and(has_host))
        .map(|(part, keys)| part.path(keys))
        .collect()
}

fn proc_mount(pod: &Pod) -> Vec<FieldPath> {
    pod.settings(&["procMount"], |value| value != "Default" && !(pod.has_own_users() && pod.level == Level::Baseline))
}

fn se_linux(pod: &Pod) -> Vec<FieldPath> {
    let named = |field| pod.settings(&["seLinuxOptions", field], |value| value != "");
    [pod.settings(&["seLinuxOptions", "type"], |ty| !pod.allows(&SE_LINUX_TYPES, ty)), named("user"), named("role")]
        .concat()
}

fn seccomp(pod: &Pod) -> Vec<FieldPath> {
    if pod.minor >= 19 {
        // The restricted level's control takes the place of this one, and leaves Windows alone.
        let applies = pod.level == Level::Baseline || pod.is_linux();
        return pod.settings(&["seccompProfile", "type"], |ty| applies && is_unconfined(ty));
    }
    pod.annotations(|key, value| {
        let container = key.strip_prefix("container.seccomp.security.alpha.kubernetes.io/");
        let applies = key == "seccomp.security.alpha.kubernetes.io/pod"
            || container.is_some_and(|name| pod.containers().any(|part| part.value["name"] == name));
        applies && !(["runtime/default", "docker/default"].contains(&value) || value.starts_with("localhost/"))
    })
}

fn sysctls(pod: &Pod) -> Vec<FieldPath> {
    pod.settings(&["sysctls"], |all| all.items(&[]).iter().any(|sysctl| !pod.allows(&SYSCTLS, &sysctl["name"])))
}

fn privilege_escalation(pod: &Pod) -> Vec<FieldPath> {
    let keys = ["allowPrivilegeEscalation"];
    let may_escalate = |part: &Part| pod.is_linux() && part.setting(&keys).is_none_or(|value| value != false);
    pod.containers().filter(may_escalate).map(|part| part.setting_path(&keys)).collect()
}

fn unrestricted_capabilities(pod: &Pod) -> Vec<FieldPath> {
    if !pod.is_linux() {
        return Vec::new();
    }
    let keys = ["capabilities", "drop"];
    let keeps_some =
        |part: &Part| part.setting(&keys).is_none_or(|dropped| dropped.items(&[]).iter().all(|it| it != "ALL"));
    let keeping = pod.containers().filter(keeps_some).map(|part| part.setting_path(&keys));
    keeping.chain(pod.adding_capabilities_beyond(&["NET_BIND_SERVICE"])).collect()
}

fn non_root(pod: &Pod) -> Vec<FieldPath> {
    let keys = ["runAsNonRoot"];
    if pod.has_own_users() {
        Vec::new()
    } else {
        [pod.settings(&keys, |value| value == false), pod.lacking(&keys)].concat()
    }
}

fn root_user(pod: &Pod) -> Vec<FieldPath> {
    pod.settings(&["runAsUser"], |user| user == 0 && !pod.has_own_users())
}

fn unset_seccomp(pod: &Pod) -> Vec<FieldPath> {
    if pod.is_linux() { pod.lacking(&["seccompProfile", "type"]) } else { Vec::new() }
}
