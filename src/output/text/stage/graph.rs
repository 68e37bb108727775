//! The graph of Stages, drawn as a tree of lines.

use std::collections::BTreeSet;

use super::heading;
use crate::output::stage_graph::{Graph, Node};
use crate::output::style::{FAINT, STRONG};
use crate::output::wording::stage::{health_cell, verification_cell};
use crate::output::{Cell, Page};
use crate::report::stage::StageReport;

/// A longer chain goes on without moving further right.
const MAX_MARGIN_CHARS: usize = 60;

/// One line of the tree. A Stage with several sources is drawn in full under the first.
pub struct Line<'a> {
    branch: String,
    node: Node<'a>,
    is_repeat: bool,
}

impl<'a> Graph<'a> {
    /// Depth first from each node that nothing feeds, and then from what is left, which is a cycle.
    pub fn lines(&self) -> Vec<Line<'a>> {
        let fed: BTreeSet<_> = self.downstream.values().flatten().collect();
        let (mut lines, mut drawn) = (Vec::new(), BTreeSet::new());
        for &root in self.downstream.keys().filter(|node| !fed.contains(node)).chain(self.downstream.keys()) {
            let mut pending = Vec::from_iter((!drawn.contains(&root)).then(|| (root, String::new(), String::new())));
            while let Some((node, branch, margin)) = pending.pop() {
                let is_repeat = !drawn.insert(node);
                lines.push(Line { branch, node, is_repeat });
                let children = if is_repeat { &[][..] } else { &self.downstream[&node] };
                for (from_end, &child) in children.iter().rev().enumerate() {
                    let (fork, stem) = if from_end == 0 { ("└─ ", "   ") } else { ("├─ ", "│  ") };
                    let stem = if margin.chars().count() < MAX_MARGIN_CHARS { stem } else { "" };
                    pending.push((child, format!("{margin}{fork}"), format!("{margin}{stem}")));
                }
            }
        }
        lines
    }

    /// The Stage that `line` draws in full.
    pub fn stage_of(&self, line: &Line<'a>) -> Option<&'a StageReport> {
        match line.node {
            Node::Stage(name) if !line.is_repeat => self.stages.get(name).copied(),
            _ => None,
        }
    }

    pub fn draw(&self, lines: &[Line<'a>], page: &mut Page) {
        let row = |line: &Line<'a>| {
            let branch = Cell::new(FAINT, &line.branch);
            match (self.stage_of(line), line.node) {
                (Some(stage), _) => {
                    vec![branch.then(STRONG, &stage.name), health_cell(stage), verification_cell(stage)]
                }
                (None, Node::Warehouse(name)) => vec![branch.join(Cell::plain(format!("Warehouse {name}")))],
                (None, Node::Absent(name)) => vec![branch.then(FAINT, name), Cell::new(FAINT, "not in the dump")],
                (None, Node::Stage(name)) => vec![branch.then(FAINT, name), Cell::new(FAINT, "see above")],
            }
        };
        page.table(
            0,
            [heading(&["STAGE", "HEALTH", "VERIFICATION"])].into_iter().chain(lines.iter().map(row)).collect(),
        );
    }
}
