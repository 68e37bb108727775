//! `status`: one table of sync and health, in which Applications form a tree.

use super::health::{self, Row, lines, reasons, with_notes};
use crate::health::Status;
use crate::object::SyncStatus;
use crate::output::style::{BAD, FAINT, PLAIN, STRONG, UNCERTAIN, of_health, of_sync};
use crate::output::wording::health::{UNCHECKED, status_cell};
use crate::output::wording::resource::sync_cell;
use crate::output::{Cell, Page, summary, wording};
use crate::report::{ApplicationReport, Report, Resource};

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
        let has_no_problem = |it: &ApplicationReport| {
            (it.sync, it.health) == (Some(SyncStatus::Synced), Some(Status::Healthy))
                && wording::application::notes(it).is_empty()
        };
        let applications = report.applications.iter().enumerate().filter(|(_, it)| shows_all || !has_no_problem(it));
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
                let notes =
                    wording::application::notes(application).into_iter().flat_map(|note| lines(&note, self.verbose));
                let is_unchecked = |child: &Node| matches!(child, Node::Resource(it) if it.health_unchecked);
                let unchecked = self.children[index].iter().any(is_unchecked);
                let notes =
                    notes.map(Cell::plain).chain(unchecked.then(|| wording::application::unchecked_note(application)));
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
        notes.extend(resource.health_unchecked.then(|| Cell::new(UNCERTAIN, UNCHECKED)));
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

fn is_noteworthy(resource: &Resource, is_told: bool) -> bool {
    resource.known_health().is_some_and(|health| health.status != Status::Healthy && !is_told)
        || resource.health_unchecked
        || resource.comparison.as_ref().and_then(|it| it.sync).is_some_and(|sync| sync != SyncStatus::Synced)
}

fn resource_cells(resource: &Resource) -> Row {
    let sync = resource.comparison.as_ref().map(sync_cell).unwrap_or_default();
    vec![Cell::plain(resource), sync, status_cell(resource.known_health())]
}

/// The name comes first, so that the row is not taken for the Application's manifest among its parent's resources.
fn application_cells(application: &ApplicationReport) -> Row {
    vec![
        Cell::new(STRONG, &application.name).then(FAINT, format!(" ({})", application.noun())),
        application.sync.map(|sync| Cell::new(of_sync(sync).bold(), sync)).unwrap_or_default(),
        application.health.map(|health| Cell::new(of_health(health).bold(), health)).unwrap_or_default(),
    ]
}
