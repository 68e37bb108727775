//! The changed fields of one resource, in columns.

use similar::ChangeTag;

use crate::output::style::{BAD, FAINT, GOOD, PLAIN};
use crate::output::text_diff::Line;
use crate::output::values::{Shown, abridged};
use crate::output::{Cell, Page};
use crate::report::Change;

pub const INDENT: usize = 4;
/// Longer fields and values push their own line out, not the column.
const WIDEST_FIELD: usize = 64;
const WIDEST_VALUES: usize = 44;
/// Without `-v`, so much is shown of one value.
const MOST_LINES: usize = 40;
const LONGEST_RUN: usize = 200;

/// Each change, with its `note` in the last column.
pub fn changes(changes: &[(&Change, String)], page: &mut Page) {
    let row = |(change, note): &(&Change, String)| {
        let (values, block) = match Shown::of(change) {
            Shown::Inline(from, to) => (Cell::new(BAD, from).then(PLAIN, " → ").then(GOOD, to), Vec::new()),
            Shown::Hidden(what) => (Cell::plain(what), Vec::new()),
            Shown::Block(lines) => (Cell::default(), lines),
        };
        (Cell::plain(&change.path), values, Cell::new(FAINT, note), block)
    };
    let rows: Vec<_> = changes.iter().map(row).collect();
    let field_width = widest(rows.iter().map(|row| &row.0), WIDEST_FIELD);
    let values_width = widest(rows.iter().map(|row| &row.1), WIDEST_VALUES);
    for (field, values, note, block) in rows {
        let values = if values_width + values.width() > 0 { values.padded(values_width) } else { values };
        // A whole object or file has no field to name.
        if field.width() > 0 {
            page.line(INDENT, field.padded(field_width).join(values).join(note));
        }
        draw_block(block, page);
    }
}

fn widest<'a>(cells: impl Iterator<Item = &'a Cell>, limit: usize) -> usize {
    cells.map(Cell::width).filter(|width| *width <= limit).max().unwrap_or(0)
}

fn draw_block(lines: Vec<Line>, page: &mut Page) {
    let (total, verbose) = (lines.len(), page.verbose);
    let shown = if verbose { total } else { MOST_LINES };
    let text =
        |run: String| (if verbose { run } else { abridged(&run, LONGEST_RUN).into_owned() }).replace('\t', "    ");
    for line in lines.into_iter().take(shown) {
        let cell = match line {
            Line::Same(run) => Cell::new(FAINT, "│ ").then(FAINT, text(run)),
            Line::Removed(run) => Cell::new(BAD, "- ").then(BAD, text(run)),
            Line::Added(run) => Cell::new(GOOD, "+ ").then(GOOD, text(run)),
            Line::Gap => Cell::new(FAINT, "┊"),
            Line::Edited(runs) => runs.into_iter().fold(Cell::plain("~ "), |cell, (tag, run)| match tag {
                ChangeTag::Equal => cell.then(PLAIN, text(run)),
                ChangeTag::Delete => cell.then(BAD, format!("[-{}-]", text(run))),
                ChangeTag::Insert => cell.then(GOOD, format!("{{+{}+}}", text(run))),
            }),
        };
        page.line(INDENT + 2, cell);
    }
    if total > shown {
        page.line(INDENT + 2, Cell::new(FAINT, format!("… {} more lines; -v shows them", total - shown)));
    }
}
