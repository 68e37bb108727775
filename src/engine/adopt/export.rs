//! The objects of a dump as manifests that are safe to apply to a fresh cluster.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use crate::cluster::{Cluster, Dump, FIRST_NAMESPACES, is_helm_release, is_record};
use crate::deploy::Maker;
use crate::engine::{Engine, Request};
use crate::generate::kustomize::FILE_NAMES;
use crate::kube::apply::Record;
use crate::kube::normalize::minimal;
use crate::kube::schema::Registry;
use crate::lang::yaml;
use crate::object::secret::is_secret;
use crate::object::{Code, Error, LAST_APPLIED, Lookup, Object, ResourceId, Result, Warning, words};
use crate::report::{Masking, mask_object};
use crate::source::{Batch, Document};
use crate::sync::set_namespace;

pub struct Export {
    /// Each file by its path below the folder, with the kustomization last.
    pub files: Vec<(String, String)>,
    /// What was not written, by the reason.
    pub left_out: BTreeMap<&'static str, Vec<String>>,
    pub warnings: Vec<Warning>,
}

enum Exported {
    Manifest { object: Value, maybe_chosen: Vec<String>, is_autoscaled: bool },
    LeftOut(&'static str),
}

impl Engine {
    pub fn export(&self, request: &Request) -> Result<Export> {
        let Batch { documents: crds, mut warnings, .. } = self.read_crds(&request.crds)?;
        let dumps = self.read_dumps(&request.live, &mut warnings)?;
        let dump = dumps.own().ok_or_else(|| Error::new("name the dump with --live SRC"))?;
        let mut objects = dump.documents().to_vec();
        warnings.extend(request.selection.with_crds(&crds)?.narrow(&mut objects)?);
        objects.sort_by_cached_key(Document::id);
        let cluster = Cluster::new(Some(dump), &objects.iter().collect::<Vec<_>>(), &crds)?;
        let outcomes: Vec<_> =
            objects.par_iter().map(|live| outcome(live, dump, &cluster, request.reporting.detail.masking)).collect();

        let (mut manifests, mut left_out, mut dropped) = (Vec::new(), BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (live, outcome) in objects.iter().zip(outcomes) {
            match outcome? {
                Exported::LeftOut(why) => left_out.entry(why).or_default().push(live.id().to_string()),
                Exported::Manifest { object, maybe_chosen, is_autoscaled } => {
                    if is_autoscaled {
                        left_out
                            .entry("an autoscaler sets them")
                            .or_default()
                            .push(format!("the replicas of {}", live.id()));
                    }
                    warnings.extend(runs_again(live)?);
                    dropped.extend(maybe_chosen);
                    manifests.push(object);
                }
            }
        }
        warnings.extend(choices_dropped(&dropped));
        if manifests.is_empty() {
            let reasons: Vec<_> =
                left_out.iter().map(|(why, names)| format!("{}: {why}", words::some_of(names))).collect();
            return Err(Error::new(
                format!("the dump holds nothing to adopt. {}", reasons.join(". ")).trim_end().to_owned(),
            ));
        }
        let manifests = [missing_namespaces(&manifests), manifests].concat();
        Ok(Export { files: files(&manifests), left_out, warnings })
    }
}

fn outcome(live: &Document, dump: &Dump, cluster: &Cluster, masking: Masking) -> Result<Exported> {
    const BY_CLUSTER: Exported = Exported::LeftOut("the cluster creates them");
    if is_helm_release(live) {
        return Ok(Exported::LeftOut("they are Helm's records of its releases"));
    } else if is_record(live) {
        return Ok(BY_CLUSTER);
    } else if live.is_being_deleted() {
        return Ok(Exported::LeftOut("they are being deleted"));
    }
    let (mut object, maker) = (live.parse()?, Maker::of(live, dump)?);
    let is_deployed = Record::of(&object, &cluster.registry).0 != Record::None;
    let is_concealed = live.is_concealed();
    let maybe_chosen =
        minimal(&mut object, &cluster.registry).iter().map(|path| format!("{path} of {}", live.id())).collect();
    let has_private_values = || {
        let mut masked = object.clone();
        mask_object(&mut masked);
        masked != object
    };
    // People add to what every cluster has, such as a pull secret to the ServiceAccount `default`.
    let is_customized =
        || ["Namespace", "ServiceAccount"].contains(&live.kind()) && object != identity(&live.id(), live.api_version());
    Ok(match maker {
        Maker::Owner if !is_deployed => Exported::LeftOut("their owners create them"),
        Maker::Cluster if !is_customized() && live.annotation(LAST_APPLIED).is_none() => BY_CLUSTER,
        Maker::Controller(_) if !is_deployed => Exported::LeftOut("a controller creates them"),
        _ if is_concealed && (!is_secret(&live.id()) || has_private_values()) => {
            Exported::LeftOut("the snapshot does not hold their values")
        }
        _ if masking == Masking::MaskSecrets && has_private_values() => {
            Exported::LeftOut("they hold secret values, which only --show-secrets writes")
        }
        _ => {
            let is_autoscaled = cluster.autoscaler_of(&live.id()).is_some();
            if is_autoscaled {
                object.remove_at(&["spec", "replicas"]);
            }
            Exported::Manifest { object, maybe_chosen, is_autoscaled }
        }
    })
}

fn identity(id: &ResourceId, api_version: &str) -> Value {
    let mut object = json!({"apiVersion": api_version, "kind": id.kind, "metadata": {"name": id.name}});
    set_namespace(&mut object, &id.namespace);
    object
}

fn runs_again(live: &Document) -> Result<Option<Warning>> {
    if !live.is("batch", "Job") && !live.is("", "Pod") {
        return Ok(None);
    }
    let status = &live.parse()?["status"];
    let is_final =
        |condition: &Value| matches!(condition.text(&["type"]), "Complete" | "Failed") && condition["status"] == "True";
    let has_finished =
        matches!(status.text(&["phase"]), "Succeeded" | "Failed") || status.items(&["conditions"]).iter().any(is_final);
    Ok(has_finished.then(|| {
        Code::RunsAgain.warn(format!("{} has finished, and runs again where its manifest is applied", live.id()))
    }))
}

fn choices_dropped(fields: &[String]) -> Option<Warning> {
    (!fields.is_empty()).then(|| {
        Code::ChoiceDropped.warn(format!(
            "dropped {}, which the server fills in but someone may have chosen; a dump with --show-managed-fields shows who set it",
            words::some_of(fields)
        ))
    })
}

/// A fresh cluster needs them, and `kubectl get all` does not list them.
fn missing_namespaces(manifests: &[Value]) -> Vec<Value> {
    let mut used: BTreeSet<_> = manifests.iter().map(Object::namespace).collect();
    manifests
        .iter()
        .filter(|manifest| manifest.is("", "Namespace"))
        .for_each(|namespace| _ = used.remove(namespace.name()));
    used.retain(|name| !name.is_empty() && !FIRST_NAMESPACES.contains(name));
    used.into_iter().map(|name| identity(&ResourceId::new("", "Namespace", "", name), "v1")).collect()
}

/// `kind-name.yaml`, in a folder for its namespace where there are several.
fn files(manifests: &[Value]) -> Vec<(String, String)> {
    let namespaces: FxHashSet<_> = manifests.iter().map(Object::namespace).filter(|name| !name.is_empty()).collect();
    let (mut files, mut taken) = (Vec::new(), FxHashSet::default());
    for manifest in manifests {
        let folder = Some(manifest.namespace()).filter(|name| !name.is_empty() && namespaces.len() > 1);
        let stem = folder.map(|name| file_stem(name) + "/").unwrap_or_default()
            + &file_stem(&format!("{}-{}", manifest.kind(), manifest.name()));
        files.push((free_name(&stem, |name| taken.insert(name.to_owned())), yaml::to_string(manifest)));
    }
    let names: Vec<_> = files.iter().map(|(name, _)| name).collect();
    let kustomization =
        json!({"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization", "resources": names});
    files.push((FILE_NAMES[0].to_owned(), yaml::to_string(&kustomization)));
    files
}

/// A name that every file system takes, and tells from the others without regard to case.
pub(super) fn file_stem(name: &str) -> String {
    const LONGEST: usize = 200;
    let safe = |(place, c): (usize, char)| {
        if c.is_ascii_alphanumeric() || (place > 0 && "-.".contains(c)) { c.to_ascii_lowercase() } else { '_' }
    };
    name.chars().take(LONGEST).enumerate().map(safe).collect()
}

/// `STEM.yaml`, or else `STEM-2.yaml` and so on.
pub(super) fn free_name(stem: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = |number: usize| if number == 1 { format!("{stem}.yaml") } else { format!("{stem}-{number}.yaml") };
    (1..).map(numbered).find(|name| is_free(name)).expect("the numbers do not end")
}

/// For `normalize --minimal`: drops from `documents` what another of them owns, and says what their short forms lack.
pub fn short_manifests(documents: &mut Vec<Document>, registry: &Registry) -> Result<Vec<Warning>> {
    let dump = Dump::new(Batch { documents: documents.clone(), ..Batch::default() }, &mut Vec::new());
    let owned: Vec<_> =
        documents.extract_if(.., |one| dump.owner_of(one).is_some()).map(|one| one.id().to_string()).collect();
    let maybe_chosen = |one: &Document| -> Result<Vec<String>> {
        // No other kind has such a field, and most of the work is in the defaults.
        let paths =
            if ["Pod", "Service"].contains(&one.kind()) { minimal(&mut one.parse()?, registry) } else { Vec::new() };
        Ok(paths.iter().map(|path| format!("{path} of {}", one.id())).collect())
    };
    let dropped = documents.iter().map(maybe_chosen).collect::<Result<Vec<_>>>()?.concat();
    let orphans: Vec<_> = documents
        .iter()
        .filter(|one| !one.owners().is_empty() && !one.uid().is_empty())
        .map(|one| one.id().to_string())
        .collect();
    let warnings = [
        owned.first().map(|_| {
            Code::OwnedLeftOut
                .warn(format!("left out {}, which other objects in the input create", words::some_of(&owned)))
        }),
        orphans.first().map(|_| {
            Code::ChoiceDropped.warn(format!(
                "dropped the owners of {}; if applied as printed, each becomes an unowned copy",
                words::some_of(&orphans)
            ))
        }),
        choices_dropped(&dropped),
    ];
    Ok(warnings.into_iter().flatten().collect())
}
