//! The tree of environments, Applications and resources. What needs a look comes first, and stands open.

use std::cmp::Reverse;

use super::anchors::Anchor;
use super::markup::Html;
use super::row::{Row, Urgency};
use super::verdict::Verdict;
use super::{Run, parts, toolbar};
use crate::health::Status;
use crate::object::SyncStatus;
use crate::output::style::{FAINT, NOTABLE, PLAIN, UNCERTAIN, of_health, of_sync};
use crate::output::wording::{Note, application as wording};
use crate::report::{ApplicationReport, Subject};

/// So many rows may stand open, and in a tree of so few rows every Application does.
const MOST_OPEN: usize = 30;

pub fn count(run: &Run) -> usize {
    let report = run.report;
    report.applications.len() + report.resources.len() + report.edits.len() + report.hand_made.len()
}

/// What one Application holds, or the run itself.
#[derive(Default)]
struct Branch<'a> {
    rows: Vec<Row<'a>>,
    /// Places in the report's Applications.
    applications: Vec<usize>,
    /// That of the most urgent thing in it, however deep.
    urgency: Urgency,
}

struct Tree<'a> {
    run: &'a Run<'a>,
    root: Branch<'a>,
    /// One for each Application.
    branches: Vec<Branch<'a>>,
    /// The findings about each Application itself, as the script filters by them.
    codes: Vec<String>,
    edits: Vec<Row<'a>>,
    hand_made: Vec<Row<'a>>,
}

/// What stands open when the page is loaded.
#[derive(Clone, Copy)]
struct Opening {
    /// The least urgency of an open row. `None` where even the most urgent are too many.
    rows: Option<Urgency>,
    is_small: bool,
}

pub fn draw(runs: &[Run], html: &mut Html) {
    let trees: Vec<_> = runs.iter().filter(|run| count(run) > 0).map(Tree::of).collect();
    let rows = || trees.iter().flat_map(Tree::rows);
    let are_few = |least: &Urgency| rows().filter(|row| row.urgency >= *least).count() <= MOST_OPEN;
    let opening = Opening {
        rows: [Urgency::Change, Urgency::Risk].into_iter().find(are_few),
        is_small: rows().count() <= MOST_OPEN,
    };
    toolbar::draw(html);
    html.tag("div", "card").fixed("id", "tree").with(|html| trees.iter().for_each(|tree| tree.draw(opening, html)));
    toolbar::keys(html);
}

impl<'a> Tree<'a> {
    fn of(run: &'a Run<'a>) -> Self {
        let applications = &run.report.applications;
        let mut tree = Self {
            run,
            root: Branch::default(),
            branches: applications.iter().map(|_| Branch::default()).collect(),
            codes: vec![String::new(); applications.len()],
            edits: Vec::new(),
            hand_made: Vec::new(),
        };
        for (index, resource) in run.report.resources.iter().enumerate() {
            let row = Row::of_resource(run, index);
            tree.raise(resource.application_index, row.urgency);
            tree.branch(resource.application_index).rows.push(row);
        }
        for (index, application) in applications.iter().enumerate() {
            tree.raise(Some(index), urgency(application));
            tree.branch(application.parent_index).applications.push(index);
        }
        for finding in run.report.findings() {
            match finding.subject {
                Subject::Application(index) => tree.codes[index] = finding.code.to_string(),
                Subject::Edit(_) => tree.edits.extend(Row::of_finding(run, finding)),
                Subject::HandMade(_) => tree.hand_made.extend(Row::of_finding(run, finding)),
                _ => {}
            }
        }
        let urgencies: Vec<_> = tree.branches.iter().map(|branch| branch.urgency).collect();
        for branch in tree.branches.iter_mut().chain([&mut tree.root]) {
            branch.rows.sort_by_key(|row| Reverse(row.urgency));
            branch.applications.sort_by_key(|index| Reverse(urgencies[*index]));
        }
        tree.hand_made.sort_by_key(|row| Reverse(row.urgency));
        tree
    }

    fn branch(&mut self, application: Option<usize>) -> &mut Branch<'a> {
        application.map_or(&mut self.root, |index| &mut self.branches[index])
    }

    /// Makes an Application and all above it at least so urgent.
    fn raise(&mut self, mut application: Option<usize>, urgency: Urgency) {
        while let Some(index) = application.filter(|index| self.branches[*index].urgency < urgency) {
            self.branches[index].urgency = urgency;
            application = self.run.report.applications[index].parent_index;
        }
    }

    fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.branches
            .iter()
            .chain([&self.root])
            .flat_map(|branch| &branch.rows)
            .chain(&self.edits)
            .chain(&self.hand_made)
    }

    fn draw(&self, opening: Opening, html: &mut Html) {
        let content = |html: &mut Html| {
            self.children(&self.root, opening, html);
            let lacking = if self.run.report.is_dump_alone { "" } else { "Git lacks them, and nothing tracks them" };
            group("Changed in Git", "from the base", &self.edits, opening, html);
            group("Made by hand", lacking, &self.hand_made, opening, html);
        };
        let Some(label) = self.run.report.environment.label() else { return content(html) };
        html.tag("details", "group environment").data("environment", &label).flag("open", true).with(|html| {
            html.tag("summary", "").with(|html| {
                html.tag("span", "kind").text("Environment");
                html.tag("b", "").text(&label);
                html.tag("span", "states").with(|html| Verdict::badge_of(self.run, html));
            });
            html.tag("div", "children").id(&Anchor::of_environment(self.run.report)).with(content);
        });
    }

    fn children(&self, branch: &Branch, opening: Opening, html: &mut Html) {
        rows(&branch.rows, opening, html);
        parts::in_batches(&branch.applications, html, |index, html| self.application(*index, opening, html));
    }

    fn application(&self, index: usize, opening: Opening, html: &mut Html) {
        let (application, branch) = (&self.run.report.applications[index], &self.branches[index]);
        let anchor = self.run.anchors.get(Subject::Application(index));
        let element = html.tag("details", "group application").data("codes", &self.codes[index]);
        let element = element.data("sync", &application.sync.map(|sync| sync.to_string()).unwrap_or_default());
        let element = element.data("health", application.health.map_or("", Status::as_str));
        let is_unchecked = branch.rows.iter().any(|row| row.is_unchecked);
        element.flag("open", opening.is_small || branch.urgency > Urgency::None).with(|html| {
            html.tag("summary", "").with(|html| {
                html.tag("span", "kind").text(application.noun());
                html.tag("b", "").text(&application.name);
                html.tag("span", "count").text(branch.rows.len());
                html.tag("span", "states").with(|html| states(application, is_unchecked, html));
            });
            html.tag("div", "children").id(anchor).with(|html| {
                html.tag("div", "about").with(|html| {
                    parts::byline(application.source.as_ref(), anchor, html, |html| {
                        if !application.cluster.is_empty() {
                            html.tag("span", "").text(format_args!("on {}", application.cluster));
                        }
                    });
                    parts::notes(&notes(application, is_unchecked), html);
                });
                self.children(branch, opening, html);
            });
        });
    }
}

fn states(application: &ApplicationReport, is_unchecked: bool, html: &mut Html) {
    application.sync.into_iter().for_each(|sync| parts::badge(of_sync(sync), sync, html));
    match application.health {
        Some(Status::Healthy) if is_unchecked => {
            parts::badge(UNCERTAIN, "Healthy as far as checked", html);
        }
        health => health.into_iter().for_each(|health| parts::badge(of_health(health), health, html)),
    }
}

fn notes(application: &ApplicationReport, is_unchecked: bool) -> Vec<Note> {
    let mut notes: Vec<_> =
        wording::notes(application).into_iter().map(|note| Note::new(NOTABLE, "note", note)).collect();
    if is_unchecked {
        notes.push(Note { lead: wording::unchecked_note(application), ..Note::new(PLAIN, "health", "") });
    }
    notes.extend(application.deployer_sync.map(|sync| Note::new(FAINT, "its deployer shows", sync.to_string())));
    notes
}

/// Of the Application itself, whatever it holds.
fn urgency(application: &ApplicationReport) -> Urgency {
    match (application.sync, application.health) {
        _ if application.touched == Some(false) => Urgency::None,
        (Some(SyncStatus::Unknown), _) | (_, Some(Status::Degraded | Status::Unknown)) => Urgency::Risk,
        _ if !wording::notes(application).is_empty() => Urgency::Note,
        _ => Urgency::None,
    }
}

fn rows(rows: &[Row], opening: Opening, html: &mut Html) {
    parts::in_batches(rows, html, |row, html| row.draw(opening.rows.is_some_and(|least| row.urgency >= least), html));
}

/// Rows that belong to no Application.
fn group(title: &str, remark: &str, all: &[Row], opening: Opening, html: &mut Html) {
    if all.is_empty() {
        return;
    }
    html.tag("details", "group").flag("open", true).with(|html| {
        html.tag("summary", "").with(|html| {
            html.tag("b", "").text(title);
            html.tag("span", "count").text(all.len());
            html.tag("span", "remark").text(remark);
        });
        html.tag("div", "children").with(|html| rows(all, opening, html));
    });
}
