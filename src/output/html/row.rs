//! One line of the tree: a resource, an edit in Git, or an object that was made by hand. It unfolds to its details.

use super::markup::Html;
use super::{Run, parts, resource};
use crate::health::{Health, Status};
use crate::object::{Action, Code, FieldPath, ResourceId, Step, words};
use crate::output::style::{BAD, FAINT, UNCERTAIN};
use crate::output::wording::health::status_cell;
use crate::output::wording::resource::{sign, sign_of_edit, sync_cell};
use crate::output::{Cell, stamps};
use crate::report::{Comparison, Edited, Finding, Part, Resource, Severity, Subject};

/// The details have the whole text.
const LONGEST_GIST: usize = 160;

/// How much a row needs a look.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    #[default]
    None,
    /// It has something to say that can wait, as older drift has.
    Note,
    Change,
    Risk,
}

pub struct Row<'a> {
    run: &'a Run<'a>,
    subject: Subject,
    findings: &'a [Finding],
    id: &'a ResourceId,
    generate_name: &'a str,
    sign: Cell,
    /// What is the matter, in a few words.
    gist: String,
    sync: Cell,
    health: Option<&'a Health>,
    pub is_unchecked: bool,
    pub urgency: Urgency,
}

impl<'a> Row<'a> {
    pub fn of_resource(run: &'a Run<'a>, index: usize) -> Self {
        let (resource, findings) = (&run.report.resources[index], run.report.findings_of_resource(index));
        let comparison = resource.comparison.as_ref();
        Self {
            generate_name: &resource.generate_name,
            sign: comparison.map(sign).unwrap_or_default(),
            gist: gist(resource, findings),
            sync: comparison.map(|it| sync(it, run.report.is_comparison)).unwrap_or_default(),
            health: resource.known_health(),
            is_unchecked: resource.health_unchecked,
            urgency: urgency(resource, findings, run.report.is_narrowed),
            ..Self::new(run, Subject::Resource(index), &resource.id, findings)
        }
    }

    /// An edit and an object made by hand have one finding each. `None` for any other.
    pub fn of_finding(run: &'a Run<'a>, finding: &'a Finding) -> Option<Self> {
        let new = |id| Self::new(run, finding.subject, id, std::slice::from_ref(finding));
        match finding.subject {
            Subject::Edit(index) => {
                let edit = &run.report.edits[index];
                let hook = if edit.of == Edited::Hook { "hook " } else { "" };
                let owner = edit.application.iter().map(|name| format!(" in {name}")).collect::<String>();
                let gist = format!("{hook}{}{owner}", edit.action.participle());
                let (generate_name, sign) = (&edit.generate_name, sign_of_edit(edit));
                Some(Self { generate_name, sign, gist, urgency: Urgency::Change, ..new(&edit.id) })
            }
            Subject::HandMade(index) => {
                let made = &run.report.hand_made[index];
                let (health, is_unchecked) = (made.health.as_ref(), made.health_unchecked);
                let is_unwell = health.is_some_and(|health| health.status != Status::Healthy);
                let urgency = if is_unwell { Urgency::Risk } else { Urgency::Note };
                Some(Self { gist: made.author(), health, is_unchecked, urgency, ..new(&made.id) })
            }
            _ => None,
        }
    }

    fn new(run: &'a Run<'a>, subject: Subject, id: &'a ResourceId, findings: &'a [Finding]) -> Self {
        Self {
            run,
            subject,
            findings,
            id,
            generate_name: "",
            sign: Cell::default(),
            gist: String::new(),
            sync: Cell::default(),
            health: None,
            is_unchecked: false,
            urgency: Urgency::None,
        }
    }

    pub fn draw(&self, is_open: bool, html: &mut Html) {
        let health = match self.health {
            _ if self.is_unchecked => Cell::new(UNCERTAIN, "not checked"),
            Some(health) => status_cell(Some(health)),
            None => Cell::default(),
        };
        let word = |cell: &Cell| cell.runs().next().map(|(_, word)| word.to_owned()).unwrap_or_default();
        let codes: Vec<_> = self.findings.iter().map(|finding| finding.code.to_string()).collect();
        let element = html.tag("details", "row").data("kind", &self.id.kind).data("codes", &codes.join(" "));
        element.data("sync", &word(&self.sync)).data("health", &word(&health)).flag("open", is_open).with(|html| {
            html.tag("summary", "").with(|html| {
                self.sign.runs().for_each(|(style, sign)| html.styled("span", "sign", style).text(sign));
                html.tag("span", "kind").text(&self.id.kind);
                let title = self.id.title(self.generate_name);
                html.tag("b", "").text(title.strip_prefix(&self.id.kind).unwrap_or(&title).trim_start());
                html.tag("span", "gist").text(parts::shortened(&self.gist, LONGEST_GIST));
                html.tag("span", "states").with(|html| {
                    if self.findings.iter().any(|it| matches!(it.code, Code::Rejected | Code::PodsRejected)) {
                        parts::badge(BAD, "Rejected", html);
                    }
                    parts::status(&self.sync, html);
                    parts::status(&health, html);
                });
            });
            let body = html.tag("div", "body").id(self.run.anchors.get(self.subject));
            body.with(|html| resource::details(self.run, self.subject, html));
        });
    }
}

/// Two sets of manifests are never in sync or out of it.
fn sync(comparison: &Comparison, is_comparison: bool) -> Cell {
    let cell = sync_cell(comparison);
    let (style, own) = cell.runs().next().unwrap_or((FAINT, ""));
    let word = match comparison.action {
        _ if !is_comparison || style == UNCERTAIN => own,
        Action::Create => "Added",
        Action::Update => "Changed",
        Action::Prune => "Removed",
        Action::None if comparison.sync.is_some() => "Same",
        Action::None | Action::Hook => own,
    };
    Cell::new(style, word)
}

fn urgency(resource: &Resource, findings: &[Finding], was_asked_for: bool) -> Urgency {
    let comparison = resource.comparison.as_ref();
    let only_stamps = comparison.is_some_and(|it| stamps::are_all(it, Part::Current));
    let of_finding = |finding: &Finding| match finding.code {
        _ if resource.is_untouched() || resource.renamed_to.is_some() => Urgency::Note,
        _ if finding.severity > Severity::Notice => Urgency::Risk,
        Code::Update | Code::PodsRestart if only_stamps => Urgency::Note,
        Code::OlderDrift | Code::Drift | Code::NotChecked => Urgency::Note,
        _ => Urgency::Change,
    };
    let others = [
        (was_asked_for || resource.health_before.is_some()).then_some(Urgency::Change),
        comparison
            .filter(|it| !it.differences.ignored.is_empty() || !it.not_compared.is_empty())
            .map(|_| Urgency::Note),
    ];
    findings.iter().map(of_finding).chain(others.into_iter().flatten()).max().unwrap_or_default()
}

fn gist(resource: &Resource, findings: &[Finding]) -> String {
    let older = if resource.is_untouched() && !findings.is_empty() { "not from this change: " } else { "" };
    let of_findings = findings.iter().find(|it| it.severity > Severity::Notice && !it.message.is_empty());
    let gist =
        of_findings.map(|it| it.message.clone()).or_else(|| of_comparison(resource, resource.comparison.as_ref()?));
    let gist = gist.or_else(|| resource.known_health().map(|health| health.message.clone()));
    format!("{older}{}", gist.unwrap_or_default()).trim_end_matches([':', ' ']).to_owned()
}

fn of_comparison(resource: &Resource, comparison: &Comparison) -> Option<String> {
    let differences = &comparison.differences;
    let fields = differences.changes.iter().filter(|change| !stamps::is_folded(change, comparison));
    let fields: Vec<_> = fields.map(|change| end_of(&change.path)).collect();
    let counted = |number: usize, noun: &str, rest: &str| (number > 0).then(|| words::count(number, noun) + rest);
    let gists = [
        resource.rename.as_ref().map(|rename| format!("replaces {}", rename.from)),
        resource.renamed_to.as_ref().map(|name| format!("replaced by {name}")),
        (comparison.action == Action::Create).then(|| "new".to_owned()),
        (comparison.action == Action::Prune).then(|| if comparison.deletes() { "removed" } else { "kept" }.to_owned()),
        (!fields.is_empty()).then(|| words::some_of(&fields)),
        (!differences.changes.is_empty()).then(|| "chart labels and checksums".to_owned()),
        counted(differences.unmanaged.len(), "hand edit", ""),
        counted(comparison.not_compared.len(), "value", " not compared"),
        counted(differences.ignored.len(), "difference", " ignored"),
    ];
    gists.into_iter().flatten().next()
}

/// A long path by its last two fields: `…containers[name=web].image`.
fn end_of(path: &FieldPath) -> String {
    let steps = path.steps();
    let fields: Vec<_> = (0..steps.len()).filter(|at| matches!(steps[*at], Step::Field(_))).collect();
    match fields[..] {
        [_, _, .., start, _] => format!("…{}", steps[start..].iter().cloned().collect::<FieldPath>()),
        _ => path.to_string(),
    }
}
