//! The changed lines of two texts, with the changed words marked where a line was only edited.

use std::ops::Range;

use similar::{ChangeTag, DiffOp, DiffTag, TextDiff};

const CONTEXT_LINES: usize = 1;
/// An edited line longer than this is not split into words.
const LONGEST_EDITED_LINE: usize = 20_000;
/// Words are compared only in as many lines as anyone would read.
pub const MOST_EDITED_LINES: usize = 200;

pub enum Line {
    Same(String),
    Removed(String),
    Added(String),
    /// Runs of words, from both versions of the line.
    Edited(Vec<(ChangeTag, String)>),
    /// Unchanged lines are left out here.
    Gap,
}

/// The search bounds its own steps. A time limit would make the output depend on the machine.
pub fn line_diff<'a>(old: &'a str, new: &'a str) -> TextDiff<'a, 'a, str> {
    TextDiff::from_lines(old, new)
}

pub fn lines(old: &str, new: &str) -> Vec<Line> {
    let diff = line_diff(old, new);
    let (old, new): (Vec<_>, Vec<_>) = (diff.iter_old_slices().collect(), diff.iter_new_slices().collect());
    let mut lines = Vec::new();
    for (index, group) in diff.grouped_ops(CONTEXT_LINES).iter().enumerate() {
        lines.extend((index > 0).then_some(Line::Gap));
        lines.extend(group.iter().flat_map(|operation| lines_of(operation, &old, &new)));
    }
    lines
}

fn lines_of(operation: &DiffOp, old: &[&str], new: &[&str]) -> Vec<Line> {
    let (tag, old_range, new_range) = operation.as_tag_tuple();
    let whole = |lines: &[&str], range: Range<usize>, line: fn(String) -> Line| -> Vec<Line> {
        lines[range].iter().map(|text| line(text.strip_suffix('\n').unwrap_or(text).to_owned())).collect()
    };
    if tag == DiffTag::Equal {
        return whole(old, old_range, Line::Same);
    }
    let pairs = old[old_range.clone()].iter().zip(&new[new_range.clone()]);
    if old_range.len() == new_range.len()
        && old_range.len() <= MOST_EDITED_LINES
        && let Some(edited) = pairs.map(|(old, new)| edited(old, new)).collect()
    {
        return edited;
    }
    whole(old, old_range, Line::Removed).into_iter().chain(whole(new, new_range, Line::Added)).collect()
}

/// `None` where the lines have too little in common to be read as one.
pub fn edited(old: &str, new: &str) -> Option<Line> {
    // A line end shows only where it is the difference.
    let (old, new) = old.strip_suffix('\n').zip(new.strip_suffix('\n')).unwrap_or((old, new));
    if old.len().max(new.len()) > LONGEST_EDITED_LINE {
        return Some(edited_in_one_place(old, new));
    }
    let (old_words, new_words) = (words(old), words(new));
    let diff = TextDiff::configure().diff_slices(&old_words, &new_words);
    let mut runs: Vec<(ChangeTag, String)> = Vec::new();
    for change in diff.iter_all_changes() {
        match runs.last_mut() {
            Some((tag, text)) if *tag == change.tag() => text.push_str(change.value()),
            _ => runs.push((change.tag(), change.value().to_owned())),
        }
    }
    let shared: usize =
        runs.iter().filter(|(tag, _)| *tag == ChangeTag::Equal).map(|(_, text)| text.trim().len()).sum();
    (shared * 4 >= old.trim().len().min(new.trim().len()) && shared > 0).then_some(Line::Edited(runs))
}

/// All between the first difference and the last counts as replaced.
fn edited_in_one_place(old: &str, new: &str) -> Line {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(same, _)| same.len_utf8()).sum()
    };
    let start = shared(&mut old.chars().zip(new.chars()));
    let end = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
    let runs = [
        (ChangeTag::Equal, &old[..start]),
        (ChangeTag::Delete, &old[start..old.len() - end]),
        (ChangeTag::Insert, &new[start..new.len() - end]),
        (ChangeTag::Equal, &old[old.len() - end..]),
    ];
    Line::Edited(runs.into_iter().filter(|(_, run)| !run.is_empty()).map(|(tag, run)| (tag, run.to_owned())).collect())
}

/// Runs of letters, digits and dots, and every other character alone.
fn words(line: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    let (mut words, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        words.push(&rest[..end]);
        rest = &rest[end..];
    }
    words
}
