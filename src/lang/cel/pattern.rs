//! Go's regular expressions, respelt for the `regex` crate.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use regex::{Regex, RegexBuilder};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Budget, Stop};

const COMPILED_BYTES: usize = 2 << 20;
const COMPILING_STEPS: usize = 2_000;
const KEPT: usize = 512;

/// The compiled `pattern`, paid for as one search of `text`.
pub fn compiled(pattern: &str, text: &str, budget: &Budget) -> Result<Rc<Regex>, Stop> {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<String, Result<Rc<Regex>, Stop>>> = RefCell::default();
    }
    // The price must not depend on what this thread happens to have compiled.
    if budget.is_first_use(FxBuildHasher.hash_one(pattern) as usize) {
        budget.spend(COMPILING_STEPS + pattern.len())?;
    }
    budget.read(text.len().saturating_mul(pattern.len() / 4 + 1))?;
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(known) = compiled.get(pattern) {
            return known.clone();
        }
        if compiled.len() >= KEPT {
            compiled.clear();
        }
        let built = RegexBuilder::new(&respell(pattern)).size_limit(COMPILED_BYTES).build().map(Rc::new);
        let built = built.map_err(|_| Stop::Unknown("a regular expression that is invalid or too large".to_owned()));
        compiled.entry(pattern.to_owned()).or_insert(built).clone()
    })
}

/// Go's `\d`, `\w`, `\s` and `\b` are ASCII, it has no operations on classes, and a brace that repeats nothing is itself.
fn respell(pattern: &str) -> String {
    let (mut out, mut rest) = (String::new(), pattern);
    // Where the members of the open class begin in `out`.
    let mut class: Option<usize> = None;
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        match (next, class) {
            ('\\', _) => length = escape(rest, &mut out),
            ('[', None) => {
                length += usize::from(rest.starts_with("[^"));
                out.push_str(&rest[..length]);
                class = Some(out.len());
            }
            ('[', Some(_)) if let Some(name) = class_name(rest) => {
                length = name.len();
                out.push_str(name);
            }
            (']', Some(start)) if out.len() > start => {
                class = None;
                out.push(']');
            }
            // A dash makes a range only between two single characters.
            ('-', Some(start)) if out.len() > start && !out.ends_with([']', '-']) && !rest.starts_with("-]") => {
                out.push('-');
            }
            ('[' | ']' | '&' | '~' | '-', Some(_)) => out.push_str(&format!(r"\x{:x}", next as u32)),
            ('{', None) if !is_repetition(rest) => out.push_str(r"\{"),
            _ => out.push(next),
        }
        rest = &rest[length..];
    }
    out
}

/// Respells the escape that `rest` begins with, and gives its length.
fn escape(rest: &str, out: &mut String) -> usize {
    let Some(escaped) = rest[1..].chars().next() else {
        out.push('\\');
        return 1;
    };
    let mut length = 1 + escaped.len_utf8();
    match escaped {
        'd' => out.push_str("[0-9]"),
        'D' => out.push_str("[^0-9]"),
        'w' => out.push_str("[0-9A-Za-z_]"),
        'W' => out.push_str("[^0-9A-Za-z_]"),
        's' => out.push_str(r"[\t\n\f\r ]"),
        'S' => out.push_str(r"[^\t\n\f\r ]"),
        'b' | 'B' => out.push_str(&format!(r"(?-u:\{escaped})")),
        'Q' => {
            let literal = rest[2..].split(r"\E").next().unwrap_or_default();
            out.push_str(&regex::escape(literal));
            length = rest.len().min(literal.len() + 4);
        }
        'p' | 'P' | 'x' if rest[2..].starts_with('{') => {
            length = rest.find('}').map_or(rest.len(), |end| end + 1);
            out.push_str(&rest[..length]);
        }
        _ if escaped.is_ascii_punctuation() => out.push_str(&format!(r"\x{:x}", escaped as u32)),
        _ => out.push_str(&rest[..length]),
    }
    length
}

/// `[:alpha:]`, if `rest` begins with such a name.
fn class_name(rest: &str) -> Option<&str> {
    let after = rest.strip_prefix("[:")?.trim_start_matches(|c: char| c == '^' || c.is_ascii_lowercase());
    after.starts_with(":]").then(|| &rest[..rest.len() - after.len() + 2])
}

fn is_repetition(rest: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let after = rest[1..].trim_start_matches(is_digit);
    let end = after.strip_prefix(',').map_or(after, |most| most.trim_start_matches(is_digit));
    rest[1..].starts_with(is_digit) && end.starts_with('}')
}
