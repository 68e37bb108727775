//! Each Kargo project: the graph of its Stages, and then the reasons and the Freight of each.

use rustc_hash::FxHashMap;

use super::anchors::Anchor;
use super::markup::Html;
use super::{Run, parts, stage_graph};
use crate::output::stage_graph::Graph;
use crate::output::wording::stage as wording;
use crate::report::Subject;
use crate::report::stage::{StageHealth, StageReport};

/// So many projects stand open.
const MOST_OPEN: usize = 10;

/// Its Stages, each with its place in the report.
type Project<'a> = (&'a Run<'a>, &'a str, Graph<'a>, FxHashMap<&'a str, &'a Anchor>);

pub fn count(run: &Run) -> usize {
    run.report.stages.iter().flatten().count()
}

pub fn draw(runs: &[Run], html: &mut Html) {
    let mut projects: Vec<Project> = Vec::new();
    for run in runs {
        let stages = run.report.stages.as_deref().unwrap_or_default();
        let mut anchors = FxHashMap::<_, FxHashMap<_, _>>::default();
        for (index, stage) in stages.iter().enumerate() {
            let anchor = run.anchors.get(Subject::Stage(index));
            anchors.entry(stage.namespace.as_str()).or_default().insert(stage.name.as_str(), anchor);
        }
        let graphs = Graph::of_each_project(stages);
        projects.extend(graphs.map(|(name, graph)| (run, name, graph, anchors.remove(name).unwrap_or_default())));
    }
    let worst = |graph: &Graph| graph.stages.values().filter_map(|stage| stage.health).max();
    projects.sort_by_key(|(_, _, graph, _)| worst(graph) <= Some(StageHealth::Healthy));
    let mut room = MOST_OPEN;
    parts::in_batches(&projects, html, |(run, name, graph, anchors), html| {
        html.tag("details", "card project").flag("open", room > 0).with(|html| {
            html.tag("summary", "").with(|html| {
                html.tag("b", "").text(format_args!("Project {name}"));
                parts::environment(run.report, html);
                worst(graph).into_iter().for_each(|health| parts::badge(wording::style(Some(health)), health, html));
            });
            let layout = stage_graph::Layout::of(graph);
            layout.draw(name, anchors, html);
            layout.stages().for_each(|stage| details(stage, anchors[stage.name.as_str()], html));
        });
        room = room.saturating_sub(1);
    });
}

fn details(stage: &StageReport, anchor: &Anchor, html: &mut Html) {
    let is_open =
        stage.health > Some(StageHealth::Healthy) || stage.stall.is_some() || stage.failed_verification.is_some();
    html.tag("details", "stage").flag("open", is_open).with(|html| {
        html.tag("summary", "").with(|html| {
            html.tag("span", "kind").text("Stage");
            html.tag("b", "").text(&stage.name);
            html.tag("span", "states").with(|html| {
                parts::status(&wording::verification_cell(stage), html);
                parts::status(&wording::health_cell(stage), html);
            });
        });
        html.tag("div", "body").id(anchor).with(|html| {
            parts::byline(Some(&stage.source), anchor, html, |html| {
                let warehouses = stage.warehouses.iter().map(|name| format!("Warehouse {name}"));
                let sources: Vec<_> = warehouses.chain(stage.upstream.iter().cloned()).collect();
                if !sources.is_empty() {
                    html.tag("span", "").text(format_args!("takes Freight from {}", sources.join(", ")));
                }
            });
            parts::notes(&wording::notes(stage), html);
            freight(stage, html);
        });
    });
}

/// Only the notable, since Stages times Freight is more than a page can hold.
fn freight(stage: &StageReport, html: &mut Html) {
    let shown: Vec<_> = stage.freight.iter().filter(|freight| freight.is_notable).collect();
    for freight in &shown {
        let [name, state, reason] = wording::freight_cells(freight, stage);
        html.tag("div", "freight").with(|html| {
            html.tag("p", "subjects").with(|html| {
                html.tag("span", "kind").text("Freight");
                html.tag("code", "").cell(&name);
                parts::status(&state, html);
            });
            html.tag("p", "message").cell(&reason);
            freight.artifacts.described().for_each(|artifact| html.tag("p", "remark").text(artifact));
        });
    }
    if stage.freight_count > shown.len() {
        let more = stage.freight_count - shown.len();
        html.tag("p", "remark").text(format_args!("Other Freight: {more}; driftcheck stage -v lists all"));
    }
}
