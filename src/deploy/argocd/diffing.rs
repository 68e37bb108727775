//! Argo CD's own diff. It ignores fields first and merges afterwards, and only one of its three strategies asks the server.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::hook_of;
use super::sync_options::{ANNOTATION, COMPARE_ANNOTATION, comma_separated};
use super::{Application, Installation};
use crate::cluster::Cluster;
use crate::deploy::{OwnDiff, Shown, Sides};
use crate::diff::ignore::{Fields, IgnoreFilter};
use crate::diff::{Change, changes};
use crate::kube::apply::{ARGO_CD, Migration, Mode, Request, merges};
use crate::kube::fieldset::Ownership;
use crate::kube::normalize::{canonicalize_as, drop_unknown_fields, stored_form, strip_server_fields};
use crate::object::secret::fold_string_data;
use crate::object::{FieldPath, LAST_APPLIED, Lookup, Object, drop_nulls};

const ASK_THE_SERVER: &str = "annotate the Application with argocd.argoproj.io/compare-options: ServerSideDiff=true";
const CLAIM_TEMPLATES: &[&str] = &["spec", "volumeClaimTemplates"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strategy {
    /// Client-side apply's merge, with the last-applied manifest.
    ThreeWay,
    /// Server-side apply's merge, worked out by Argo CD.
    Structured,
    /// A dry run of server-side apply.
    ServerSide,
}

pub struct Diffing<'a> {
    cluster: Arc<Cluster<'a>>,
    installation: Arc<Installation<'a>>,
    strategy: Strategy,
}

impl<'a> Diffing<'a> {
    pub fn new(application: &Application, installation: Arc<Installation<'a>>, cluster: Arc<Cluster<'a>>) -> Self {
        let has = |wanted| comma_separated(&*application.object, COMPARE_ANNOTATION).any(|option| option == wanted);
        let strategy = if (installation.diffs_server_side || has("ServerSideDiff=true")) && !has("ServerSideDiff=false")
        {
            Strategy::ServerSide
        } else if application.sync_options.server_side == Some(true) {
            Strategy::Structured
        } else {
            Strategy::ThreeWay
        };
        Self { cluster, installation, strategy }
    }

    fn strategy_for(&self, manifest: &Value) -> Strategy {
        let opts_in = || comma_separated(manifest, ANNOTATION).any(|option| option == "ServerSideApply=true");
        if self.strategy == Strategy::ThreeWay && opts_in() { Strategy::Structured } else { self.strategy }
    }

    /// Whether Argo CD has the kind compiled in, and so knows its defaults and how its values are spelt.
    fn is_typed(&self, manifest: &Value) -> bool {
        self.cluster.registry.is_built_in(manifest.group(), manifest.kind())
            && !["apiextensions.k8s.io", "apiregistration.k8s.io"].contains(&manifest.group())
    }

    fn dry_run<'r>(&'r self, manifest: &'r Value, sides: &'r Sides) -> Request<'r> {
        let request = self.cluster.request(manifest, Some(sides.live), &sides.policy.apply);
        let (mode, field_manager, migration) = (Mode::Server, Some(ARGO_CD), Migration::Never);
        Request { mode, field_manager, migration, drop_unknown_fields: false, ..request }
    }

    fn on_the_server(&self, sides: &Sides, filter: &IgnoreFilter) -> Option<Result<Vec<Change>, String>> {
        let mut manifest = sides.manifest.clone();
        fold_string_data(&mut manifest);
        let prediction = self.cluster.predict(&self.dry_run(&manifest, sides));
        if let Some(refusal) = prediction.rejection {
            return Some(Err(format!("the dry run of ServerSideDiff=true is refused: {}", refusal.message)));
        }
        let mut found = filter.run_for(prediction.live.as_ref()?, &prediction.predicted, sides.manifest).ok()?.visible;
        // A value that Git does not give is taken for a webhook's, and left out.
        found.retain(|change| change.to.is_none() || change.path.keyed_part().find(&manifest).is_some());
        Some(Ok(found))
    }

    fn by_itself(&self, sides: &Sides, filter: &IgnoreFilter) -> Option<Result<Vec<Change>, String>> {
        let (is_typed, registry) = (self.is_typed(sides.manifest), &self.cluster.registry);
        let (mut live, mut git) = (sides.live.clone(), sides.manifest.clone());
        self.installation.conventions.tracking.overlook_id(&mut live, &git);
        filter.strip_contested(&mut live, &mut git);
        let mut known = git.clone();
        drop_unknown_fields(&mut known, registry);
        if is_typed && known == git {
            canonicalize_as(&mut git, filter.ty.name);
            // Go writes a role's rules even where there are none.
            if let Some(rules) = sides.manifest.get("rules").filter(|rules| **rules == Value::Array(Vec::new())) {
                git["rules"] = rules.clone();
            }
        }
        let strip = |object: &mut Value| {
            fold_string_data(object);
            filter.strip_named(object).ok()
        };
        strip(&mut live).and(strip(&mut git))?;
        let last = live.annotation(LAST_APPLIED).and_then(|text| serde_json::from_str(text).ok());
        let mut last = last.filter(Value::is_object).unwrap_or_else(|| git.clone());
        strip(&mut last)?;
        for object in [&mut live, &mut git, &mut last] {
            strip_server_fields(object);
            object.remove_at(&["status"]);
        }
        let mut merged = if self.strategy_for(sides.manifest) == Strategy::Structured {
            match merges::server_side(live.clone(), &self.dry_run(&git, sides)) {
                Ok(merged) => merged,
                Err(refusal) => return Some(Err(format!("Argo CD's diff fails on it: {}", refusal.message))),
            }
        } else if is_typed {
            merges::strategic(live.clone(), &last, &git, filter.ty)?
        } else {
            let mut merged = live.clone();
            json_patch::merge(&mut merged, &merges::json_patch(&fields_of(&last, &live), &last, &git));
            merged
        };
        if !is_typed {
            [&mut live, &mut merged].into_iter().for_each(drop_nulls);
            return Some(Ok(changes(&live, &merged, filter.ty)));
        }
        let untyped = untyped_claim_template(&live, &merged).filter(|_| self.is_structured(sides));
        // A map that a rule has emptied is not the same to Argo CD as no map.
        let is_emptied =
            |it: &Change| it.from.iter().chain(&it.to).all(|side| side.as_object().is_some_and(Map::is_empty));
        let emptied =
            if !filter.rules.iter().any(|rule| rule.excuses_fields() && !matches!(rule.fields, Fields::Manager(_))) {
                None
            } else {
                changes(&live, &merged, filter.ty).into_iter().find(is_emptied)
            };
        let found = changes(&stored_form(live, registry), &stored_form(merged, registry), filter.ty);
        Some(Ok(found.into_iter().chain(untyped).chain(emptied).collect()))
    }

    fn is_structured(&self, sides: &Sides) -> bool {
        self.strategy_for(sides.manifest) == Strategy::Structured
    }

    /// Why Argo CD expects a change that no sync makes.
    fn why_shown(&self, change: &Change, sides: &Sides) -> String {
        let (path, policy) = (&change.path, sides.policy);
        let is_declared = |path: &FieldPath| {
            let mut known = sides.manifest.clone();
            drop_unknown_fields(&mut known, &self.cluster.registry);
            path.find(&known).is_some() || path.find(sides.manifest).is_none()
        };
        match (&change.from, &change.to) {
            (Some(_), None) if sides.manifest.is("", "Secret") => format!(
                "Argo CD expects {path} to be removed, but a key that came from stringData stays; use data, or Replace=true"
            ),
            (Some(_), None) if self.is_structured(sides) && path.keyed_part().find(sides.manifest).is_some() => {
                format!(
                    "the server adds {path}, and Argo CD's diff expects it to be removed; write it in Git, or {ASK_THE_SERVER}"
                )
            }
            (Some(_), None) if policy.respect_ignore_differences && !policy.rules.is_empty() => format!(
                "RespectIgnoreDifferences=true sends the live value of {path}, and Argo CD then expects it to be removed; write it in Git, or ignore it too"
            ),
            _ if policy.respect_ignore_differences && !policy.rules.is_empty() && is_declared(path) => format!(
                "RespectIgnoreDifferences=true keeps Git's {path} from being sent; drop that option or the ignore rule"
            ),
            (Some(_), None) => {
                format!(
                    "Argo CD expects {path} to be removed, but the cluster keeps it; write it in Git, or {ASK_THE_SERVER}"
                )
            }
            _ => format!(
                "the cluster does not keep {path} as Git has it; fix it in Git, or list it in ignoreDifferences"
            ),
        }
    }

    /// Why Argo CD may miss a change that a sync makes.
    fn why_missed(&self, sides: &Sides) -> &'static str {
        let is_server_side = sides.policy.apply.mode == Mode::Server;
        match self.strategy_for(sides.manifest) {
            _ if sides.policy.replace => {
                "Argo CD's diff assumes an apply, so it misses what Replace=true removes; that is removed only when a \
                 sync starts for another reason, and would stay without that option"
            }
            _ if self.installation.conventions.tracking.has_other_id(sides.live, sides.manifest) => {
                "Argo CD ignores a different tracking id on an object that has the tracking label; sync once by hand"
            }
            Strategy::ServerSide if is_server_side => {
                "Argo CD's server-side diff leaves out a field that falls back to its default, or that client-side \
                 apply wrote; sync by hand, or set ServerSideDiff=false"
            }
            Strategy::ServerSide => {
                "a server-side diff misses what client-side apply removes; add ServerSideApply=true, or set ServerSideDiff=false"
            }
            Strategy::Structured if is_server_side => {
                "Argo CD's diff misses the removal of a field that client-side apply wrote, until a sync has taken \
                 those fields over; sync once by hand"
            }
            Strategy::Structured => {
                "Argo CD's diff assumes server-side apply, but ServerSideApply=false applies this resource \
                 client-side, so the diff misses removals; set ServerSideApply=true on the other resources instead of \
                 on the Application"
            }
            Strategy::ThreeWay => {
                "Argo CD's diff looks only at the fields of the last-applied manifest, and an ignore rule may hide even \
                 that; narrow the rule, or use ServerSideApply=true with ServerSideDiff=true"
            }
        }
    }
}

impl OwnDiff for Diffing<'_> {
    fn may_mislead(&self, sides: &Sides) -> bool {
        let Sides { manifest, live, .. } = *sides;
        match self.strategy_for(manifest) {
            Strategy::ServerSide => true,
            Strategy::Structured if self.is_typed(manifest) => manifest.at(CLAIM_TEMPLATES).is_some(),
            _ if self.is_typed(manifest) => false,
            _ if manifest.at(&["metadata", "labels"]).is_some() && live.at(&["metadata", "labels"]).is_none() => true,
            strategy => (manifest.entries(&[]).filter(|(key, _)| !["metadata", "status"].contains(&key.as_str())))
                .any(|(key, wanted)| !is_stored(wanted, &live[key], strategy == Strategy::Structured)),
        }
    }

    fn compare(&self, sides: &Sides) -> Option<Shown> {
        let Sides { manifest, live, policy, limits } = *sides;
        if manifest.api_version() != live.api_version() || (policy.compares_status && manifest.get("status").is_some())
        {
            return None;
        }
        let (ownership, strategy) = (Ownership::of(live), self.strategy_for(manifest));
        let filter = IgnoreFilter {
            rules: &policy.rules,
            ty: self.cluster.type_of(manifest),
            ownership: Some(&ownership),
            limits,
        };
        let compare = if strategy == Strategy::ServerSide { Self::on_the_server } else { Self::by_itself };
        Some(match compare(self, sides, &filter)?.as_deref() {
            Err(why) => Shown::Fails(why.clone()),
            Ok(_) if hook_of(live).is_some() => {
                Shown::Unlisted("Argo CD gives no status to an object while the live one is a hook; sync once by hand")
            }
            Ok([first, ..]) => Shown::OutOfSync(self.why_shown(first, sides)),
            // What such a merge removes depends on who owns it.
            Ok([]) if strategy != Strategy::ThreeWay && ownership.is_empty() => return None,
            Ok([]) => Shown::Synced(self.why_missed(sides)),
        })
    }

    fn undone_later(&self, Sides { manifest, policy, .. }: &Sides) -> Option<&'static str> {
        let is_aggregated =
            manifest.is("rbac.authorization.k8s.io", "ClusterRole") && manifest.at(&["aggregationRule"]).is_some();
        (is_aggregated && manifest.at(&["rules"]).is_some() && policy.rules.is_empty()).then_some(
            "a controller fills in the rules of an aggregated role; leave rules out of Git, or set \
             ignoreAggregatedRoles in resource.compareoptions",
        )
    }
}

/// Whether `live` has all that `wanted` has. With `whole_lists`, the items of a list must have nothing more.
fn is_stored(wanted: &Value, live: &Value, whole_lists: bool) -> bool {
    match (wanted, live) {
        (Value::Object(wanted), Value::Object(_)) => {
            wanted.iter().all(|(key, value)| is_stored(value, &live[key], whole_lists))
        }
        (Value::Array(wanted), Value::Array(live)) if !whole_lists => {
            wanted.len() == live.len() && wanted.iter().zip(live).all(|(wanted, live)| is_stored(wanted, live, false))
        }
        _ => wanted == live,
    }
}

/// `live` with only the fields that `last` has. List items go by their place, and extra ones stay whole.
fn fields_of(last: &Value, live: &Value) -> Value {
    match (last, live) {
        (Value::Object(last), Value::Object(live)) => {
            let shared = live.iter().filter_map(|(key, value)| Some((key.clone(), fields_of(last.get(key)?, value))));
            Value::Object(shared.collect())
        }
        (Value::Array(_), Value::Array(items)) => {
            items.iter().enumerate().map(|(place, item)| fields_of(&last[place], item)).collect()
        }
        _ => live.clone(),
    }
}

/// The server writes `apiVersion` and `kind` into each claim template, which are no defaults that Argo CD knows.
fn untyped_claim_template(live: &Value, merged: &Value) -> Option<Change> {
    let mut templates = live.items(CLAIM_TEMPLATES).iter().zip(merged.items(CLAIM_TEMPLATES)).enumerate();
    templates.find_map(|(place, (live, merged))| {
        let field = ["apiVersion", "kind"]
            .into_iter()
            .find(|field| live.get(field).is_some() && merged.get(field).is_none())?;
        let path = FieldPath::of(CLAIM_TEMPLATES).index(place).field(field);
        Some(Change { path, from: live.get(field).cloned(), to: None, reordered: false })
    })
}
