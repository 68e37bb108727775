//! How a deployer treats one unit on one cluster.

use jiff::Timestamp;
use serde_json::Value;

use super::{OwnDiff, Pair, WritePolicy};
use crate::diff::ignore::Rule;
use crate::health::Kstatus;
use crate::kube::apply::Ineffective;
use crate::object::{Action, Error, FieldPath, Limits, ResourceId, Result, Warning};
use crate::report::{AppCondition, Reported};
use crate::source::Document;

/// The defaults are those of a deployer that adds nothing to its manifests and keeps track of nothing.
pub trait UnitPolicy: Send + Sync {
    /// Why the deployer could not use the unit's definition.
    fn fault(&self) -> Option<&Error> {
        None
    }

    /// Why the deployer would neither compare nor sync the unit, although it can read the definition.
    fn objection(&self) -> Option<&AppCondition> {
        None
    }

    /// What holds back a sync that starts at `now`.
    fn gatekeeping(&self, _now: Timestamp) -> Option<Gatekeeping> {
        None
    }

    /// The comparison by which the deployer gives its own status, if it has one.
    fn own_diff(&self) -> Option<&dyn OwnDiff> {
        None
    }

    /// Whether a manifest that names no namespace, where its unit does not either, goes to the default one.
    fn has_default_namespace(&self) -> bool {
        true
    }

    /// Whether the deployer may look at the live object. One that it does not see is neither compared nor pruned.
    fn sees(&self, _id: &ResourceId) -> bool {
        true
    }

    /// Whether `live` is one to prune although `git` has its name.
    fn leaves_behind(&self, _git: &Document, _live: &Document) -> bool {
        false
    }

    /// What the deployer sends of `manifest`, and then removes from the cluster again.
    fn removed_again(&self, _manifest: &Value) -> Vec<Ineffective> {
        Vec::new()
    }

    /// What `manifest` means by values that the deployer never sends.
    fn unsent(&self, _manifest: &Value, _policy: &WritePolicy) -> Vec<Ineffective> {
        Vec::new()
    }

    /// What the deployer itself last said of the unit.
    fn reported(&self) -> Option<Reported> {
        None
    }

    /// Why the unit is OutOfSync whatever its resources are.
    fn own_difference(&self) -> Option<&'static str> {
        None
    }

    /// Says so if the deployer neither applies nor prunes the resource.
    fn exclusion(&self, _id: &ResourceId) -> Option<Warning> {
        None
    }

    /// The live objects that are the unit's, and that Git lacks.
    fn prunes(&self, _is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        Ok(Vec::new())
    }

    /// The unit's name in the tracking metadata of its objects.
    fn tracking_name(&self) -> Option<&str> {
        None
    }

    /// The tracking name of the unit that `live` belongs to, which may be another.
    fn owner_of<'d>(&self, _live: &'d Document) -> Option<&'d str> {
        None
    }

    /// Whether the field is the one by which the deployer adopts an object.
    fn is_tracking_field(&self, _path: &FieldPath) -> bool {
        false
    }

    /// One of `git` and `live` is always there.
    fn write_policy(&self, _id: &ResourceId, _git: Option<&Document>, _live: Option<&Document>) -> WritePolicy {
        WritePolicy::default()
    }

    /// Adds what the deployer adds to a manifest. Returns the rules that only the objects' contents call for.
    fn prepare(&self, _id: &ResourceId, _manifest: &mut Value, _live: Option<&Value>) -> Vec<Rule> {
        Vec::new()
    }

    /// Whether the manifests are written one by one as they were given, and not by wave and kind.
    fn writes_in_given_order(&self) -> bool {
        false
    }

    /// What the deployer writes before the first wave, with no manifest for it.
    fn implicit_write(&self, _pairs: &[Pair]) -> Option<ImplicitWrite> {
        None
    }

    /// What a manifest says about its place in the sync, and the deployer cannot read.
    fn order_warnings(&self, _pair: &Pair) -> Vec<Warning> {
        Vec::new()
    }

    /// The unit's own ignore rules that cannot work for `pairs`.
    fn rule_warnings(&self, _pairs: &[Pair]) -> Vec<Warning> {
        Vec::new()
    }

    /// The objects whose health a sync waits for by name. They need not be the unit's own.
    fn awaited(&self) -> Vec<(ResourceId, Kstatus)> {
        Vec::new()
    }

    /// Whether one missing resource makes the unit Missing.
    fn counts_missing(&self) -> bool {
        false
    }

    /// A rule for the unit's definition that ignores `paths`. `None` where there is no such place for rules.
    fn suggest_ignore_rule(
        &self,
        _id: &ResourceId,
        _paths: &[FieldPath],
        _limits: &Limits,
    ) -> Option<IgnoreSuggestion> {
        None
    }
}

/// Takes manifests just as they are written.
pub struct Verbatim;

impl UnitPolicy for Verbatim {}

/// Each with its reason.
pub enum Gatekeeping {
    Blocks(String),
    /// Nothing is synced until a person acts.
    Waits(String),
    /// Automated syncs wait, and one that a person starts goes ahead.
    OnlyByHand(String),
}

pub struct ImplicitWrite {
    pub id: ResourceId,
    /// `Create`, an `Update` of metadata, or `None`.
    pub action: Action,
    /// The setting that asks for it.
    pub cause: &'static str,
    /// What the server would store, as JSON. `None` where nothing changes.
    pub stored: Option<String>,
}

pub struct IgnoreSuggestion {
    /// Where it goes.
    pub message: String,
    pub text: String,
    /// What reading that very text gives.
    pub rules: Vec<Rule>,
    pub respect_ignore_differences: bool,
}
