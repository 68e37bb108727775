//! The Stages of a project as SVG. Freight flows from left to right, and each Stage stands right of all its sources.

use std::collections::{BTreeMap, VecDeque};

use anstyle::Style;
use rustc_hash::FxHashMap;

use super::anchors::Anchor;
use super::markup::Html;
use super::parts;
use crate::output::Cell;
use crate::output::stage_graph::{Graph, Node};
use crate::output::style::{FAINT, GOOD, NOTABLE, PLAIN};
use crate::output::wording::stage as wording;
use crate::report::stage::StageReport;

const WIDTH: usize = 176;
const HEIGHT: usize = 56;
const COLUMN_GAP: usize = 44;
const ROW_GAP: usize = 20;
const MARGIN: usize = 12;
/// So many characters of a name fit in a box.
const LONGEST_NAME: usize = 18;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    column: usize,
    row: usize,
}

impl Place {
    fn corner(self) -> (usize, usize) {
        (MARGIN + self.column * (WIDTH + COLUMN_GAP), MARGIN + self.row * (HEIGHT + ROW_GAP))
    }
}

pub struct Layout<'a> {
    graph: &'a Graph<'a>,
    places: BTreeMap<Node<'a>, Place>,
}

impl<'a> Layout<'a> {
    /// Places each node once all its sources have a place. A cycle is entered at its first node.
    pub fn of(graph: &'a Graph<'a>) -> Self {
        let mut unplaced_sources: BTreeMap<_, usize> = graph.downstream.keys().map(|node| (*node, 0)).collect();
        graph.downstream.values().flatten().for_each(|node| *unplaced_sources.entry(*node).or_default() += 1);
        let mut ready: VecDeque<_> =
            unplaced_sources.iter().filter(|(_, count)| **count == 0).map(|(it, _)| *it).collect();
        let (mut places, mut wanted) = (BTreeMap::new(), BTreeMap::<Node, Place>::new());
        let (mut free_rows, mut all) = (BTreeMap::<usize, usize>::new(), graph.downstream.keys().copied());
        while let Some(node) = ready.pop_front().or_else(|| all.next()) {
            if places.contains_key(&node) {
                continue;
            }
            let Place { column, row } = wanted.get(&node).copied().unwrap_or_default();
            let free_row = free_rows.entry(column).or_default();
            let row = row.max(*free_row);
            *free_row = row + 1;
            places.insert(node, Place { column, row });
            for next in &graph.downstream[&node] {
                let place = wanted.entry(*next).or_insert(Place { column, row });
                *place = Place { column: place.column.max(column + 1), row: place.row.min(row) };
                let count = unplaced_sources.entry(*next).and_modify(|count| *count -= 1).or_default();
                ready.extend((*count == 0).then_some(*next));
            }
        }
        Self { graph, places }
    }

    /// In the order in which Freight reaches them.
    pub fn stages(&self) -> impl Iterator<Item = &'a StageReport> {
        let by_place: BTreeMap<_, _> = self.places.iter().map(|(node, place)| (*place, *node)).collect();
        by_place.into_values().filter_map(|node| match node {
            Node::Stage(name) => self.graph.stages.get(name).copied(),
            Node::Warehouse(_) | Node::Absent(_) => None,
        })
    }

    pub fn draw(&self, project: &str, anchors: &FxHashMap<&str, &Anchor>, html: &mut Html) {
        let corners = self.places.values().map(|place| place.corner());
        let (right, bottom) = corners.fold((0, 0), |(right, bottom), (x, y)| (x.max(right), y.max(bottom)));
        html.tag("div", "graph").with(|html| {
            let svg = html.tag("svg", "").fixed("role", "group").label(format_args!("The Stages of {project}"));
            svg.number("width", right + WIDTH + COLUMN_GAP).number("height", bottom + HEIGHT + MARGIN).with(|html| {
                for (source, targets) in &self.graph.downstream {
                    targets.iter().for_each(|target| edge(self.places[source], self.places[target], html));
                }
                self.places.iter().for_each(|(node, place)| self.node(*node, *place, anchors, html));
            });
        });
    }

    fn node(&self, node: Node, place: Place, anchors: &FxHashMap<&str, &Anchor>, html: &mut Html) {
        let (element, name, status) = match node {
            Node::Warehouse(name) => (html.tag("g", "node warehouse"), name, Cell::new(FAINT, "Warehouse")),
            Node::Absent(name) => (html.tag("g", "node absent"), name, Cell::new(FAINT, "not in the dump")),
            Node::Stage(name) => {
                let (style, status) = status(self.graph.stages[name]);
                (html.styled("a", "node", style).link(anchors[name]), name, status)
            }
        };
        let (x, y) = place.corner();
        element.with(|html| {
            html.tag("title", "").text(name);
            html.tag("rect", "")
                .number("x", x)
                .number("y", y)
                .number("width", WIDTH)
                .number("height", HEIGHT)
                .number("rx", 8)
                .with(|_| {});
            html.tag("text", "name").number("x", x + 12).number("y", y + 23).text(parts::shortened(name, LONGEST_NAME));
            html.tag("text", "").number("x", x + 12).number("y", y + 42).with(|html| {
                status.runs().for_each(|(style, word)| html.styled("tspan", "", style).with(|html| html.text(word)));
            });
        });
    }
}

/// The colour of its box, and its health and verification in a word each. It is green only if both are.
fn status(stage: &StageReport) -> (Style, Cell) {
    let first = |cell: Cell| cell.runs().next().map(|(style, words)| (style, words.to_owned()));
    let (style, health) = first(wording::health_cell(stage)).unwrap_or_default();
    let own = if style == GOOD && stage.stall.is_some() { NOTABLE } else { style };
    let Some((second, verification)) = first(wording::verification_cell(stage)) else {
        return (own, Cell::new(style, health));
    };
    let word = verification.split(' ').next().unwrap_or_default();
    (if own == GOOD { second } else { own }, Cell::new(style, health).then(PLAIN, " · ").then(second, word))
}

/// One that passes other columns runs between two rows, where no box can hide it.
fn edge(source: Place, target: Place, html: &mut Html) {
    let ((left, top), (end, target_top)) = (source.corner(), target.corner());
    let (start, from, to) = (left + WIDTH, top + HEIGHT / 2, target_top + HEIGHT / 2);
    let (out, back) = (start + COLUMN_GAP / 2, end.saturating_sub(COLUMN_GAP / 2));
    let lane = top + HEIGHT + ROW_GAP / 2;
    let line = html.tag("path", "edge");
    let line = if target.column == source.column + 1 {
        line.outline(&[("M", &[start, from]), ("C", &[out, from, back, to, end - 6, to])])
    } else {
        line.outline(&[
            ("M", &[start, from]),
            ("C", &[out, from, out, lane, start + COLUMN_GAP, lane]),
            ("H", &[end.saturating_sub(COLUMN_GAP)]),
            ("C", &[back, lane, back, to, end - 6, to]),
        ])
    };
    line.with(|_| {});
    html.tag("path", "arrow").outline(&[("M", &[end - 7, to - 4]), ("L", &[end, to, end - 7, to + 4])]).with(|_| {});
}
