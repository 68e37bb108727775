//! The step that says why a resource is OutOfSync, and what would fix it.

mod cause;
mod fix;
mod written;

use std::str::FromStr;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde_json::Value;

use self::cause::Outlook;
use self::written::Written;
use super::triage::Graph;
use crate::deploy::{Pair, PairedUnit};
use crate::health::Status;
use crate::kube::fieldset::Ownership;
use crate::object::{Action, Error, LAST_APPLIED, Limits, Object, ResourceId, Result, SyncStatus, words};
use crate::report::{Change, Contents, Explanation, FieldExplanation, Link, Masking, Problem, Reportable};
use crate::sync::{Assessment, Judged, JudgedUnit, Write, judge_write, worst};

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
    fn takes(&self, unit: &PairedUnit, pair: &Pair) -> bool {
        let is_plural = || {
            let versions = unit.cluster.registry.versions(&pair.id.group, &pair.id.kind);
            versions.iter().any(|schema| schema.plural == self.kind)
        };
        let is_resource = pair.id.name == self.name
            && self.namespace.as_ref().is_none_or(|namespace| *namespace == pair.id.namespace)
            && (pair.id.kind.eq_ignore_ascii_case(&self.kind)
                || pair.id.group_kind().kubectl_name() == self.kind
                || is_plural());
        is_resource || (self.kind == "application" && unit.unit.name() == Some(&self.name))
    }

    /// For what is not among the resources, such as a Stage, a Pod or a hook that Argo CD named.
    fn names(&self, id: &ResourceId) -> bool {
        id.name == self.name
            && self.namespace.as_ref().is_none_or(|namespace| *namespace == id.namespace)
            && [Some(self.kind.as_str()), self.kind.strip_suffix('s')].contains(&Some(&id.kind.to_lowercase()))
    }

    fn not_found(&self, resources: &[&ResourceId]) -> Error {
        let names: Vec<_> = resources.iter().map(|id| format!("{}/{}", id.kind, id.name)).collect();
        let wanted = format!("{}/{}", self.kind, self.name);
        Error::new(format!("Git has no {wanted}{}", words::did_you_mean(&wanted, names.iter().map(String::as_str))))
    }
}

/// Drops the resources that `selection` does not name. What `rest` says of the whole is then about those that stay.
/// Returns the problems that concern them.
pub fn narrow(
    assessment: &mut Assessment,
    selection: &Selection,
    causes: &Graph,
    rest: &mut Contents,
) -> Result<Vec<Problem>> {
    let all: Vec<_> = assessment.resources().map(|resource| &resource.pair.id).collect();
    for JudgedUnit { paired, resources, .. } in &mut assessment.units {
        resources.retain(|resource| selection.takes(paired, resource.pair));
    }
    if assessment.resources().next().is_none() && !causes.has(|link| selection.names(&link.id)) {
        return Err(selection.not_found(&all));
    }
    let health = assessment.resources().filter_map(Judged::counted_health).max().unwrap_or(Status::Healthy);
    let selected: FxHashSet<_> = assessment.resources().map(|resource| &resource.pair.id).collect();
    // A resource that waits for a sync is held up by whatever holds up that sync.
    let waits = |unit: &&JudgedUnit| unit.resources.iter().any(|it| it.comparison.sync == Some(SyncStatus::OutOfSync));
    let definitions = assessment.units.iter().filter(waits).filter_map(|unit| unit.paired.unit.definition.as_ref());
    let waiting: FxHashSet<_> = definitions.map(|definition| &definition.id).collect();
    let is_concerned = |link: &Link| {
        selection.names(&link.id) || selected.contains(&link.id) || (link.is_unsynced && waiting.contains(&link.id))
    };
    (rest.sync, rest.health, rest.is_narrowed) = (Some(worst(assessment.resources())), Some(health), true);
    Ok(causes.problems(is_concerned))
}

pub fn add_explanations(assessment: &mut Assessment, limits: &Limits) -> Result<()> {
    assessment.units.par_iter_mut().try_for_each(|JudgedUnit { paired, resources, .. }| {
        let obstacle = paired.policy.reported().and_then(|reported| reported.obstacle());
        resources.par_iter_mut().try_for_each(|Judged { pair, comparison, explanation, .. }| {
            if let Some(git) = pair.git.filter(|_| comparison.action == Action::Update) {
                let found = explain(&Write::new(paired, pair, git, limits)?, obstacle);
                // Whoever reads an explanation is about to paste from it, so it never holds a Secret's values.
                *explanation = Some(Reportable::new(found, &pair.id, Masking::MaskSecrets));
            }
            Ok(())
        })
    })
}

/// `obstacle` is why the unit's syncs do not get through.
fn explain(write: &Write, obstacle: Option<&str>) -> Explanation {
    let draft = judge_write(write);
    let (Some(dumped), Some(live)) =
        (&write.live, draft.differences.objects.as_ref().and_then(|objects| objects.live.as_ref()))
    else {
        return Explanation::default();
    };
    let last_applied: Option<Value> = dumped.annotation(LAST_APPLIED).and_then(|text| serde_json::from_str(text).ok());
    let ownership = Ownership::of(dumped);
    let outlook = Outlook::of(write, &draft, &ownership, obstacle);
    let [in_git, as_last_applied] = [Some(&write.manifest), last_applied.as_ref()]
        .map(|manifest| manifest.map(|manifest| Written::new(manifest, live, &write.cluster().registry)));
    let story = |change: &Change| {
        let owners = ownership.managers(&change.path.keyed_part());
        let (likely_cause, message) = cause::likely(write, change, &ownership, &outlook);
        FieldExplanation {
            path: change.path.clone(),
            git: in_git.as_ref().and_then(|manifest| manifest.value(change)).cloned(),
            last_applied: as_last_applied.as_ref().and_then(|manifest| manifest.value(change)).cloned(),
            live: change.from.clone(),
            owners: owners.into_iter().map(str::to_owned).collect(),
            likely_cause,
            message,
        }
    };
    let fields: Vec<_> = draft.differences.changes.iter().map(story).collect();
    Explanation { fixes: fix::fixes(write, live, &fields), fields }
}
