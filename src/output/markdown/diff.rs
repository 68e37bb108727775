//! The lines of a `diff` block. A long line is cut around what changes in it.

use similar::ChangeTag;

use super::escape::LONGEST_LINE;
use crate::output::text_diff::Line;
use crate::output::values::{Shown, abridged, new_object};
use crate::report::{Change, Comparison};

/// So much of a long line stays on each side of a change.
const CONTEXT: usize = 40;
/// What a line may hold besides its sign and the marks of its cuts.
const ROOM: usize = LONGEST_LINE - 8;

/// `cause` follows the name of the field.
pub fn hunk(change: &Change, cause: &str) -> Vec<String> {
    let has_field = !change.path.steps().is_empty();
    let mut lines = Vec::from_iter(has_field.then(|| format!("@@ {} @@ {cause}", change.path).trim_end().to_owned()));
    match Shown::of(change) {
        Shown::Hidden(what) => lines.push(format!("! {what}")),
        Shown::Inline(from, to) => {
            lines.extend(change.from.as_ref().map(|_| format!("- {from}")));
            lines.extend(change.to.as_ref().map(|_| format!("+ {to}")));
        }
        Shown::Block(mut block) => {
            cut_shared_starts(&mut block);
            lines.extend(block.into_iter().flat_map(diff_lines));
        }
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
            let is_long = runs.iter().map(|(_, run)| run.len()).sum::<usize>() > ROOM;
            let side = |other| side_of(&runs, other, is_long);
            vec![format!("- {}", side(ChangeTag::Insert)), format!("+ {}", side(ChangeTag::Delete))]
        }
    }
}

/// One version of an edited line: all but the runs of the `other`.
fn side_of(runs: &[(ChangeTag, String)], other: ChangeTag, is_long: bool) -> String {
    let shown = |(place, (tag, run)): (usize, &(ChangeTag, String))| match tag {
        _ if *tag == other => String::new(),
        ChangeTag::Equal if is_long && place == 0 => without_start(run, run.chars().count().saturating_sub(CONTEXT)),
        ChangeTag::Equal if is_long && place == runs.len() - 1 => up_to(run, CONTEXT),
        ChangeTag::Equal if is_long => abridged(run, 2 * CONTEXT).into_owned(),
        _ => run.clone(),
    };
    up_to(&runs.iter().enumerate().map(shown).collect::<String>(), ROOM)
}

/// Long lines that replace others, and were not paired with them, lose the start that they share with one of those.
fn cut_shared_starts(block: &mut [Line]) {
    const MOST_COMPARED: usize = 50;
    for stretch in block.split_mut(|line| !matches!(line, Line::Removed(_) | Line::Added(_))) {
        let long = |line: &Line| match line {
            Line::Removed(text) | Line::Added(text) if text.len() > ROOM => {
                Some((matches!(line, Line::Added(_)), text.clone()))
            }
            _ => None,
        };
        let all: Vec<_> = stretch.iter().filter_map(long).take(MOST_COMPARED).collect();
        for line in stretch {
            let Some((is_added, own)) = long(line) else { continue };
            let shared = |other: &String| own.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
            let others = all.iter().filter(|(side, _)| *side != is_added);
            let start = others.map(|(_, other)| shared(other)).max().unwrap_or(0).saturating_sub(CONTEXT);
            let cut = up_to(&without_start(&own, start), ROOM);
            *line = if is_added { Line::Added(cut) } else { Line::Removed(cut) };
        }
    }
}

fn without_start(text: &str, characters: usize) -> String {
    (characters > 0).then_some('…').into_iter().chain(text.chars().skip(characters)).collect()
}

fn up_to(text: &str, characters: usize) -> String {
    text.chars().take(characters).chain(text.chars().nth(characters).map(|_| '…')).collect()
}

pub fn manifest(comparison: &Comparison) -> Vec<String> {
    new_object(comparison).lines().map(|line| format!("+ {line}")).collect()
}
