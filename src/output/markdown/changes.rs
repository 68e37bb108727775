//! Each different change once, folded, with all the resources that get it.

use std::cmp::Reverse;

use super::diff::{hunk, manifest};
use super::escape::{code, fenced, prose};
use super::fit::Item;
use super::names::{Named, Namer, listed, names, title};
use crate::object::{ARGO_GROUP, Action, ResourceId, SyncStatus, words};
use crate::output::grouping::{distinct, grouped};
use crate::output::{stamps, summary};
use crate::report::{Change, Comparison, Edit, EditAction, Edited, Part, Report, Resource, brief};

const MOST_LINES: usize = 150;
const MOST_LISTED: usize = 100;
/// So few changes are read anyway, so their diffs stand open.
const MOST_OPEN: usize = 3;
const MOST_OPEN_LINES: usize = 20;

/// What is the same for all resources of a group.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Common<'a> {
    rank: Rank,
    verb: &'static str,
    kind: &'a str,
    remark: String,
    diff: Vec<String>,
}

/// The order of the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Rank {
    Configuration,
    Resource,
    /// It only carries the changes above it.
    Definition,
}

impl Rank {
    fn of(id: &ResourceId) -> Self {
        if id.group == ARGO_GROUP && id.kind.starts_with("Application") { Self::Definition } else { Self::Resource }
    }
}

pub fn items(runs: &[Namer], part: Part) -> Vec<Item> {
    let of_resources = runs.iter().flat_map(|run| {
        let described = move |(resource, comparison)| {
            Some((describe(run.report, resource, comparison, part)?, run.resource(resource)))
        };
        run.report.comparisons().filter_map(described)
    });
    let of_edits = runs.iter().filter(|_| part == Part::Current);
    let of_edits = of_edits.flat_map(|run| run.report.edits.iter().map(|edit| (describe_edit(edit), run.edit(edit))));
    let mut groups = grouped(of_resources.chain(of_edits));
    // What comes last is cut first, so the changes that reach the most resources lead.
    groups.sort_by_key(|(common, all)| (common.rank, Reverse(all.len())));
    let may_be_open = part == Part::Current && groups.len() <= MOST_OPEN;
    let mut items: Vec<_> = groups.iter().map(|(common, all)| item(common, all, may_be_open)).collect();
    let before_definitions = groups.partition_point(|(common, _)| common.rank < Rank::Definition);
    items.splice(before_definitions..before_definitions, folded_stamps(runs, part));
    items
}

fn folded_stamps(runs: &[Namer], part: Part) -> Option<Item> {
    let all = runs.iter().flat_map(|run| run.report.comparisons().map(move |(resource, it)| (run, resource, it)));
    let all: Vec<_> = all.filter(|(.., comparison)| stamps::folded(comparison, part).next().is_some()).collect();
    all.first()?;
    let what =
        stamps::describe(all.iter().flat_map(|(.., comparison)| stamps::folded(comparison, part)), &|it| code(it));
    let named: Vec<_> = all.iter().map(|(run, resource, _)| run.resource(resource)).collect();
    Some(Item::line(format!("Chart labels and checksums ({what}) of {}", listed(&named, 3))))
}

fn describe<'a>(report: &Report, resource: &'a Resource, comparison: &Comparison, part: Part) -> Option<Common<'a>> {
    if comparison.sync != Some(SyncStatus::OutOfSync)
        || !comparison.differs_in(part)
        || stamps::are_all(comparison, part)
    {
        return None;
    }
    let cause = |change: &Change| if report.is_comparison { String::new() } else { summary::cause(change) };
    let of_changes = |changes: Vec<&Change>| changes.into_iter().flat_map(|it| hunk(it, &cause(it))).collect();
    let mut remark = summary::remark(comparison);
    let (verb, diff) = match (comparison.action, resource.rename.as_deref()) {
        (Action::Create, Some(rename)) => {
            remark = Some(format!("was {}", rename.from));
            ("Rename", of_changes(rename.changes.iter().collect()))
        }
        (Action::Prune, _) if resource.renamed_to.is_some() => return None,
        (Action::Create, None) => {
            (if comparison.refusal().is_some() { "Rejected create" } else { "Create" }, manifest(comparison))
        }
        (Action::Prune, _) => (if comparison.deletes() { "Delete" } else { "Keep" }, Vec::new()),
        (Action::Update | Action::None | Action::Hook, _) => (
            if comparison.refusal().is_some() { "Rejected update" } else { "Update" },
            of_changes(comparison.changes_in(part).filter(|it| !stamps::is_folded(it, comparison)).collect()),
        ),
    };
    Some(Common {
        rank: Rank::of(&resource.id),
        verb,
        kind: &resource.id.kind,
        remark: remark.unwrap_or_default(),
        diff,
    })
}

fn describe_edit(edit: &Edit) -> Common<'_> {
    let verb = match (edit.of, edit.action) {
        (Edited::Hook, EditAction::Add) => "New hook",
        (Edited::Hook, EditAction::Change) => "Changed hook",
        (Edited::Hook, EditAction::Remove) => "Removed hook",
        (_, EditAction::Add) => "Add",
        (_, EditAction::Change) => "Edit",
        (_, EditAction::Remove) => "Remove",
    };
    let remark = if edit.of == Edited::Manifest { "in Git; the comparison with live does not show this" } else { "" };
    let rank = if edit.of == Edited::Configuration { Rank::Configuration } else { Rank::of(&edit.id) };
    let diff = edit.changes.iter().flat_map(|change| hunk(change, "")).collect();
    Common { rank, verb, kind: &edit.id.kind, remark: remark.to_owned(), diff }
}

fn item(common: &Common, all: &[Named], may_be_open: bool) -> Item {
    let remark = if common.remark.is_empty() { String::new() } else { format!(" ({})", prose(&common.remark)) };
    if common.diff.is_empty() {
        return Item::line(format!("{} {}{remark}", common.verb, listed(all, MOST_LISTED)));
    }
    let about = match distinct(all.iter().map(|named| &named.label)).len() {
        1 if common.rank == Rank::Configuration => String::new(),
        1 => words::some_of(&distinct(all.iter().filter_map(|named| named.source).map(code))),
        _ => format!("The same in {}: {}", words::count(all.len(), "resource"), listed(all, MOST_LISTED)),
    };
    let cut = common.diff.len().checked_sub(MOST_LINES).filter(|left| *left > 0);
    let cut = cut.map(|left| format!("… {left} more lines left out"));
    let diff: Vec<_> = common.diff.iter().take(MOST_LINES).chain(&cut).collect();
    let open = if may_be_open && diff.len() <= MOST_OPEN_LINES { " open" } else { "" };
    let summary = format!("<summary>{} {}</summary>", common.verb, title(all));
    Item::block(
        format!("<details{open}>{summary}\n\n{about}{remark}\n\n{}\n</details>", fenced("diff", &diff)),
        Some(format!("{} {}{remark}", common.verb, names(all))),
    )
}

pub fn hand_made(runs: &[Namer]) -> Vec<Item> {
    let all = runs.iter().flat_map(|run| &run.report.hand_made);
    all.map(|made| Item::line(format!("{} {}", code(&made.id), prose(made.author())).trim_end().to_owned())).collect()
}

pub fn hand_edits(runs: &[Namer]) -> Vec<Item> {
    let of_run = |run: &Namer| -> Vec<Item> {
        let edits = run
            .report
            .comparisons()
            .flat_map(|(resource, it)| it.differences.unmanaged.iter().map(move |edit| (resource, edit)));
        let line = |(resource, edit): (_, &crate::kube::apply::Unmanaged)| {
            Item::line(format!(
                "{}: {} is {}",
                names(&[run.resource(resource)]),
                code(&edit.path),
                code(brief(&edit.value))
            ))
        };
        edits.map(line).collect()
    };
    runs.iter().flat_map(of_run).collect()
}

pub fn ignored(runs: &[Namer]) -> Vec<Item> {
    let hidden = runs.iter().flat_map(|run| {
        run.report.comparisons().flat_map(move |(resource, comparison)| {
            comparison
                .differences
                .ignored
                .iter()
                .map(move |ignored| (ignored.change.path.to_string(), run.resource(resource)))
        })
    });
    grouped(hidden).into_iter().map(|(field, all)| Item::line(format!("{} of {}", code(field), names(&all)))).collect()
}
