//! `dependsOn`: what a unit waits for, and why that may never be ready.

use std::collections::{BTreeMap, VecDeque};

use super::catalog::Clusters;
use super::manifest::{Key, Manifest};
use super::ready_condition;
use super::ready_expr::{Operand, Readiness, readiness};
use super::walk::Walk;
use crate::cluster::Presence;
use crate::deploy::Dependencies;
use crate::object::{Code, Limits, Lookup, Result, Warning};

pub struct Graph<'a> {
    walk: &'a Walk,
    clusters: &'a Clusters<'a>,
    edges: BTreeMap<&'a Key, Vec<Key>>,
    is_whole: bool,
    limits: &'a Limits,
}

impl<'a> Graph<'a> {
    pub fn new(walk: &'a Walk, clusters: &'a Clusters<'a>, limits: &'a Limits) -> Self {
        // An expression may hold of a unit that was never applied, so it closes no circle.
        let awaited = |manifest| needs(manifest).filter(|(_, test)| test.is_empty()).map(|(key, _)| key).collect();
        let edges = walk.nodes.iter().map(|(key, node)| (key, awaited(&node.manifest))).collect();
        Self { walk, clusters, edges, is_whole: walk.is_whole(), limits }
    }

    pub fn of(&self, manifest: &Manifest, warnings: &mut Vec<Warning>) -> Result<Dependencies> {
        let (id, on) = (&manifest.key.id, needs(manifest).map(|(key, _)| key.id).collect());
        let mut dependencies = Dependencies { on, ..Dependencies::default() };
        let mut warn = |code: Code, message: &str| warnings.push(code.warn(message).at(manifest.document.origin()));
        if let Some(circle) = self.circle(&manifest.key) {
            let message = format!("{id} depends on itself, so it is never applied: {}", circle.join(" -> "));
            warn(Code::DependencyCycle, &message);
            dependencies.obstacle = Some(message);
        }
        for (need, test) in needs(manifest) {
            let (lacks, is_in_git) = (format!("{id} depends on {}, which", need.id), self.walk.defined.contains(&need));
            let presence = self.clusters.lookup(&need);
            let obstacle = match presence {
                _ if !test.is_empty() && (is_in_git || matches!(presence, Presence::Present(_))) => {
                    let subject = format!("the readyExpr by which {id} depends on {}", need.id);
                    match self.readiness(test, manifest, &need)? {
                        Readiness::Always => dependencies.satisfied.push(need.id),
                        Readiness::Now => {}
                        Readiness::Unknown(why) => dependencies.unknown = Some(format!("{subject} {why}")),
                        Readiness::Never(how) => {
                            let message = format!("{subject} {how}, so it is not applied");
                            warn(Code::DependencyNotReady, &message);
                            dependencies.obstacle.get_or_insert(message);
                        }
                    }
                    None
                }
                _ if is_in_git => None,
                Presence::Present(live) => {
                    let is_ready = ready_condition(&live.parse()?).is_some_and(|ready| ready["status"] == "True");
                    (!is_ready).then(|| format!("{lacks} is not ready"))
                }
                _ if !self.is_whole => None,
                Presence::Absent => {
                    let message = format!("{lacks} is neither in Git nor live, so it is never applied");
                    warn(Code::DependencyMissing, &message);
                    Some(message)
                }
                Presence::NotCovered => {
                    warn(
                        Code::DependencyMissing,
                        &format!("{lacks} is not in Git; unless it is live, Flux waits for good"),
                    );
                    None
                }
            };
            dependencies.obstacle = dependencies.obstacle.or(obstacle);
        }
        Ok(dependencies)
    }

    fn readiness(&self, expression: &str, own: &Manifest, need: &Key) -> Result<Readiness> {
        let git = self.walk.nodes.get(need).map(|node| &node.manifest);
        if git.is_none() && self.walk.defined.contains(need) {
            return Ok(Readiness::Unknown("needs that unit, which --app-name leaves out".to_owned()));
        }
        let own = Operand { git: Some(own), live: self.clusters.live(&own.key)? };
        Ok(readiness(expression, &own, &Operand { git, live: self.clusters.live(need)? }, self.limits))
    }

    /// The names on the shortest way from `start` back to it.
    fn circle<'k>(&'k self, start: &'k Key) -> Option<Vec<&'k str>> {
        let (mut came_from, mut ahead) = (BTreeMap::<&Key, &Key>::new(), VecDeque::from([start]));
        while let Some(key) = ahead.pop_front() {
            for next in self.edges.get(key).into_iter().flatten() {
                if next == start {
                    let back = std::iter::successors(Some(key), |key| came_from.get(key).copied());
                    let mut names: Vec<_> = [start].into_iter().chain(back).map(|key| key.id.name.as_str()).collect();
                    names.reverse();
                    return Some(names);
                }
                came_from.entry(next).or_insert_with(|| {
                    ahead.push_back(next);
                    key
                });
            }
        }
        None
    }
}

/// Each with its `readyExpr`, which may be empty.
fn needs(Manifest { key, object, .. }: &Manifest) -> impl Iterator<Item = (Key, &str)> {
    let all = object.items(&["spec", "dependsOn"]).iter();
    all.map(|need| (key.follow(&key.id.group, &key.id.kind, need), need.text(&["readyExpr"])))
}
