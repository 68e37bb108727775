//! Objects that deploy others, and that the search for units does not follow: those of another deployer than the one
//! that rendered them, and ResourceSets.

use rustc_hash::FxHashSet;

use super::{Deployer, Desired, flux};
use crate::object::words::some_of;
use crate::object::{Code, Object, Warning};
use crate::source::Document;

pub fn unfollowed(desired: &Desired) -> Vec<Warning> {
    let rendered = || desired.units.iter().flat_map(|unit| unit.known_manifests().iter().map(move |it| (unit, it)));
    let defined =
        desired.units.iter().filter_map(|unit| unit.definition.as_ref()).map(|it| (&*it.id.kind, &*it.id.name));
    let known: FxHashSet<_> = desired.beside.iter().map(|it| (it.kind(), it.name())).chain(defined).collect();
    let foreign = rendered().filter(|(unit, it)| {
        let is_foreign = unit.definition.is_some() && Deployer::defined_by(it).is_some_and(|own| own != unit.deployer);
        is_foreign && !known.contains(&(it.kind(), it.name()))
    });
    let foreign = warn_of(foreign.map(|(_, it)| it), Code::NotFollowed, |names| {
        format!("what {names} deploys is not rendered, since another deployer brings it; add its file to --app")
    });
    let sets = rendered().filter(|(unit, _)| unit.definition.is_some()).map(|(_, it)| it).chain(&desired.undeployed);
    let sets = warn_of(sets.filter(|it| flux::is_resource_set(it)), Code::NotFollowed, |names| {
        format!("what the Flux Operator makes of {names} is not rendered, and so not judged")
    });
    foreign.into_iter().chain(sets).collect()
}

/// One warning for `all`, at the first of them. `say` is given their names.
pub fn warn_of<'a>(all: impl Iterator<Item = &'a Document>, code: Code, say: fn(&str) -> String) -> Option<Warning> {
    let all: Vec<_> = all.collect();
    let names: Vec<_> = all.iter().map(|document| document.id().to_string()).collect();
    all.first().map(|first| code.warn(say(&some_of(&names))).at(first.origin()))
}
