//! Matches the Applications of two revisions, for `compare`.

use std::collections::{BTreeMap, BTreeSet};

use super::ApplicationReport;
use crate::argocd::Application;
use crate::load::{Desired, Revisions, Target};
use crate::object::{ARGO_GROUP, Lookup, Object};
use crate::source::Document;

/// One Application, or the manifests that have none, before and after.
pub struct Group<'a> {
    /// The newer of the two.
    pub application: Option<&'a Application>,
    parent: Option<&'a Application>,
    /// The older first. Both are empty if either is not known.
    pub sides: [Side<'a>; 2],
    pub unknown: Option<String>,
}

#[derive(Default)]
pub struct Side<'a> {
    pub documents: Vec<Document>,
    /// For manifests that name none.
    pub namespace: Option<&'a str>,
}

/// In the order of their names.
pub fn groups(revisions: &Revisions) -> Vec<Group<'_>> {
    let both = [&revisions.base, &revisions.head];
    let mut matched: BTreeMap<_, [Option<&Target>; 2]> = BTreeMap::new();
    for (side, desired) in both.into_iter().enumerate() {
        for target in &desired.targets {
            let key = target.application.as_ref().map(|app| (&app.name, &app.namespace, is_failed_set(target)));
            matched.entry(key).or_default()[side] = Some(target);
        }
    }
    let facts = both.map(Facts::of);
    matched.into_values().filter_map(|targets| group(targets, both, &facts)).collect()
}

/// What one revision says about Applications other than each target's own.
struct Facts<'a> {
    /// The names of the Applications that are among some target's manifests.
    rendered: BTreeSet<&'a str>,
    failed: BTreeSet<&'a str>,
    failed_set: Option<&'a str>,
}

impl<'a> Facts<'a> {
    fn of(desired: &'a Desired) -> Self {
        let manifests = desired.targets.iter().flat_map(|target| target.manifests.iter().flatten());
        let failures = || desired.targets.iter().filter(|target| target.manifests.is_err());
        let name = |target: &'a Target| Some(target.application.as_ref()?.name.as_str());
        Self {
            rendered: manifests.filter(|manifest| manifest.is(ARGO_GROUP, "Application")).map(Object::name).collect(),
            failed: failures().filter_map(name).collect(),
            failed_set: failures().filter(|target| is_failed_set(target)).find_map(name),
        }
    }

    /// The failure here that may be all that hides an Application which the other revision has below `ancestors`.
    fn may_hide(&self, mut ancestors: impl Iterator<Item = &'a Application>) -> Option<&'a str> {
        ancestors.find_map(|ancestor| self.failed.get(ancestor.name.as_str()).copied()).or(self.failed_set)
    }
}

fn is_failed_set(target: &Target) -> bool {
    target.application.as_ref().is_some_and(|application| application.object.kind() != "Application")
}

fn group<'a>(targets: [Option<&'a Target>; 2], both: [&'a Desired; 2], facts: &[Facts<'a>; 2]) -> Option<Group<'a>> {
    let (newest, target) = [1, 0].into_iter().find_map(|side| Some((side, targets[side]?)))?;
    let ancestors = || {
        let places = std::iter::successors(target.parent, |place| both[newest].targets[*place].parent);
        places.filter_map(|place| both[newest].targets[place].application.as_ref())
    };
    let why_unknown = |side: usize| {
        let when = if side == 0 { "before the change: " } else { "" };
        match targets[side] {
            Some(target) => target.manifests.as_ref().err().map(|error| format!("{when}{error}")),
            None => facts[side].may_hide(ancestors()).map(|name| format!("{when}{name} failed, and may define it")),
        }
    };
    let unknown = why_unknown(1).or_else(|| why_unknown(0));
    // An Application's own definition is compared with its resources, unless its parent's resources show it.
    let shows_definition = target.application.as_ref().is_some_and(|application| {
        (0..2).any(|side| targets[side].is_some() && !facts[side].rendered.contains(application.name.as_str()))
    });
    let sides = targets.map(|target| target.filter(|_| unknown.is_none()).map(|target| side(target, shows_definition)));
    Some(Group {
        application: target.application.as_ref(),
        parent: ancestors().next(),
        sides: sides.map(Option::unwrap_or_default),
        unknown,
    })
}

fn side(target: &Target, shows_definition: bool) -> Side<'_> {
    let application = target.application.as_ref();
    let definition = application.filter(|_| shows_definition).map(|application| {
        let mut object = application.object.clone();
        if let Some(metadata) = object.at_mut(&["metadata"]) {
            metadata["namespace"] = application.namespace_or_usual().into();
        }
        Document::from_value(object, application.origin.clone())
    });
    Side {
        documents: definition.into_iter().chain(target.manifests.iter().flatten().cloned()).collect(),
        namespace: application
            .map(|application| application.destination.namespace.as_str())
            .filter(|name| !name.is_empty()),
    }
}

impl Group<'_> {
    /// Its entry in the report, with no verdict yet.
    pub fn describe(&self) -> Option<ApplicationReport> {
        let application = self.application?;
        Some(ApplicationReport {
            namespace: application.namespace_or_usual().to_owned(),
            name: application.name.clone(),
            cluster: application.destination.to_string(),
            source: Some(application.origin.clone()),
            parent: self.parent.map(|parent| parent.name.clone()),
            message: self.unknown.clone(),
            ..ApplicationReport::default()
        })
    }
}
