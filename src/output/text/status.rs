//! `status`: one table of sync and health, in which Applications form a tree.

use super::health::{self, Row, lines, reasons, status_cell, with_notes};
use crate::health::Status;
use crate::object::{Action, SyncStatus};
use crate::output::style::{BAD, FAINT, PLAIN, STRONG, UNCERTAIN, of_health, of_sync};
use crate::output::{Cell, Page, summary};
use crate::report::{ApplicationReport, Comparison, Report, Resource};

pub fn status(report: &Report, page: &mut Page) {
    // Beside Git, the table says all that there is to say of one unhealthy resource.
    super::problems::problems(report, page, |problem| {
        report.is_dump_alone || problem.is_finding || problem.stops_a_sync()
    });
    super::settings(report, page);
    health::table(&["RESOURCE", "SYNC", "HEALTH", "REASON"], Tree::new(report, page.verbose).rows(), page);
    report.message.iter().for_each(|message| page.message(0, Cell::new(UNCERTAIN, "? "), message));
    super::hand_made::hand_made(report, page);
    super::stage::stage_table(report, page);
    health::unchecked_kinds(report, page);
    if let Some(sync) = report.sync {
        page.line(0, Cell::new(of_sync(sync).bold(), sync).then(PLAIN, format!(": {}", summary::counts(report))));
    }
    if let Some(status) = report.health {
        health::last_line(status, report, page);
    }
    super::problems::verdict(report, page);
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Resource(&'a Resource),
    /// A place in the report's Applications.
    Application(usize),
}

struct Tree<'a> {
    report: &'a Report,
    verbose: bool,
    roots: Vec<Node<'a>>,
    /// Each Application's resources, and then the Applications that it renders.
    children: Vec<Vec<Node<'a>>>,
}

impl<'a> Tree<'a> {
    fn new(report: &'a Report, verbose: bool) -> Self {
        let (mut roots, mut children) = (Vec::new(), vec![Vec::new(); report.applications.len()]);
        // A dump alone holds whole clusters. What is well is only counted, and the problems tell of the rest.
        let (shows_all, told) = (verbose || !report.is_dump_alone, super::problems::told(report));
        let resources = report.resources.iter().filter(|it| shows_all || is_noteworthy(it, told.contains(&it.id)));
        let resources = resources.map(|resource| (Node::Resource(resource), resource.application_index));
        let is_well = |it: &ApplicationReport| {
            (it.sync, it.health) == (Some(SyncStatus::Synced), Some(Status::Healthy))
                && application_notes(it).is_empty()
        };
        let applications = report.applications.iter().enumerate().filter(|(_, it)| shows_all || !is_well(it));
        for (node, parent) in
            resources.chain(applications.map(|(index, app)| (Node::Application(index), app.parent_index)))
        {
            parent.map_or(&mut roots, |parent| &mut children[parent]).push(node);
        }
        Self { report, verbose, roots, children }
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        self.roots.iter().for_each(|root| self.add(*root, "", "", &mut rows));
        rows
    }

    /// `branch` leads the node's own row, and `margin` every row under it.
    fn add(&self, node: Node, branch: &str, margin: &str, rows: &mut Vec<Row>) {
        let (mut cells, notes, children) = match node {
            Node::Resource(resource) => (resource_cells(resource), self.resource_notes(resource), &[][..]),
            Node::Application(index) => {
                let application = &self.report.applications[index];
                let notes = application_notes(application).into_iter().flat_map(|note| lines(&note, self.verbose));
                let notes = notes.map(Cell::plain).chain(unchecked_note(application, &self.children[index]));
                (application_cells(application), notes.collect(), &self.children[index][..])
            }
        };
        cells[0] = Cell::new(FAINT, branch).join(cells[0].clone());
        let stem = if children.is_empty() { "" } else { "│" };
        rows.extend(with_notes(cells, Cell::new(FAINT, format!("{margin}{stem}")), notes));
        for (position, child) in children.iter().enumerate() {
            let (fork, line) = if position + 1 == children.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            self.add(*child, &format!("{margin}{fork}"), &format!("{margin}{line}"), rows);
        }
    }

    fn resource_notes(&self, resource: &Resource) -> Vec<Cell> {
        let mut notes = reasons(resource.known_health(), self.verbose);
        notes.extend(resource.health_unchecked.then(|| Cell::new(UNCERTAIN, health::UNCHECKED)));
        let rejection = resource.comparison.as_ref().and_then(|comparison| comparison.rejected.as_ref());
        let rejection =
            rejection.iter().flat_map(|rejection| lines(&format!("rejected: {}", rejection.message), self.verbose));
        notes.extend(rejection.map(|line| Cell::new(BAD, line)));
        let of_pods = resource.comparison.iter().flat_map(|comparison| &comparison.pods_rejected);
        let of_pods =
            of_pods.flat_map(|rejection| lines(&format!("Pods rejected: {}", rejection.message), self.verbose));
        notes.extend(of_pods.map(|line| Cell::new(BAD, line)));
        if notes.is_empty() {
            let unknown = resource.comparison.iter().filter_map(|comparison| comparison.message.as_deref());
            notes.extend(unknown.flat_map(|why| lines(why, self.verbose)).map(Cell::plain));
        }
        notes
    }
}

fn application_notes(application: &ApplicationReport) -> Vec<String> {
    let conditions =
        application.conditions.iter().map(|condition| format!("{}: {}", condition.kind, condition.message));
    let reported = application.reported.iter().flat_map(|reported| &reported.conditions);
    let warnings = reported.filter(|it| it.kind.ends_with("Warning")).map(|it| format!("{}: {}", it.kind, it.message));
    let failed = application.reported.as_ref().and_then(|it| it.operation.as_ref()).filter(|sync| sync.has_failed());
    let notes = application.message.iter().cloned().chain(conditions).chain(disagreement(application));
    let notes = notes.chain(failed.map(|_| "its last sync failed".to_owned())).chain(warnings);
    notes.collect()
}

fn is_noteworthy(resource: &Resource, is_told: bool) -> bool {
    resource.known_health().is_some_and(|health| health.status != Status::Healthy && !is_told)
        || resource.health_unchecked
        || resource.comparison.as_ref().and_then(|it| it.sync).is_some_and(|sync| sync != SyncStatus::Synced)
}

/// Where Argo CD checks more, its own word on the Application stands beside ours even if the two agree.
fn unchecked_note(application: &ApplicationReport, children: &[Node]) -> Option<Cell> {
    children.iter().find(|child| matches!(child, Node::Resource(resource) if resource.health_unchecked))?;
    let note = match application.reported.as_ref().and_then(|reported| reported.health.as_deref()) {
        Some(theirs) => format!("not every resource was checked; with all its checks, Argo CD reported {theirs}"),
        None => "not every resource was checked, and the dump lacks the health that Argo CD reported".to_owned(),
    };
    Some(Cell::new(UNCERTAIN, note))
}

fn resource_cells(resource: &Resource) -> Row {
    let sync = resource.comparison.as_ref().map(sync_cell).unwrap_or_default();
    vec![Cell::plain(resource), sync, status_cell(resource.known_health())]
}

fn sync_cell(comparison: &Comparison) -> Cell {
    match (comparison.sync, comparison.action) {
        (Some(sync), Action::Prune) => Cell::new(of_sync(sync), sync).then(FAINT, " (prune)"),
        (Some(sync), _) => Cell::new(of_sync(sync), sync),
        (None, Action::Hook) => Cell::new(FAINT, "hook"),
        (None, _) if comparison.checked_against.is_some() => Cell::new(FAINT, "not checked"),
        (None, _) => Cell::new(FAINT, "skipped"),
    }
}

/// The name comes first, so that the row is not taken for the Application's manifest among its parent's resources.
fn application_cells(application: &ApplicationReport) -> Row {
    vec![
        Cell::new(STRONG, &application.name).then(FAINT, format!(" ({})", application.noun())),
        application.sync.map(|sync| Cell::new(of_sync(sync).bold(), sync)).unwrap_or_default(),
        application.health.map(|health| Cell::new(of_health(health).bold(), health)).unwrap_or_default(),
    ]
}

/// What Argo CD last wrote in the Application's status, where the files say otherwise.
fn disagreement(application: &ApplicationReport) -> Option<String> {
    let reported = application.reported.as_ref()?;
    let ours = [application.sync.map(|sync| sync.to_string()), application.health.map(|health| health.to_string())];
    let theirs = [&reported.sync, &reported.health].into_iter().zip(ours).filter(|(theirs, ours)| *theirs != ours);
    let theirs: Vec<_> = theirs.filter_map(|(theirs, _)| theirs.as_deref()).collect();
    (!theirs.is_empty()).then(|| format!("Argo CD reported {}", theirs.join(" and ")))
}
