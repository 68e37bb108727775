//! Symptoms and what they rest on. Causes are the leaves, and those that are the same become one problem.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::object::{Origin, ResourceId};
use crate::report::{Link, Problem, ProblemState};

pub type NodeId = usize;

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    leaves: Vec<(NodeId, Leaf)>,
}

pub struct Node {
    pub link: Link,
    pub source: Option<Origin>,
    /// The report lists it as an unhealthy resource.
    pub is_reported: bool,
    /// A sync failed on it, whatever the cause below it would be by itself.
    pub has_failed: bool,
    /// It only leads from a resource to the cause.
    pub is_below_resource: bool,
    /// The worst of the causes below it.
    pub state: ProblemState,
    /// Each is newer than this node, so no path is a cycle.
    parents: Vec<NodeId>,
}

impl Node {
    pub fn new(id: ResourceId, message: String, source: Option<&Origin>) -> Self {
        Self {
            link: Link { id, message, slot: None, is_unsynced: false },
            source: source.cloned(),
            is_reported: false,
            has_failed: false,
            is_below_resource: false,
            state: ProblemState::OutOfSync,
            parents: Vec::new(),
        }
    }
}

pub struct Leaf {
    pub state: ProblemState,
    pub reason: String,
    pub message: String,
    /// Leaves with the same key are one cause.
    pub key: String,
    /// The Pods that it accounts for.
    pub pods: Vec<ResourceId>,
}

impl Leaf {
    /// One with no word of the cluster's for it.
    pub fn new(state: ProblemState, message: String, key: String) -> Self {
        Self { state, reason: String::new(), message, key, pods: Vec::new() }
    }
}

impl Graph {
    pub fn add(&mut self, mut node: Node, children: &[NodeId], leaves: Vec<Leaf>) -> NodeId {
        let id = self.nodes.len();
        let below = children.iter().map(|&child| self.nodes[child].state);
        node.state = below.chain(leaves.iter().map(|leaf| leaf.state)).max().unwrap_or(node.state);
        for &child in children {
            let parents = &mut self.nodes[child].parents;
            parents.extend(Some(id).filter(|_| parents.last() != Some(&id)));
        }
        self.nodes.push(node);
        self.leaves.extend(leaves.into_iter().map(|leaf| (id, leaf)));
        id
    }

    pub fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }

    pub fn has(&self, is_wanted: impl Fn(&Link) -> bool) -> bool {
        self.nodes.iter().any(|node| is_wanted(&node.link))
    }

    /// The causes that lie below a wanted link, worst first, and then those that affect most.
    pub fn problems(&self, is_wanted: impl Fn(&Link) -> bool) -> Vec<Problem> {
        let mut by_key: FxHashMap<&str, Vec<_>> = FxHashMap::default();
        for (node, leaf) in &self.leaves {
            let above = self.with_ancestors(*node);
            if above.iter().any(|&id| is_wanted(&self.nodes[id].link)) {
                by_key.entry(&leaf.key).or_default().push((*node, leaf, above));
            }
        }
        let mut problems: Vec<_> = by_key.into_values().filter_map(|same| self.problem(&same)).collect();
        problems.sort_by_cached_key(|it| (Reverse((it.state, it.others.len())), it.at_fault().clone(), it.cause()));
        problems
    }

    fn problem(&self, same: &[(NodeId, &Leaf, Vec<NodeId>)]) -> Option<Problem> {
        let has_failed = |above: &[NodeId]| above.iter().any(|&id| self.nodes[id].has_failed);
        let state = |leaf: &Leaf, above| if has_failed(above) { ProblemState::Failed } else { leaf.state };
        let told = same.iter().map(|(node, leaf, above)| (state(leaf, above), self.chain(*node), leaf));
        let (state, chain, leaf) = told.min_by_key(|(state, chain, _)| Reverse((*state, chain.len())))?;
        let in_chain: FxHashSet<_> = chain.iter().map(|node| &node.link.id).collect();
        let all = || same.iter().flat_map(|(_, _, above)| above).map(|&id| &self.nodes[id]);
        let others = all().filter(|node| !node.is_below_resource && !in_chain.contains(&node.link.id));
        Some(Problem {
            state,
            reason: leaf.reason.clone(),
            message: leaf.message.clone(),
            source: chain.iter().rev().find_map(|node| node.source.clone()),
            others: others.map(|node| node.link.id.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
            is_finding: !all().any(|node| node.is_reported)
                || (state == ProblemState::Failed && leaf.state < ProblemState::Degraded),
            pods: same.iter().flat_map(|(_, leaf, _)| &leaf.pods).cloned().collect(),
            chain: chain.iter().map(|node| node.link.clone()).collect(),
        })
    }

    /// From the top down to `id`.
    fn chain(&self, id: NodeId) -> Vec<&Node> {
        let up = std::iter::successors(Some(&self.nodes[id]), |node| Some(&self.nodes[*node.parents.first()?]));
        let mut chain: Vec<_> = up.collect();
        chain.reverse();
        chain
    }

    fn with_ancestors(&self, id: NodeId) -> Vec<NodeId> {
        let (mut found, mut seen, mut next) = (vec![id], FxHashSet::default(), 0);
        while let Some(&id) = found.get(next) {
            found.extend(self.nodes[id].parents.iter().filter(|parent| seen.insert(**parent)));
            next += 1;
        }
        found
    }
}
