//! Every field of the specs of Flux 2.8 and 2.9, so that none that bears on a result goes unmentioned.
//!
//! A field is modelled, has no effect on what a sync leaves in the cluster, or is named as not judged. One that is in no
//! list could change anything, so it makes its unit Unknown.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::object::words::{did_you_mean, some_of};
use crate::object::{Code, Error, Origin, ResourceId, Warning};

/// Each as paths with spaces between them. A path stands for all below it, and passes through lists.
struct Fields {
    modelled: &'static str,
    /// Intervals, credentials, and what follows a failure.
    without_effect: &'static str,
}

const ACCESS: &str = "accessFrom certSecretRef gitImplementation insecure interval passCredentials provider \
    proxySecretRef secretRef serviceAccountName sts timeout type";

fn fields_of(kind: &str) -> Option<Fields> {
    let (modelled, without_effect) = match kind {
        "Kustomization" => (
            "buildMetadata commonMetadata.annotations commonMetadata.labels components decryption deletionPolicy \
             dependsOn.name dependsOn.namespace dependsOn.readyExpr force healthCheckExprs healthChecks ignore \
             ignoreMissingComponents images kubeConfig namePrefix nameSuffix patches path postBuild.substitute \
             postBuild.substituteFrom.kind postBuild.substituteFrom.name postBuild.substituteFrom.optional \
             postBuild.substituteStrategy prune sourceRef suspend targetNamespace wait",
            "interval retryInterval timeout validation",
        ),
        "HelmRelease" => (
            "chart.spec.chart chart.spec.ignoreMissingValuesFiles chart.spec.reconcileStrategy chart.spec.sourceRef \
             chart.spec.valuesFiles chart.spec.version chartRef commonMetadata.annotations commonMetadata.labels \
             dependsOn.name dependsOn.namespace dependsOn.readyExpr driftDetection.ignore driftDetection.mode \
             healthCheckExprs install.crds install.createNamespace install.disableHooks install.disableSchemaValidation \
             install.disableTakeOwnership install.disableWait install.disableWaitForJobs install.serverSideApply \
             install.skipCRDs kubeConfig postRenderers.kustomize.images postRenderers.kustomize.patches releaseName \
             storageNamespace suspend targetNamespace upgrade.chartNameChangeStrategy upgrade.crds upgrade.disableHooks \
             upgrade.disableSchemaValidation upgrade.disableTakeOwnership upgrade.disableWait \
             upgrade.disableWaitForJobs upgrade.force upgrade.preserveValues upgrade.serverSideApply values \
             valuesFrom.kind valuesFrom.literal valuesFrom.name valuesFrom.optional valuesFrom.targetPath \
             valuesFrom.valuesKey",
            "chart.metadata chart.spec.interval install.remediation install.replace install.strategy install.timeout \
             interval maxHistory persistentClient rollback test.filters test.ignoreFailures test.timeout timeout \
             uninstall.disableHooks uninstall.disableWait uninstall.keepHistory uninstall.timeout \
             upgrade.cleanupOnFail upgrade.remediation upgrade.strategy upgrade.timeout",
        ),
        "GitRepository" => (
            "ignore include.fromPath include.repository include.toPath recurseSubmodules ref.branch ref.commit \
             ref.name ref.semver ref.tag sparseCheckout url",
            ACCESS,
        ),
        "OCIRepository" => (
            "ignore layerSelector.mediaType layerSelector.operation ref.digest ref.semver ref.semverFilter ref.tag url",
            ACCESS,
        ),
        "Bucket" => ("bucketName endpoint ignore prefix region", ACCESS),
        "HelmRepository" => ("url", ACCESS),
        "HelmChart" => ("chart ignoreMissingValuesFiles reconcileStrategy sourceRef valuesFiles version", ACCESS),
        "ExternalArtifact" => ("", "sourceRef"),
        "ArtifactGenerator" => (
            "artifacts.copy.exclude artifacts.copy.from artifacts.copy.strategy artifacts.copy.to artifacts.name sources",
            "artifacts.originRevision artifacts.revision",
        ),
        _ => return None,
    };
    Some(Fields { modelled, without_effect })
}

const SIGNATURE: &str = "Flux deploys nothing of it if the signature is wrong";
const NOT_VALIDATED: &str = "a manifest that is rejected here may be accepted";

/// The kinds that have the field, its path, the value that is modelled besides `false`, and what another value means.
const NOT_JUDGED: [(&str, &str, &str, &str); 10] = [
    (
        "Kustomization HelmRelease",
        "serviceAccountName",
        "",
        "a write fails unless that account is permitted to make it",
    ),
    ("GitRepository OCIRepository HelmChart", "verify", "", SIGNATURE),
    (
        "GitRepository OCIRepository Bucket HelmRepository HelmChart",
        "suspend",
        "",
        "Flux goes on deploying what it fetched last, which may be older than the files read here",
    ),
    ("HelmRelease", "chart.spec.verify", "", SIGNATURE),
    ("HelmRelease", "install.disableOpenAPIValidation", "", NOT_VALIDATED),
    ("HelmRelease", "upgrade.disableOpenAPIValidation", "", NOT_VALIDATED),
    ("HelmRelease", "postRenderStrategy", "combined", "hooks are post-rendered here together with the rest"),
    ("HelmRelease", "test.enable", "", "the chart's tests run in the cluster, and can fail the release"),
    (
        "HelmRelease",
        "uninstall.deletionPropagation",
        "background",
        "an uninstall may leave Pods behind, or wait for them",
    ),
    ("HelmRelease", "waitStrategy.name", "poller", "health is judged here by kstatus, and not by Helm 3's rules"),
];

/// A field that is set, and that no prediction takes into account.
#[derive(Clone, Debug)]
pub struct Unjudged {
    pub owner: ResourceId,
    origin: Origin,
    pub path: String,
    why: Why,
}

#[derive(Clone, Debug)]
enum Why {
    /// What it may do.
    NotModelled(&'static str),
    /// With a hint at the field that may be meant.
    NotKnown(String),
}

impl Unjudged {
    pub fn all_in(owner: &ResourceId, spec: &Value, origin: &Origin) -> Vec<Self> {
        let Some(Fields { modelled, without_effect }) = fields_of(&owner.kind) else { return Vec::new() };
        let not_judged = || NOT_JUDGED.iter().filter(|(kinds, ..)| kinds.split(' ').any(|kind| kind == owner.kind));
        let listed = || modelled.split(' ').chain(without_effect.split(' ')).chain(not_judged().map(|it| it.1));
        let (mut found, mut ahead) = (BTreeMap::new(), vec![(String::new(), spec)]);
        while let Some((above, value)) = ahead.pop() {
            ahead.extend(value.as_array().into_iter().flatten().map(|item| (above.clone(), item)));
            for (key, value) in value.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
                let (path, inside) = (format!("{above}{key}"), format!("{above}{key}."));
                if let Some((.., usual, effect)) = not_judged().find(|it| it.1 == path) {
                    let is_set = *value != false && *value != "" && *value != *usual;
                    found.extend(is_set.then_some((path, Why::NotModelled(effect))));
                } else if listed().any(|field| field.starts_with(&inside)) {
                    ahead.push((inside, value));
                } else if listed().all(|field| field != path) {
                    let siblings = listed().filter_map(|field| field.strip_prefix(&above)?.split('.').next());
                    found.insert(path, Why::NotKnown(did_you_mean(key, siblings)));
                }
            }
        }
        found.into_iter().map(|(path, why)| Self { owner: owner.clone(), origin: origin.clone(), path, why }).collect()
    }

    /// Why nothing can be said of a unit that has it, if that is so.
    pub fn fault(&self) -> Option<Error> {
        let Why::NotKnown(hint) = &self.why else { return None };
        Some(Error::at(&self.origin, self.message(&self.owner.to_string(), hint)))
    }

    fn message(&self, owners: &str, rest: &str) -> String {
        match self.why {
            Why::NotModelled(_) => format!("spec.{} of {owners} is not judged: {rest}", self.path),
            Why::NotKnown(_) => format!(
                "spec.{} of {owners} is no field of Flux 2.8 or 2.9, so its effect is not known{rest}",
                self.path
            ),
        }
    }

    /// One for each field, however many objects set it.
    pub fn warnings<'a>(all: impl Iterator<Item = &'a Self>) -> Vec<Warning> {
        let mut by_field = BTreeMap::<_, (&Self, BTreeSet<String>)>::new();
        for one in all {
            let rest = match &one.why {
                Why::NotModelled(effect) => *effect,
                Why::NotKnown(hint) => hint,
            };
            by_field.entry((&one.path, rest)).or_insert((one, BTreeSet::new())).1.insert(one.owner.to_string());
        }
        let warning = |((_, rest), (first, owners)): ((_, &str), (&Self, BTreeSet<String>))| {
            let message = first.message(&some_of(&Vec::from_iter(owners)), rest);
            Code::SettingNotJudged.warn(message).at(&first.origin)
        };
        by_field.into_iter().map(warning).collect()
    }
}
