//! `dependsOn`: what a unit waits for, and why that may never be ready.

use std::collections::{BTreeMap, VecDeque};

use super::catalog::Clusters;
use super::manifest::{Key, Manifest};
use super::ready_condition;
use super::walk::Walk;
use crate::cluster::Presence;
use crate::deploy::Dependencies;
use crate::object::{Code, Lookup, Result, Warning};

pub struct Graph<'a> {
    walk: &'a Walk,
    clusters: &'a Clusters<'a>,
    edges: BTreeMap<&'a Key, Vec<Key>>,
    /// Whether no failed render could hide a unit.
    is_whole: bool,
}

impl<'a> Graph<'a> {
    pub fn new(walk: &'a Walk, clusters: &'a Clusters<'a>) -> Self {
        let needs = |Manifest { key, object, .. }: &Manifest| {
            object.items(&["spec", "dependsOn"]).iter().map(|it| key.follow(&key.id.group, &key.id.kind, it)).collect()
        };
        let edges = walk.nodes.iter().map(|(key, node)| (key, needs(&node.manifest))).collect();
        let is_whole = walk.nodes.values().all(|it| !it.manifest.is_kustomization() || it.rendering.manifests.is_ok());
        Self { walk, clusters, edges, is_whole }
    }

    pub fn of(&self, manifest: &Manifest, warnings: &mut Vec<Warning>) -> Result<Dependencies> {
        let (id, needs) = (&manifest.key.id, &self.edges[&manifest.key]);
        let mut dependencies = Dependencies { on: needs.iter().map(|key| key.id.clone()).collect(), obstacle: None };
        let mut warn = |code: Code, message: &str| warnings.push(code.warn(message).at(manifest.document.origin()));
        if let Some(circle) = self.circle(&manifest.key) {
            let message = format!("{id} depends on itself, so it is never applied: {}", circle.join(" -> "));
            warn(Code::DependencyCycle, &message);
            dependencies.obstacle = Some(message);
        }
        for need in needs.iter().filter(|need| !self.walk.defined.contains(need)) {
            let lacks = format!("{id} depends on {}, which", need.id);
            let obstacle = match self.clusters.lookup(need) {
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
