//! The step that says why a resource is OutOfSync, and what would mend it.

mod cause;
mod mend;

use std::str::FromStr;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

pub use self::cause::Likely;
pub use self::mend::Mend;
use super::case::Case;
use super::judge::judge_case;
use super::run::{Pair, Run};
use super::{Action, Change, Report, Resource, secrets};
use crate::health::Status;
use crate::kube::fieldset::Ownership;
use crate::object::secret::is_secret;
use crate::object::{Error, FieldPath, LAST_APPLIED, Object, ResourceId, Result, Step, words};

#[derive(Debug, Default, Serialize)]
pub struct Explanation {
    pub fields: Vec<FieldStory>,
    /// Each was tried, and gave Synced.
    pub mends: Vec<Mend>,
}

/// One field that differs. A value that is `None` is absent there.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldStory {
    #[serde(flatten)]
    pub path: FieldPath,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub git: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_applied: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live: Option<Value>,
    /// Its managers in live.
    pub owners: Vec<String>,
    pub likely_cause: Likely,
    pub message: String,
}

/// `KIND/NAME` or `KIND/NAMESPACE/NAME`. The kind may be in lower case or in the plural, as for kubectl.
#[derive(Clone, Debug)]
pub struct Selection {
    kind: String,
    namespace: Option<String>,
    name: String,
}

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, namespace, name) = match text.split('/').collect::<Vec<_>>()[..] {
            [kind, name] => (kind, None, name),
            [kind, namespace, name] => (kind, Some(namespace.to_owned()), name),
            _ => return Err(Error::new("expected KIND/NAME or KIND/NAMESPACE/NAME, as in Deployment/web")),
        };
        Ok(Self { kind: kind.to_lowercase(), namespace, name: name.to_owned() })
    }
}

impl Selection {
    fn takes(&self, run: &Run, pair: &Pair) -> bool {
        let is_plural = || {
            let versions = run.site_of(pair).registry.versions(&pair.id.group, &pair.id.kind);
            versions.iter().any(|schema| schema.plural == self.kind)
        };
        let is_resource = pair.id.name == self.name
            && self.namespace.as_ref().is_none_or(|namespace| *namespace == pair.id.namespace)
            && (pair.id.kind.eq_ignore_ascii_case(&self.kind)
                || pair.id.group_kind().kubectl_name() == self.kind
                || is_plural());
        is_resource
            || (self.kind == "application" && run.app_of(pair).is_some_and(|app| app.application.name == self.name))
    }

    fn not_found(&self, resources: &[&ResourceId]) -> Error {
        let names: Vec<_> = resources.iter().map(|id| format!("{}/{}", id.kind, id.name)).collect();
        let wanted = format!("{}/{}", self.kind, self.name);
        Error::new(format!("Git has no {wanted}{}", words::did_you_mean(&wanted, names.iter().map(String::as_str))))
    }
}

/// Explains the resources that `selection` names, or all. The report then holds those alone, so this step comes last.
pub fn add_explanations(run: &Run, report: &mut Report, selection: Option<&Selection>) -> Result<()> {
    let is_selected: Vec<_> =
        run.pairs.iter().map(|pair| selection.is_none_or(|selection| selection.takes(run, pair))).collect();
    if let Some(selection) = selection.filter(|_| !is_selected.contains(&true)) {
        return Err(selection.not_found(&run.pairs.iter().map(|pair| &pair.id).collect::<Vec<_>>()));
    }
    let entries = report.resources.par_iter_mut().zip(&run.pairs).zip(&is_selected);
    entries.filter(|(_, is_selected)| **is_selected).try_for_each(|((resource, pair), _)| {
        let is_update = resource.comparison.as_ref().is_some_and(|comparison| comparison.action == Action::Update);
        if let Some(git) = pair.git.filter(|_| is_update) {
            resource.explanation = Some(explain(&Case::new(run, pair, git)?));
        }
        Ok::<_, Error>(())
    })?;
    if selection.is_some() {
        narrow(report, &is_selected);
    }
    Ok(())
}

fn narrow(report: &mut Report, is_selected: &[bool]) {
    let mut keep = is_selected.iter();
    report.resources.retain(|_| keep.next() == Some(&true));
    report.sync = Some(super::sync::worst(&report.resources));
    let healths = report.resources.iter().filter_map(Resource::counted_health);
    report.health = healths.max().or(report.health.map(|_| Status::Healthy));
    report.is_narrowed = true;
}

fn explain(case: &Case) -> Explanation {
    let comparison = judge_case(case).comparison;
    let (Some(dumped), Some(live)) = (&case.live, comparison.objects.and_then(|objects| objects.live)) else {
        return Explanation::default();
    };
    let last_applied: Option<Value> = dumped.annotation(LAST_APPLIED).and_then(|text| serde_json::from_str(text).ok());
    let ownership = Ownership::of(dumped);
    // Whoever reads an explanation is about to paste from it, so it never holds a Secret's values.
    let is_secret = is_secret(&case.pair.id);
    let story = |change: &Change| {
        let shown = |value: Option<&Value>| {
            let mut value = value.cloned();
            value.iter_mut().filter(|_| is_secret).for_each(|value| secrets::mask_value(value, &change.path));
            value
        };
        let owners = ownership.managers(&change.path.keyed_part());
        let (likely_cause, message) = cause::likely(case, change, &ownership);
        FieldStory {
            path: change.path.clone(),
            git: shown(written(&case.manifest, change)),
            last_applied: shown(last_applied.as_ref().and_then(|manifest| written(manifest, change))),
            live: shown(change.from.as_ref()),
            owners: owners.into_iter().map(str::to_owned).collect(),
            likely_cause,
            message,
        }
    };
    let fields: Vec<_> = comparison.changes.iter().map(story).collect();
    Explanation { mends: mend::mends(case, &live, &fields), fields }
}

/// The changed field as a manifest has it.
fn written<'a>(manifest: &'a Value, change: &Change) -> Option<&'a Value> {
    match change.path.steps() {
        [Step::Field(data), Step::Field(key)] if data == "data" && manifest["stringData"].get(key).is_some() => {
            manifest["stringData"].get(key)
        }
        // An item that only live has would be mistaken for its neighbour.
        [.., Step::Item { .. }] if change.to.is_none() && change.path != change.path.keyed_part() => None,
        _ => change.path.find(manifest),
    }
}
