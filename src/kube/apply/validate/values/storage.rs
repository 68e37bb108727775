//! Claims, PersistentVolumes, and the classes and drivers behind them.

use super::Table;
use super::resources::above_zero;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rules, one_alternative};

/// The fields of a PersistentVolume's spec that are not its source.
pub const BESIDE_THE_SOURCE: &[&str] = &[
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];

const ACCESS_MODES: Rules = &[Required(&["accessModes"]), Custom(one_pod_mode_is_the_only_mode)];

const DATA_SOURCE: Rules = &[
    Required(&["kind", "name"]),
    Text("apiGroup", Format::DNS_NAME),
    Without("apiGroup", &[OneOf("kind", &["PersistentVolumeClaim"])]),
];

const SECRET_REFERENCE: Rules = &[Needs("name", Format::DNS_NAME), Needs("namespace", Format::DNS_LABEL)];

const PROVISIONER: Format = Format::new("a name such as \"csi.example.com\" or \"example.com/disk\"", |name| {
    Format::QUALIFIED_NAME.accepts(&name.to_lowercase())
});

const PARAMETER_KEY: Format = Format::new("not empty", |key| !key.is_empty());

pub const RULES: Table = &[
    (
        "core/v1/PersistentVolumeClaimSpec",
        &[
            All(ACCESS_MODES),
            Custom(|claim| is_positive(claim.get("resources.requests.storage"))),
            Text("storageClassName", Format::DNS_NAME),
            Text("volumeAttributesClassName", Format::DNS_NAME),
            In("dataSource", DATA_SOURCE),
            In("dataSourceRef", DATA_SOURCE),
        ],
    ),
    (
        "core/v1/PersistentVolumeSpec",
        &[
            All(ACCESS_MODES),
            Custom(|volume| is_positive(volume.get("capacity.storage"))),
            MaxItems("capacity", 1),
            Custom(has_one_source),
            Text("storageClassName", Format::DNS_NAME),
            Filled("volumeAttributesClassName"),
            Text("volumeAttributesClassName", Format::DNS_NAME),
            With("volumeAttributesClassName", &[Required(&["csi"])]),
            With("local", &[Required(&["nodeAffinity"])]),
        ],
    ),
    ("core/v1/VolumeNodeAffinity", &[Required(&["required"])]),
    (
        "core/v1/CSIPersistentVolumeSource",
        &[
            Needs("driver", Format::ANY_CASE_DNS_NAME),
            Required(&["volumeHandle"]),
            In("controllerExpandSecretRef", SECRET_REFERENCE),
            In("controllerPublishSecretRef", SECRET_REFERENCE),
            In("nodeExpandSecretRef", SECRET_REFERENCE),
            In("nodePublishSecretRef", SECRET_REFERENCE),
        ],
    ),
    (
        "storage/v1/StorageClass",
        &[
            Needs("provisioner", PROVISIONER),
            Keys("parameters", PARAMETER_KEY),
            Unchecked("reclaimPolicy"),
            OneOf("reclaimPolicy", &["Delete", "Retain"]),
            Unique("allowedTopologies", &[]),
        ],
    ),
    (
        "core/v1/TopologySelectorTerm",
        &[Required(&["matchLabelExpressions"]), Unique("matchLabelExpressions", &["key"])],
    ),
    (
        "core/v1/TopologySelectorLabelRequirement",
        &[Needs("key", Format::QUALIFIED_NAME), Required(&["values"]), Unique("values", &[])],
    ),
    (
        "storage/v1/VolumeAttributesClass",
        &[Needs("driverName", PROVISIONER), Required(&["parameters"]), Keys("parameters", PARAMETER_KEY)],
    ),
    (
        "storage/v1/CSIDriverSpec",
        &[
            Filled("fsGroupPolicy"),
            OneOf("fsGroupPolicy", &["ReadWriteOnceWithFSType", "File", "None"]),
            OneOf("volumeLifecycleModes", &["Persistent", "Ephemeral"]),
            Unique("tokenRequests", &["audience"]),
            AtLeast("nodeAllocatableUpdatePeriodSeconds", 10),
        ],
    ),
    ("storage/v1/TokenRequest", &[Between("expirationSeconds", 600, 1 << 32)]),
];

fn is_positive(size: Node) -> Check {
    size.required()?;
    above_zero(size)
}

fn one_pod_mode_is_the_only_mode(spec: Node) -> Check {
    let modes = spec.get("accessModes");
    let of_one_pod = modes.items().filter(|mode| mode.is("ReadWriteOncePod")).count();
    modes.ensure(of_one_pod == 0 || of_one_pod == modes.count(), "has ReadWriteOncePod, which excludes other modes")
}

fn has_one_source(spec: Node) -> Check {
    let has_source = spec.entries().any(|(name, _)| !BESIDE_THE_SOURCE.contains(&name));
    spec.ensure(has_source, "needs a source, such as csi or nfs")?;
    // The server overlooks a flexVolume beside some other sources.
    one_alternative(spec, &[BESIDE_THE_SOURCE, &["flexVolume"]].concat())
}
