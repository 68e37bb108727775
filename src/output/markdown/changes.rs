//! Each different change once, folded, with all the resources that get it.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde_json::Value;
use similar::ChangeTag;

use super::escape::{code, fenced, html_code, prose};
use super::fit::Item;
use crate::kube::normalize::minimal;
use crate::kube::schema::Registry;
use crate::lang::yaml;
use crate::object::{Action, Lookup, SyncStatus, words};
use crate::output::summary;
use crate::output::text_diff::Line;
use crate::output::values::Shown;
use crate::report::{Change, Comparison, Part, Report, Resource, brief};

const MOST_LINES: usize = 150;
const MOST_NAMES: usize = 10;
const MOST_LISTED: usize = 100;

/// What is the same for all resources of a group.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Common<'a> {
    verb: &'static str,
    kind: &'a str,
    remark: String,
    diff: Vec<String>,
}

pub fn items(report: &Report, part: Part) -> Vec<Item> {
    let described = report
        .comparisons()
        .filter_map(|(resource, comparison)| Some((describe(report, resource, comparison, part)?, resource)));
    let mut groups = grouped(described);
    // What comes last is cut first, so the changes that reach the most resources lead.
    groups.sort_by_key(|(_, resources)| std::cmp::Reverse(resources.len()));
    groups.into_iter().map(|(common, resources)| item(&common, &resources)).collect()
}

/// Those with equal keys together, in the order in which the keys first occur.
pub fn grouped<K: Clone + Eq + Hash, V>(entries: impl Iterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for (key, value) in entries {
        let place = *places.entry(key).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(value);
    }
    groups
}

/// The first few resources, in code spans.
pub fn names(resources: &[&Resource]) -> String {
    listed(resources, MOST_NAMES)
}

fn listed(resources: &[&Resource], most: usize) -> String {
    let shown: Vec<_> = resources.iter().take(most).map(|resource| code(label(resource))).collect();
    shown.join(", ")
        + &if resources.len() > most { format!(" and {} more", resources.len() - most) } else { String::new() }
}

fn label(resource: &Resource) -> String {
    resource
        .application
        .as_ref()
        .map_or_else(|| resource.to_string(), |application| format!("{resource} ({application})"))
}

fn describe<'a>(report: &Report, resource: &'a Resource, comparison: &Comparison, part: Part) -> Option<Common<'a>> {
    let is_new_hook = comparison.action == Action::Hook && comparison.touched == Some(true) && part == Part::Current;
    if !is_new_hook && (comparison.sync != Some(SyncStatus::OutOfSync) || !comparison.differs_in(part)) {
        return None;
    }
    let of_changes =
        |changes: &mut dyn Iterator<Item = &Change>| changes.flat_map(|change| hunk(report, change)).collect();
    let mut remark = summary::remark(comparison).map(str::to_owned);
    let (verb, diff) = match (comparison.action, resource.rename.as_deref()) {
        (Action::Create, Some(rename)) => {
            remark = Some(format!("was {}", rename.from));
            ("Rename", of_changes(&mut rename.changes.iter()))
        }
        (Action::Prune, _) if resource.renamed_to.is_some() => return None,
        (Action::Create, None) => ("Create", manifest(comparison)),
        (Action::Prune, _) => (if comparison.deletes() { "Delete" } else { "Keep" }, Vec::new()),
        (Action::Hook, _) => ("Changed hook", Vec::new()),
        (Action::Update | Action::None, _) => (
            if comparison.rejected.is_some() { "Rejected update" } else { "Update" },
            of_changes(&mut comparison.changes_in(part)),
        ),
    };
    Some(Common { verb, kind: &resource.id.kind, remark: remark.unwrap_or_default(), diff })
}

fn item(common: &Common, resources: &[&Resource]) -> Item {
    let remark = if common.remark.is_empty() { String::new() } else { format!(" ({})", prose(&common.remark)) };
    let line = format!("{} {}{remark}", common.verb, names(resources));
    if common.diff.is_empty() {
        return Item::line(format!("{} {}{remark}", common.verb, listed(resources, MOST_LISTED)));
    }
    let (more, all) = match resources {
        [only] => (String::new(), only.source.as_ref().map(code).unwrap_or_default()),
        _ => (
            format!(" and {} more", resources.len() - 1),
            format!("The same in {}: {}", words::count(resources.len(), "resource"), listed(resources, MOST_LISTED)),
        ),
    };
    let cut = common
        .diff
        .len()
        .checked_sub(MOST_LINES)
        .filter(|left| *left > 0)
        .map(|left| format!("… {left} more lines left out"));
    let diff: Vec<_> = common.diff.iter().take(MOST_LINES).chain(&cut).collect();
    let title = format!("{} {}{more}", common.verb, html_code(label(resources[0])));
    Item::block(
        format!("<details><summary>{title}</summary>\n\n{all}{remark}\n\n{}\n</details>", fenced("diff", &diff)),
        Some(line),
    )
}

fn hunk(report: &Report, change: &Change) -> Vec<String> {
    let cause = if report.is_comparison { String::new() } else { summary::cause(change) };
    let mut lines = vec![format!("@@ {} @@ {cause}", change.path).trim_end().to_owned()];
    match Shown::of(change) {
        Shown::Hidden(what) => lines.push(format!("! {what}")),
        Shown::Inline(from, to) => {
            lines.extend(change.from.as_ref().map(|_| format!("- {from}")));
            lines.extend(change.to.as_ref().map(|_| format!("+ {to}")));
        }
        Shown::Block(block) => lines.extend(block.into_iter().flat_map(diff_lines)),
    }
    lines
}

fn diff_lines(line: Line) -> Vec<String> {
    match line {
        Line::Same(text) => vec![format!("  {text}")],
        Line::Removed(text) => vec![format!("- {text}")],
        Line::Added(text) => vec![format!("+ {text}")],
        Line::Gap => vec!["  …".to_owned()],
        Line::Edited(runs) => {
            let without =
                |other| runs.iter().filter(|(tag, _)| *tag != other).map(|(_, run)| run.as_str()).collect::<String>();
            vec![format!("- {}", without(ChangeTag::Insert)), format!("+ {}", without(ChangeTag::Delete))]
        }
    }
}

/// A new object, without what differs only by environment or is the server's default.
fn manifest(comparison: &Comparison) -> Vec<String> {
    let mut object =
        comparison.differences.compared.as_ref().and_then(|objects| objects.predicted.clone()).unwrap_or(Value::Null);
    minimal(&mut object, &Registry::default());
    object.remove_at(&["metadata", "namespace"]);
    yaml::to_string(&object).lines().map(|line| format!("+ {line}")).collect()
}

pub fn hand_edits(report: &Report) -> Vec<Item> {
    let edits = report
        .comparisons()
        .flat_map(|(resource, comparison)| comparison.differences.unmanaged.iter().map(move |edit| (resource, edit)));
    edits
        .map(|(resource, edit)| {
            Item::line(format!("{}: {} is {}", code(label(resource)), code(&edit.path), code(brief(&edit.value))))
        })
        .collect()
}

pub fn ignored(report: &Report) -> Vec<Item> {
    let hidden = report.comparisons().flat_map(|(resource, comparison)| {
        comparison.differences.ignored.iter().map(move |ignored| (ignored.change.path.to_string(), resource))
    });
    grouped(hidden)
        .into_iter()
        .map(|(field, resources)| Item::line(format!("{} in {}", code(field), names(&resources))))
        .collect()
}
