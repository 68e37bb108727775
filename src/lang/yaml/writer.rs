//! Prints a value as YAML that kubectl reads back as the same value.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::characters::is_printable;
use super::scalar::Plain;
use super::scanner::LONGEST_SIMPLE_KEY;

/// One document, in block style, ending in a line break.
pub fn to_string(value: &Value) -> String {
    let mut out = String::new();
    match value {
        Value::Object(map) if !map.is_empty() => write_map(&mut out, map, 0, Place::Other),
        Value::Array(items) if !items.is_empty() => write_items(&mut out, items, 0),
        leaf => write_leaf(&mut out, leaf, None),
    }
    out
}

/// Where a map stands, which decides the keys that a reader wants first.
#[derive(Clone, Copy)]
enum Place {
    Metadata,
    Item,
    Other,
}

fn leading_keys(map: &Map<String, Value>, place: Place) -> &'static [&'static str] {
    match place {
        _ if map.contains_key("apiVersion") && map.contains_key("kind") => &["apiVersion", "kind", "metadata"],
        Place::Metadata => &["name", "generateName", "namespace"],
        Place::Item => &["name"],
        Place::Other => &[],
    }
}

/// The caller has indented the first line.
fn write_map(out: &mut String, map: &Map<String, Value>, indent: usize, place: Place) {
    let leading = leading_keys(map, place);
    let first = leading.iter().filter_map(|key| map.get_key_value(*key));
    for (index, (key, value)) in first.chain(map.iter().filter(|(key, _)| !leading.contains(&key.as_str()))).enumerate()
    {
        if index > 0 {
            pad(out, indent);
        }
        write_key(out, key, indent);
        match value {
            Value::Object(inner) if !inner.is_empty() => {
                out.push('\n');
                pad(out, indent + 2);
                write_map(out, inner, indent + 2, if key == "metadata" { Place::Metadata } else { Place::Other });
            }
            Value::Array(items) if !items.is_empty() => {
                out.push('\n');
                pad(out, indent);
                write_items(out, items, indent);
            }
            leaf => {
                out.push(' ');
                write_leaf(out, leaf, Some(indent + 2));
            }
        }
    }
}

/// The caller has indented the first line.
fn write_items(out: &mut String, items: &[Value], indent: usize) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            pad(out, indent);
        }
        out.push_str("- ");
        match item {
            Value::Object(map) if !map.is_empty() => write_map(out, map, indent + 2, Place::Item),
            Value::Array(inner) if !inner.is_empty() => write_items(out, inner, indent + 2),
            leaf => write_leaf(out, leaf, Some(indent + 2)),
        }
    }
}

fn write_key(out: &mut String, key: &str, indent: usize) {
    let start = out.len();
    write_inline(out, key);
    if out.len() - start > LONGEST_SIMPLE_KEY {
        out.insert_str(start, "? ");
        out.push('\n');
        pad(out, indent);
    }
    out.push(':');
}

/// `block_indent` is where the lines of a block scalar would start.
fn write_leaf(out: &mut String, leaf: &Value, block_indent: Option<usize>) {
    match (leaf, block_indent) {
        (Value::String(text), Some(indent)) if fits_block(text) => return write_block(out, text, indent),
        (Value::String(text), _) => write_inline(out, text),
        (other, _) => out.push_str(&other.to_string()),
    }
    out.push('\n');
}

fn fits_block(text: &str) -> bool {
    text.contains('\n')
        && !text.trim_start_matches('\n').starts_with('\t')
        && text.lines().all(|line| line.is_empty() || !line.trim_ascii().is_empty())
        && !text.trim_ascii().is_empty()
        && text.chars().all(|c| is_printable(c) || c == '\n' || c == '\t')
}

fn write_block(out: &mut String, text: &str, indent: usize) {
    out.push('|');
    if text.starts_with([' ', '\n']) {
        out.push('2');
    }
    out.push_str(match text.len() - text.trim_end_matches('\n').len() {
        0 => "-\n",
        1 => "\n",
        _ => "+\n",
    });
    for line in text.lines() {
        if !line.is_empty() {
            pad(out, indent);
        }
        out.push_str(line);
        out.push('\n');
    }
}

fn write_inline(out: &mut String, text: &str) {
    if fits_plain(text) {
        out.push_str(text);
    } else if text.contains(['"', '\\']) && !text.contains('\'') && text.chars().all(is_printable) {
        out.extend(["'", text, "'"]);
    } else {
        write_double_quoted(out, text);
    }
}

fn fits_plain(text: &str) -> bool {
    let starts_safely = match text.as_bytes() {
        [] | [b'-'] | [b'-', b' ', ..] | [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..] => false,
        [first, ..] => !b"?:,[]{}#&*!|>'\"%@` ".contains(first),
    };
    starts_safely
        && !text.ends_with([' ', ':'])
        && text.chars().all(is_printable)
        && !text.contains(": ")
        && !text.contains(" #")
        && Plain::of(text) == Plain::Text
        && !is_special_elsewhere(text)
}

/// Dates, times and the like, which kubectl reads as strings but other YAML 1.1 parsers do not.
fn is_special_elsewhere(text: &str) -> bool {
    let is_date = matches!(text.as_bytes(), [b'0'..=b'9', _, _, b'0'..=b'9', b'-', b'0'..=b'9', ..]);
    let is_base_60 = text.contains(':') && text.bytes().all(|byte| byte.is_ascii_digit() || b":._+-".contains(&byte));
    is_date || is_base_60 || matches!(text, "<<" | "=")
}

fn write_double_quoted(out: &mut String, text: &str) {
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            c if is_printable(c) => out.push(c),
            c => write!(out, "\\u{:04X}", u32::from(c)).unwrap_or_default(),
        }
    }
    out.push('"');
}

fn pad(out: &mut String, width: usize) {
    out.extend(std::iter::repeat_n(' ', width));
}
