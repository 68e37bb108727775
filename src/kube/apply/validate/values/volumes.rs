//! A pod's volumes, and the sources that they share with PersistentVolumes.

use super::Table;
use super::containers::pod_field;
use super::metadata::LABELS_AND_ANNOTATIONS;
use crate::kube::apply::validate::format::Format;
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;
use crate::kube::apply::validate::rule::{Rule, Rules, one_alternative, unique};

const fn file_mode(field: &'static str) -> Rule {
    Between(field, 0, 0o777)
}

const FILE_FIELDS: &[&str] =
    &["metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations"];

const ISCSI_NAME: Format = Format::new("a name that begins with iqn, eui or naa", |name| {
    ["iqn", "eui", "naa"].iter().any(|prefix| name.starts_with(prefix))
});

const HOST_AND_PORT: Format = Format::new("host:port", |pairs| pairs.split(',').all(|pair| pair.contains(':')));

const SECRET_IN_NAMESPACE: Rules = &[In("secretRef", &[Required(&["namespace"])])];
const AZURE_FILE: Rules = &[Required(&["secretName", "shareName"])];
const CINDER: Rules = &[Required(&["volumeID"]), In("secretRef", &[Required(&["name"])])];
const GLUSTERFS: Rules = &[Required(&["endpoints", "path"])];
const ISCSI: Rules = &[
    Required(&["targetPortal"]),
    Needs("iqn", ISCSI_NAME),
    Text("initiatorName", ISCSI_NAME),
    Between("lun", 0, 255),
    With("chapAuthDiscovery", &[Required(&["secretRef"])]),
    With("chapAuthSession", &[Required(&["secretRef"])]),
];
const RBD: Rules = &[Required(&["monitors", "image"])];
const SCALE_IO: Rules = &[Required(&["gateway", "system", "volumeName"])];
const STORAGE_OS: Rules = &[Needs("volumeName", Format::DNS_LABEL), In("secretRef", &[Required(&["name"])])];

pub const RULES: Table = &[
    ("core/v1/Volume", &[Needs("name", Format::DNS_LABEL), Custom(|volume| one_alternative(volume, &["name"]))]),
    ("core/v1/EmptyDirVolumeSource", &[Custom(size_is_not_negative)]),
    ("core/v1/HostPathVolumeSource", &[Needs("path", Format::NO_BACKSTEPS)]),
    ("core/v1/PersistentVolumeClaimVolumeSource", &[Required(&["claimName"])]),
    ("core/v1/SecretVolumeSource", &[Required(&["secretName"]), file_mode("defaultMode")]),
    ("core/v1/ConfigMapVolumeSource", &[Required(&["name"]), file_mode("defaultMode")]),
    ("core/v1/KeyToPath", &[Required(&["key"]), Needs("path", Format::FILE_PATH), file_mode("mode")]),
    ("core/v1/DownwardAPIVolumeSource", &[file_mode("defaultMode")]),
    (
        "core/v1/DownwardAPIVolumeFile",
        &[
            Needs("path", Format::FILE_PATH),
            file_mode("mode"),
            ExactlyOne(&["fieldRef", "resourceFieldRef"]),
            In("resourceFieldRef", &[Required(&["containerName"])]),
            Custom(|file| pod_field(file, FILE_FIELDS)),
        ],
    ),
    ("core/v1/ProjectedVolumeSource", &[file_mode("defaultMode"), Custom(projected_paths_differ)]),
    ("core/v1/VolumeProjection", &[Custom(|source| one_alternative(source, &[]))]),
    ("core/v1/SecretProjection", &[Required(&["name"])]),
    ("core/v1/ConfigMapProjection", &[Required(&["name"])]),
    ("core/v1/ServiceAccountTokenProjection", &[Required(&["path"]), Between("expirationSeconds", 600, 1 << 32)]),
    ("core/v1/EphemeralVolumeSource", &[Required(&["volumeClaimTemplate"])]),
    (
        "core/v1/PersistentVolumeClaimTemplate",
        &[In("metadata", LABELS_AND_ANNOTATIONS), In("metadata", &[Forbidden(&["name", "namespace", "finalizers"])])],
    ),
    (
        "core/v1/CSIVolumeSource",
        &[Needs("driver", Format::ANY_CASE_DNS_NAME), In("nodePublishSecretRef", &[Needs("name", Format::DNS_NAME)])],
    ),
    ("core/v1/NFSVolumeSource", &[Required(&["server"]), Needs("path", Format::ABSOLUTE_PATH)]),
    ("core/v1/LocalVolumeSource", &[Needs("path", Format::NO_BACKSTEPS)]),
    ("core/v1/GitRepoVolumeSource", &[Required(&["repository"]), Text("directory", Format::RELATIVE_PATH)]),
    ("core/v1/AWSElasticBlockStoreVolumeSource", &[Required(&["volumeID"]), Between("partition", 0, 255)]),
    ("core/v1/GCEPersistentDiskVolumeSource", &[Required(&["pdName"]), Between("partition", 0, 255)]),
    ("core/v1/AzureDiskVolumeSource", &[Required(&["diskName", "diskURI"]), Custom(disk_uri_fits_kind)]),
    ("core/v1/AzureFileVolumeSource", AZURE_FILE),
    ("core/v1/AzureFilePersistentVolumeSource", AZURE_FILE),
    ("core/v1/CephFSVolumeSource", &[Required(&["monitors"])]),
    ("core/v1/CephFSPersistentVolumeSource", &[Required(&["monitors"])]),
    ("core/v1/CinderVolumeSource", CINDER),
    ("core/v1/CinderPersistentVolumeSource", &[All(CINDER), All(SECRET_IN_NAMESPACE)]),
    (
        "core/v1/FCVolumeSource",
        &[ExactlyOne(&["targetWWNs", "wwids"]), With("targetWWNs", &[Required(&["lun"]), Between("lun", 0, 255)])],
    ),
    ("core/v1/FlexVolumeSource", &[Required(&["driver"])]),
    ("core/v1/FlexPersistentVolumeSource", &[Required(&["driver"])]),
    ("core/v1/FlockerVolumeSource", &[ExactlyOne(&["datasetName", "datasetUUID"])]),
    ("core/v1/GlusterfsVolumeSource", GLUSTERFS),
    ("core/v1/GlusterfsPersistentVolumeSource", &[All(GLUSTERFS), Text("endpointsNamespace", Format::DNS_LABEL)]),
    ("core/v1/ISCSIVolumeSource", ISCSI),
    ("core/v1/ISCSIPersistentVolumeSource", ISCSI),
    ("core/v1/PhotonPersistentDiskVolumeSource", &[Required(&["pdID"])]),
    ("core/v1/PortworxVolumeSource", &[Required(&["volumeID"])]),
    ("core/v1/QuobyteVolumeSource", &[Needs("registry", HOST_AND_PORT), Required(&["volume"])]),
    ("core/v1/RBDVolumeSource", RBD),
    ("core/v1/RBDPersistentVolumeSource", RBD),
    ("core/v1/ScaleIOVolumeSource", SCALE_IO),
    ("core/v1/ScaleIOPersistentVolumeSource", SCALE_IO),
    ("core/v1/StorageOSVolumeSource", STORAGE_OS),
    ("core/v1/StorageOSPersistentVolumeSource", &[All(STORAGE_OS), All(SECRET_IN_NAMESPACE)]),
    ("core/v1/VsphereVirtualDiskVolumeSource", &[Required(&["volumePath"])]),
];

fn size_is_not_negative(directory: Node) -> Check {
    let size = directory.get("sizeLimit");
    size.must_be(size.quantity().is_none_or(|size| !size.is_negative()), "at least 0")
}

fn projected_paths_differ(volume: Node) -> Check {
    let sources = volume.get("sources").items().flat_map(Node::entries);
    unique(sources.flat_map(|(_, source)| source.get("items").items()), &["path"])
}

fn disk_uri_fits_kind(disk: Node) -> Check {
    let prefix = if disk.get("kind").is("Managed") { "/subscriptions/" } else { "https://" };
    let uri = disk.get("diskURI");
    uri.must_be(uri.text().starts_with(prefix), format_args!("an address that begins with {prefix:?}"))
}
