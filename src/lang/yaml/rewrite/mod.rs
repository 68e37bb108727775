//! Edits the text of a document until it holds another value. Comments, order and style stay.
//!
//! It makes one small edit at a time and reads the result again, so whatever it returns is known to read as asked. An
//! edit to an anchored value, say, is followed by one to each alias that should not have changed with it.

mod outline;
mod style;

use std::ops::Range;

use serde_json::{Map, Value};

use self::outline::{Form, Node, Part, outline};
use self::style::{Style, column, line_start};
use super::parse_value;
use crate::object::{Limits, Origin};

/// Each edit means parsing again. These bound what one document may cost.
const MOST_EDITS: usize = 2000;
const MOST_BYTES: usize = 64 << 20;

type Edit = (Range<usize>, String);

/// `text` is one document, with `\n` for line ends. `None` where it cannot be edited.
pub fn rewrite(text: &str, wanted: &Value, limits: &Limits) -> Option<String> {
    let mut text = text.to_owned();
    let style = Style::of(&text, &parse_value(&text, &Origin::file(""), limits).ok().and_then(|_| outline(&text))?);
    for _ in 0..MOST_EDITS.min(MOST_BYTES / text.len().max(1)) {
        let value = parse_value(&text, &Origin::file(""), limits).ok()?;
        if value == *wanted {
            return Some(text);
        }
        let (range, replacement) = Editor { text: &text, style }.within(&outline(&text)?, &value, wanted)?;
        text.replace_range(range, &replacement);
    }
    None
}

struct Editor<'a> {
    text: &'a str,
    style: Style,
}

/// The parts of a map or list.
#[derive(Clone, Copy)]
struct Siblings<'a> {
    parts: &'a [Part],
    is_flow: bool,
    is_map: bool,
}

impl Editor<'_> {
    /// The first edit inside `node`. `None` where it has to be replaced whole.
    fn within(&self, node: &Node, old: &Value, new: &Value) -> Option<Edit> {
        match (&node.form, old, new) {
            (Form::Map { is_flow, parts }, Value::Object(old), Value::Object(new))
                if !parts.is_empty() && !new.is_empty() =>
            {
                self.in_map(Siblings { parts, is_flow: *is_flow, is_map: true }, old, new)
            }
            (Form::List { is_flow, parts }, Value::Array(old), Value::Array(new))
                if !parts.is_empty() && !new.is_empty() =>
            {
                self.in_list(Siblings { parts, is_flow: *is_flow, is_map: false }, old, new)
            }
            _ => None,
        }
    }

    /// Additions come first, so that the map is never empty on the way.
    fn in_map(&self, map: Siblings, old: &Map<String, Value>, new: &Map<String, Value>) -> Option<Edit> {
        let place = |key: &str| map.parts.iter().rposition(|part| part.key == key);
        match new.iter().find(|(key, value)| old.get(*key) != Some(value)) {
            Some((key, value)) => Some(match place(key) {
                Some(index) => self.change(map, index, old.get(key)?, value),
                None => self.insert(map, map.parts.len(), Some(key), value),
            }),
            None => Some(self.remove(map, place(old.keys().find(|key| !new.contains_key(*key))?)?)),
        }
    }

    fn in_list(&self, list: Siblings, old: &[Value], new: &[Value]) -> Option<Edit> {
        let index = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail = old[index..].iter().rev().zip(new[index..].iter().rev()).take_while(|(a, b)| a == b).count();
        let is_alike = |a: &Value, b: &Value| a == b || a.get("name").is_some_and(|name| b.get("name") == Some(name));
        Some(match (&old[index..old.len() - tail], &new[index..new.len() - tail]) {
            (_, []) => self.remove(list, index),
            ([], [wanted, ..]) => self.insert(list, index, None, wanted),
            ([have, later @ ..], [wanted, still_wanted @ ..]) => {
                if !is_alike(have, wanted) && still_wanted.iter().any(|item| is_alike(have, item)) {
                    self.insert(list, index, None, wanted)
                } else if !is_alike(have, wanted) && later.iter().any(|item| is_alike(item, wanted)) {
                    self.remove(list, index)
                } else {
                    self.change(list, index, have, wanted)
                }
            }
        })
    }

    fn change(&self, siblings: Siblings, index: usize, old: &Value, new: &Value) -> Edit {
        let Part { start, opening, value: node, .. } = &siblings.parts[index];
        if let Some(edit) = self.within(node, old, new) {
            return edit;
        }
        let written = &self.text[node.range.clone()];
        let one_line = new.as_str().filter(|text| !text.contains(char::is_control));
        let in_place = match (written.chars().next(), one_line) {
            (Some('"'), Some(_)) => Some(new.to_string()),
            (Some('\''), Some(text)) => Some(format!("'{}'", text.replace('\'', "''"))),
            (Some(_), _) if siblings.is_flow => Some(self.style.flow(new)),
            (None, _) if siblings.is_flow => Some(format!(" {}", self.style.flow(new))),
            _ => None,
        };
        if let Some(replacement) = in_place {
            return (node.range.clone(), replacement);
        }
        let column = column(self.text, *start);
        let replacement =
            self.style.after_opening(siblings.is_map, new, column + self.extra_indent(written, column, new));
        if matches!(node.form, Form::Leaf) && !written.is_empty() && !replacement.contains('\n') {
            return (node.range.clone(), replacement.trim_start().to_owned());
        }
        // A comment at the end of the line would end up inside what now follows, so it moves to the first line.
        let end = self.line_end(node.range.end);
        let (first, rest) = replacement.split_at(replacement.find('\n').unwrap_or(replacement.len()));
        (*opening..end, format!("{first}{}{rest}", &self.text[node.range.end..end]))
    }

    /// How much deeper than usual the block scalar `written` stands, so that its unchanged lines stay as they are.
    fn extra_indent(&self, written: &str, column: usize, new: &Value) -> usize {
        let needs_indicator = new.as_str().is_none_or(|text| text.starts_with([' ', '\n']));
        let line =
            written.lines().skip(1).find(|line| !line.trim().is_empty()).filter(|_| written.starts_with(['|', '>']));
        line.filter(|_| !needs_indicator)
            .map_or(0, |line| (line.len() - line.trim_start().len()).saturating_sub(column + 2))
    }

    fn insert(
        &self,
        Siblings { parts, is_flow, .. }: Siblings,
        index: usize,
        key: Option<&str>,
        value: &Value,
    ) -> Edit {
        let neighbour = &parts[index.saturating_sub(1)];
        let column = column(self.text, neighbour.start);
        let new_line = format!("\n{:column$}", "");
        let (part, gap, after) = match is_flow {
            true if self.starts_line(neighbour) => {
                (self.style.flow_part(key, value), format!(",{new_line}"), neighbour.end())
            }
            true => (self.style.flow_part(key, value), ", ".to_owned(), neighbour.end()),
            false => (self.style.block_part(key, value, column), new_line, self.line_end(neighbour.end())),
        };
        if index == 0 { (neighbour.start..neighbour.start, part + &gap) } else { (after..after, gap + &part) }
    }

    fn remove(&self, Siblings { parts, is_flow, .. }: Siblings, index: usize) -> Edit {
        let part = &parts[index];
        let range = match parts.get(index + 1) {
            _ if !is_flow && self.starts_line(part) => match line_start(self.text, part.start) {
                0 => 0..(self.line_end(part.end()) + 1).min(self.text.len()),
                start => start - 1..self.line_end(part.end()),
            },
            Some(next) => part.start..next.start,
            None => parts[index.saturating_sub(1)].end().min(part.start)..part.end(),
        };
        (range, String::new())
    }

    fn starts_line(&self, part: &Part) -> bool {
        self.text[line_start(self.text, part.start)..part.start].trim().is_empty()
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Value {
        parse_value(text, &Origin::file(""), &Limits::default()).unwrap()
    }

    /// Rewriting `before` to the value of `after` gives that very text.
    #[test]
    fn only_what_changes_is_touched() {
        for (before, after) in [
            ("b: 1 # one\n# two\na: x\n", "b: 2 # one\n# two\na: x\nc: \"on\"\n"),
            ("a: \"x\"\nb: 'x' # c\nc: x\n", "a: \"y\"\nb: 'it''s' # c\nc: \"1\"\n"),
            ("a: {b: 1, c: 2}\nd: [x]\n", "a: {c: 2, e: \"a:b\"}\nd: [w, x, z]\n"),
            ("l:\n  - b: 1\n    name: x # kept\n", "l:\n  - name: x # kept\n  - name: z\n    env:\n      - 1\n"),
            ("l:\n- name: a\n# about b\n- name: b\n", "l:\n# about b\n- name: b\n  v: 1\n"),
            (
                "m:\n    t: |\n        one\n        two\n    u: 1\n",
                "m:\n    t: |\n        one\n        three\n    u:\n        v: 1\n",
            ),
            ("r: {} # none\ne:\nz: 1", "r: # none\n  a: 1\ne: 2\nz: 1"),
            ("a: &x\n  k: 1\nb: *x\n", "a: &x\n  k: 2\nb:\n  k: 1\n"),
            ("{\n  \"a\": \"x\",\n  \"b\": 1\n}\n", "{\n  \"a\": \"x\",\n  \"c\": {\"d\": \"e\"}\n}\n"),
        ] {
            assert_eq!(rewrite(before, &read(after), &Limits::default()).as_deref(), Some(after));
        }
    }

    fn random(random: &mut fastrand::Rng, depth: usize) -> Value {
        const TEXTS: [&str; 9] = ["a", "b", "name", "on", "", "x: y", "a, [b]", "one\ntwo\n", " é # no\n\nend"];
        let text = |random: &mut fastrand::Rng| TEXTS[random.usize(..TEXTS.len())];
        match random.usize(..if depth == 0 { 3 } else { 7 }) {
            0 => random.u8(..3).into(),
            1 | 2 => text(random).into(),
            3 | 4 => (0..random.usize(..4)).map(|_| self::random(random, depth - 1)).collect(),
            _ => (0..random.usize(..4)).map(|_| (text(random), self::random(random, depth - 1))).collect(),
        }
    }

    #[test]
    fn any_document_can_become_any_other() {
        for seed in 0..400 {
            let mut source = fastrand::Rng::with_seed(seed);
            let [old, new] =
                [(); 2].map(|()| serde_json::json!({"k": random(&mut source, 3), "z": random(&mut source, 2)}));
            for text in [super::super::to_string(&old), format!("{old:#}\n")] {
                assert_eq!(
                    rewrite(&text, &new, &Limits::default()).map(|text| read(&text)),
                    Some(new.clone()),
                    "{text}"
                );
            }
        }
    }
}
