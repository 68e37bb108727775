//! The Stages of one project as a graph: Freight flows from Warehouses, through Stages, to production.

use std::collections::BTreeMap;

use crate::report::stage::StageReport;

/// Ordered so that a drawing starts at the Warehouses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node<'a> {
    Warehouse(&'a str),
    /// Named as upstream, and not in the dump.
    Absent(&'a str),
    Stage(&'a str),
}

pub struct Graph<'a> {
    pub stages: BTreeMap<&'a str, &'a StageReport>,
    /// Every node, and the Stages that take Freight from it.
    pub downstream: BTreeMap<Node<'a>, Vec<Node<'a>>>,
}

impl<'a> Graph<'a> {
    /// `stages` are sorted by project.
    pub fn of_each_project(stages: &'a [StageReport]) -> impl Iterator<Item = (&'a str, Self)> {
        let projects = stages.chunk_by(|a, b| a.namespace == b.namespace);
        projects.map(|stages| (stages[0].namespace.as_str(), Self::new(stages)))
    }

    fn new(stages: &'a [StageReport]) -> Self {
        let stages: BTreeMap<_, _> = stages.iter().map(|stage| (stage.name.as_str(), stage)).collect();
        let mut downstream: BTreeMap<_, Vec<_>> = stages.keys().map(|name| (Node::Stage(name), Vec::new())).collect();
        let upstream =
            |name: &'a String| if stages.contains_key(name.as_str()) { Node::Stage(name) } else { Node::Absent(name) };
        for (name, stage) in &stages {
            for source in
                stage.warehouses.iter().map(|name| Node::Warehouse(name)).chain(stage.upstream.iter().map(upstream))
            {
                downstream.entry(source).or_default().push(Node::Stage(name));
            }
        }
        Self { stages, downstream }
    }
}
