//! The Stages as a Mermaid flowchart, which GitHub and GitLab draw.

use std::collections::BTreeMap;

use crate::output::stage_graph::{Graph, Node};
use crate::output::{Cell, Page};
use crate::report::Report;
use crate::report::stage::StageHealth;

const COLOURS: [(StageHealth, &str); 4] = [
    (StageHealth::Healthy, "#2da44e"),
    (StageHealth::Progressing, "#0969da"),
    (StageHealth::Unknown, "#8250df"),
    (StageHealth::Unhealthy, "#cf222e"),
];

pub fn mermaid(report: &Report, page: &mut Page) {
    let mut line = |depth: usize, text: String| page.line(2 * depth, Cell::plain(text));
    line(0, "flowchart LR".to_owned());
    for (index, (project, graph)) in Graph::of_each_project(report.stages.as_deref().unwrap_or_default()).enumerate() {
        // Numbered, because a name such as `end` is a keyword.
        let ids: BTreeMap<_, _> =
            graph.downstream.keys().zip(0..).map(|(node, n)| (node, format!("p{index}n{n}"))).collect();
        line(1, format!("subgraph p{index}[\"{}\"]", escaped(project)));
        ids.iter().for_each(|(node, id)| line(2, format!("{id}{}", shape(&graph, **node))));
        for (source, stages) in &graph.downstream {
            stages.iter().for_each(|stage| line(2, format!("{} --> {}", ids[source], ids[stage])));
        }
        line(1, "end".to_owned());
    }
    COLOURS.iter().for_each(|(health, colour)| line(1, format!("classDef {health} stroke:{colour},stroke-width:2px")));
}

fn shape(graph: &Graph<'_>, node: Node<'_>) -> String {
    match node {
        Node::Warehouse(name) => format!("[(\"{}\")]", escaped(name)),
        Node::Absent(name) => format!("[\"{}<br>not in the dump\"]", escaped(name)),
        Node::Stage(name) => match graph.stages[name].health {
            Some(health) => format!("[\"{}<br>{health}\"]:::{health}", escaped(name)),
            None => format!("[\"{}\"]", escaped(name)),
        },
    }
}

/// `name` with all that a Kubernetes name cannot hold written as entities, so that it stays a label.
fn escaped(name: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '.');
    let text: String =
        name.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("#{};", c as u32) }).collect();
    if text.is_empty() { " ".to_owned() } else { text }
}
