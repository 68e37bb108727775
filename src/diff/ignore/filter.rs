//! Sorts the differences between two objects into those that count and those that an ignore rule hides.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::respect::carry_over;
use super::{Fields, Removal, Rule, restore_from_live};
use crate::diff::{self, Change};
use crate::kube::apply::Unmanaged;
use crate::kube::fieldset::Ownership;
use crate::kube::normalize::canonicalize_as;
use crate::kube::schema::{ListType, Type};
use crate::object::{FieldPath, Limits, Result, Step};

/// The rules of one resource, and what they need in order to act.
pub struct IgnoreFilter<'a> {
    pub rules: &'a [Arc<Rule>],
    pub ty: &'a Type,
    pub ownership: Option<&'a Ownership<'a>>,
    pub limits: &'a Limits,
}

pub struct Filtered<'a> {
    pub visible: Vec<Change>,
    pub hidden: Vec<(Change, &'a Rule)>,
    /// The two objects without the ignored fields.
    pub old: Value,
    pub new: Value,
    /// For each rule that excuses fields: the differing fields of its manager, and what it took out of the old object.
    excused: Vec<(&'a Rule, Vec<FieldPath>, Vec<Removal>)>,
    /// Visible changes where a rule took a field from one object and left it in the other.
    one_sided: FxHashSet<Identity>,
}

impl<'a> IgnoreFilter<'a> {
    pub fn run(&self, old: &Value, new: &Value) -> Result<Filtered<'a>> {
        self.run_for(old, new, new)
    }

    /// `new` is what comes of applying `manifest` to `old`. A trusted manager excuses only values that Git gives too.
    pub fn run_for(&self, old: &Value, new: &Value, manifest: &Value) -> Result<Filtered<'a>> {
        let visible = diff::changes(old, new, self.ty);
        let (hidden, excused, one_sided) = Default::default();
        let mut filtered = Filtered { visible, hidden, old: old.clone(), new: new.clone(), excused, one_sided };
        self.rules.iter().try_for_each(|rule| self.apply(rule, &mut filtered, manifest))?;
        Ok(filtered)
    }

    /// `manifest` as `RespectIgnoreDifferences` sends it. Only a built-in kind has a type with merge keys.
    pub fn respecting(&self, live: &Value, manifest: &Value) -> Result<Value> {
        let (mut stripped, mut sent) = (live.clone(), manifest.clone());
        self.strip_contested(&mut stripped, &mut sent);
        for rule in self.rules.iter().filter(|rule| rule.excuses_fields()) {
            rule.strip(&mut stripped, &[], self.limits)?;
            rule.strip(&mut sent, &[], self.limits)?;
        }
        carry_over(&mut sent, &stripped, live, self.ty, None);
        Ok(sent)
    }

    /// Takes out of both objects the values in which a trusted manager contradicts Git.
    pub fn strip_contested(&self, live: &mut Value, manifest: &mut Value) {
        for rule in self.rules.iter().filter(|rule| matches!(rule.fields, Fields::Manager(_))) {
            let contested = self.contested(rule, &diff::changes(live, manifest, self.ty), live, manifest);
            Removal::take_all(live, &contested);
            Removal::take_all(manifest, &contested);
        }
    }

    /// Takes out of `object` the fields that the rules name, and respells those of a known type.
    pub fn strip_named(&self, object: &mut Value) -> Result<()> {
        for rule in self.rules {
            rule.strip(object, &[], self.limits)?;
            if let Fields::KnownType { field, type_name } = &rule.fields {
                self.canonicalize(object, field, type_name);
            }
        }
        Ok(())
    }

    fn contested(&self, rule: &Rule, changes: &[Change], live: &Value, manifest: &Value) -> Vec<FieldPath> {
        let changes = if matches!(rule.fields, Fields::Manager(_)) { changes } else { &[] };
        let wholes = changes.iter().filter(|it| !it.reordered).map(|it| owned_whole(&it.path, self.ty));
        let shared: Vec<_> = wholes.filter(|path| path.find(live).and(path.find(manifest)).is_some()).collect();
        self.owned_by_manager(rule, shared.iter())
    }

    /// Takes out the hand edits in `live` that a rule ignores, and returns them.
    pub fn filter_hand_edits(&self, live: &Value, edits: &mut Vec<Unmanaged>) -> Result<Vec<Unmanaged>> {
        if edits.is_empty() || self.rules.is_empty() {
            return Ok(Vec::new());
        }
        let mut stripped = live.clone();
        for rule in self.rules.iter().filter(|rule| rule.excuses_fields()) {
            let owned = self.owned_by_manager(rule, edits.iter().map(|edit| &edit.path));
            rule.strip(&mut stripped, &owned, self.limits)?;
        }
        Ok(edits.extract_if(.., |edit| edit.path.find(&stripped).is_none()).collect())
    }

    fn apply(&self, rule: &'a Rule, filtered: &mut Filtered<'a>, manifest: &Value) -> Result<()> {
        let owned = self.contested(rule, &filtered.visible, &filtered.old, manifest);
        let from_old = rule.strip(&mut filtered.old, &owned, self.limits)?;
        let mut acted = !rule.strip(&mut filtered.new, &owned, self.limits)?.is_empty() || !from_old.is_empty();
        if let Fields::KnownType { field, type_name } = &rule.fields {
            self.canonicalize(&mut filtered.old, field, type_name);
            self.canonicalize(&mut filtered.new, field, type_name);
            acted = true;
        }
        if acted && !filtered.visible.is_empty() {
            let remaining = diff::changes(&filtered.old, &filtered.new, self.ty);
            let uncovered = filtered.find_one_sided(&remaining);
            filtered.hide_all_but(&remaining, rule);
            // These differ only since the rule acted. They are shown where nothing truer accounts for the verdict.
            if filtered.visible.is_empty() {
                filtered.visible = uncovered;
            }
        }
        if rule.excuses_fields() {
            filtered.excused.push((rule, owned, from_old));
        }
        Ok(())
    }

    fn owned_by_manager<'p>(&self, rule: &Rule, paths: impl Iterator<Item = &'p FieldPath>) -> Vec<FieldPath> {
        let (Fields::Manager(manager), Some(ownership)) = (&rule.fields, self.ownership) else { return Vec::new() };
        let paths = paths.map(FieldPath::keyed_part);
        let mut owned: Vec<_> = paths.filter(|path| ownership.managers(path).contains(&manager.as_str())).collect();
        owned.dedup();
        owned
    }

    /// A list on the way to the field stands for each of its items.
    fn canonicalize(&self, value: &mut Value, field: &[String], type_name: &str) {
        match (value, field.split_first()) {
            (Value::Array(items), _) => items.iter_mut().for_each(|item| self.canonicalize(item, field, type_name)),
            (value, None) => drop(canonicalize_as(value, type_name)),
            (value, Some((key, rest))) => {
                value.get_mut(key).into_iter().for_each(|child| self.canonicalize(child, rest, type_name));
            }
        }
    }
}

impl<'a> Filtered<'a> {
    pub fn shares_a_change_with(&self, others: &[Change]) -> bool {
        let others: FxHashSet<_> = others.iter().map(Identity::of).collect();
        self.visible.iter().any(|change| others.contains(&Identity::of(change)))
    }

    /// Returns those of `remaining` that the whole objects do not have, and keeps in view the changes behind them.
    ///
    /// `select(.value == "auto")` takes an item from live and not from Git, where its value is another. The item then
    /// looks added, and what really differs is its value.
    fn find_one_sided(&mut self, remaining: &[Change]) -> Vec<Change> {
        let sides = |change: &Change| (change.from.is_some(), change.to.is_some());
        let earlier: FxHashMap<_, _> =
            self.visible.iter().map(|change| (Identity::of(change), sides(change))).collect();
        // A map that the rule emptied on one side is no difference from its absence on the other.
        let is_new =
            |change: &&Change| earlier.get(&Identity::of(change)) != Some(&sides(change)) && !is_hollow(change);
        let uncovered: Vec<_> = remaining.iter().filter(is_new).cloned().collect();
        let fields: FxHashSet<_> = uncovered.iter().map(|change| Identity::of(change).field).collect();
        let is_behind = |change: &&Change| {
            let mut above = FieldPath::default();
            change.path.steps().iter().any(|step| {
                above.push(step.clone());
                fields.contains(&above.to_string())
            })
        };
        let behind = self.visible.iter().filter(|_| !fields.is_empty()).filter(is_behind);
        self.one_sided = behind.map(Identity::of).collect();
        uncovered
    }

    /// Credits `rule` with hiding every visible change that is neither among `remaining` nor one-sided.
    pub fn hide_all_but(&mut self, remaining: &[Change], rule: &'a Rule) {
        let remaining: FxHashSet<_> = remaining.iter().map(Identity::of).collect();
        let gone = self.visible.extract_if(.., |change| {
            let identity = Identity::of(change);
            !remaining.contains(&identity) && !self.one_sided.contains(&identity)
        });
        self.hidden.extend(gone.map(|change| (change, rule)));
    }

    /// `manifest` with the old object's values in every ignored field, and the first rule that bears on either.
    /// `None` where no rule does.
    pub fn restore_ignored(&mut self, manifest: &Value, limits: &Limits) -> Result<Option<(Value, &'a Rule)>> {
        let (mut excused, mut removals) = (manifest.clone(), Vec::new());
        let mut first = self.hidden.iter().map(|(_, rule)| *rule).find(|rule| rule.excuses_fields());
        for (rule, owned, from_old) in std::mem::take(&mut self.excused) {
            if !rule.strip(&mut excused, &owned, limits)?.is_empty() {
                first.get_or_insert(rule);
            }
            removals.extend(from_old);
        }
        Ok(first.map(|rule| {
            restore_from_live(&mut excused, self.old.clone(), removals);
            (excused, rule)
        }))
    }
}

/// `path` down to the first value that a manager can only own whole, such as a list with no keys.
fn owned_whole(path: &FieldPath, mut ty: &Type) -> FieldPath {
    let is_divisible = |step: &&Step| {
        let is_whole = ty.atomic || ty.list().is_some_and(|list| list.list_type == ListType::Atomic);
        ty = if let Step::Field(name) = step { ty.child(name) } else { ty.item() }.unwrap_or(Type::any());
        !is_whole
    };
    path.keyed_part().steps().iter().take_while(is_divisible).cloned().collect()
}

/// What makes a change the same one after a rule has removed list items around it.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    field: String,
    /// Below a list without keys, indexes shift and only the values tell.
    values: Option<(Option<Value>, Option<Value>)>,
}

impl Identity {
    fn of(change: &Change) -> Self {
        let keyed = change.path.keyed_part();
        let values = (keyed != change.path).then(|| (change.from.clone(), change.to.clone()));
        Self { field: keyed.to_string(), values }
    }
}

fn is_hollow(change: &Change) -> bool {
    fn holds_nothing(value: &Value) -> bool {
        match value {
            Value::Object(map) => map.values().all(holds_nothing),
            Value::Array(items) => items.iter().all(holds_nothing),
            _ => false,
        }
    }
    change.from.iter().chain(&change.to).all(holds_nothing)
}
