//! `${NAME}` and the shell-like forms around it, as Flux expands them after a build.
//!
//! It is not the shell: `$NAME` stays, `$$` is `$`, and `:-`, `:=`, `:+` and `:?` all give a default.

use regex::Regex;

use crate::object::{Error, Result, hidden};

const MAX_DEPTH: usize = 32;

/// Longer spellings come before their beginnings.
const OPERATORS: [&str; 18] =
    [":=", ":-", ":?", ":+", "=", ":", "^^", "^", ",,", ",", "##", "#", "%%", "%", "//", "/#", "/%", "/"];

/// Gives the value of a variable. It is also told whether the reference has a default.
pub type Variables<'v> = dyn FnMut(&str, bool) -> String + 'v;

/// No error quotes a value. `most_bytes` limits the result.
pub fn expand(text: &str, variables: &mut Variables, most_bytes: usize) -> Result<String> {
    let (mut parser, mut expanded) = (Parser { rest: text, variables, most_bytes, depth: 0 }, String::new());
    while let Some(at) = parser.rest.find('$') {
        expanded.push_str(&parser.rest[..at]);
        parser.rest = &parser.rest[at..];
        if parser.take("${") {
            expanded.push_str(&parser.reference()?);
            parser.check_size(expanded.len())?;
        } else {
            _ = parser.take("$$") || parser.take("$");
            expanded.push('$');
        }
    }
    Ok(expanded + parser.rest)
}

struct Parser<'t, 'v, 'f> {
    rest: &'t str,
    variables: &'v mut Variables<'f>,
    most_bytes: usize,
    depth: usize,
}

impl Parser<'_, '_, '_> {
    fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_all(&mut self, mark: char) -> bool {
        let is_there = self.rest.starts_with(mark);
        self.rest = self.rest.trim_start_matches(mark);
        is_there
    }

    fn check_size(&self, bytes: usize) -> Result<()> {
        if bytes > self.most_bytes || self.depth > MAX_DEPTH {
            return Err(Error::new("its variables are nested too deeply, or expand to too much text"));
        }
        Ok(())
    }

    /// From after `${` to after `}`.
    fn reference(&mut self) -> Result<String> {
        self.depth += 1;
        self.check_size(0)?;
        let is_length = self.take("#");
        let (name, rest) =
            self.rest.split_at(self.rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(self.rest.len()));
        self.rest = rest;
        let operator = OPERATORS.into_iter().find(|operator| !is_length && self.take(operator)).unwrap_or_default();
        let arguments = self.arguments(operator)?.filter(|_| !name.is_empty() && self.take("}"));
        let arguments = arguments.ok_or_else(|| {
            Error::new(format!(
                "the reference that begins with ${{{name}{operator} is malformed; write $${{ for a plain ${{"
            ))
        })?;
        self.depth -= 1;
        let value = (self.variables)(name, is_default(operator));
        if hidden::occurs_in(&value) && (is_length || !operator.is_empty()) {
            return Ok(hidden::placeholder(name));
        }
        if let ("//", [pattern, replacement]) = (operator, &arguments[..]) {
            self.check_size(value.matches(pattern.as_str()).count().saturating_mul(replacement.len()))?;
        }
        Ok(if is_length { value.len().to_string() } else { apply(operator, value, &arguments) })
    }

    /// `None` where they are malformed.
    fn arguments(&mut self, operator: &str) -> Result<Option<Vec<String>>> {
        let mut arguments = Vec::new();
        match operator {
            _ if is_default(operator) => {
                let mut default = String::new();
                while let Some(part) = self.argument(&['}'], false)? {
                    default.push_str(&part);
                    self.check_size(default.len())?;
                }
                arguments.push(Some(default));
            }
            ":" => {
                arguments.push(self.argument(&[':', '}'], false)?);
                if self.take_all(':') {
                    arguments.push(self.argument(&['}'], false)?);
                }
            }
            "#" | "##" | "%" | "%%" => arguments.push(self.argument(&['}'], false)?),
            "/" | "//" | "/#" | "/%" => {
                arguments.push(self.argument(&['/'], true)?.filter(|_| self.take_all('/')));
                arguments.extend(self.argument(&['}'], true)?.map(Some));
            }
            _ => {}
        }
        Ok(arguments.into_iter().collect())
    }

    /// One reference, or the text up to the next reference or one of `ends`. `None` where there is neither.
    fn argument(&mut self, ends: &[char], has_escapes: bool) -> Result<Option<String>> {
        if self.take("${") {
            return self.reference().map(Some);
        }
        let mut text = String::new();
        while !self.rest.starts_with(ends) && !self.rest.starts_with("${") {
            let is_escape = has_escapes && ["$$", r"\/", r"\\"].iter().any(|escape| self.rest.starts_with(escape));
            let mut characters = self.rest.chars();
            let Some(next) = characters.nth(is_escape.into()) else { break };
            text.push(next);
            self.rest = characters.as_str();
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }
}

fn is_default(operator: &str) -> bool {
    [":=", ":-", ":?", ":+", "="].contains(&operator)
}

fn apply(operator: &str, value: String, arguments: &[String]) -> String {
    let (first, rest) = value.split_at(value.chars().next().map_or(0, char::len_utf8));
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    match (operator, arguments) {
        (_, [default]) if is_default(operator) && value.is_empty() => default.clone(),
        ("^^", _) => value.to_uppercase(),
        (",,", _) => value.to_lowercase(),
        ("^", _) => first.to_uppercase() + rest,
        (",", _) => first.to_lowercase() + rest,
        (":", [start, length @ ..]) => substring(&value, start, length.first()).unwrap_or(value),
        ("#" | "##", [glob]) => without_prefix(&value, glob, operator == "##").to_owned(),
        ("%" | "%%", [glob]) => reversed(without_prefix(&reversed(&value), &reversed(glob), operator == "%%")),
        ("/", [old, new @ ..]) => value.replacen(old, &new.concat(), 1),
        ("//", [old, new @ ..]) => value.replace(old, &new.concat()),
        ("/#", [old, new]) => value.strip_prefix(old).map(|rest| format!("{new}{rest}")).unwrap_or(value),
        ("/%", [old, new]) => value.strip_suffix(old).map(|rest| format!("{rest}{new}")).unwrap_or(value),
        _ => value,
    }
}

/// By bytes. A negative start counts from the end.
fn substring(value: &str, start: &str, length: Option<&String>) -> Option<String> {
    let start: isize = start.parse().ok()?;
    let start = if start < 0 { value.len().saturating_add_signed(start) } else { start.unsigned_abs() };
    let length = length.map_or(Some(usize::MAX), |length| length.parse().ok())?;
    Some(String::from_utf8_lossy(&value.bytes().skip(start).take(length).collect::<Vec<_>>()).into_owned())
}

fn without_prefix<'a>(value: &'a str, glob: &str, is_longest: bool) -> &'a str {
    let (mut pattern, mut characters, mut is_in_class) = ("(?s)^".to_owned(), glob.chars(), false);
    while let Some(character) = characters.next() {
        match character {
            '\\' => pattern.extend(characters.next().map(|next| regex::escape(&next.to_string()))),
            '[' | ']' if is_in_class == (character == ']') => {
                is_in_class = !is_in_class;
                pattern.push(character);
            }
            '^' | '-' if is_in_class => pattern.push(character),
            // What is taken off is never empty.
            '*' if glob == "*" && !is_longest => pattern.push('.'),
            '*' if !is_in_class => pattern.push_str(if is_longest { ".*" } else { ".*?" }),
            '?' if !is_in_class => pattern.push('.'),
            _ => pattern.push_str(&regex::escape(&character.to_string())),
        }
    }
    Regex::new(&pattern).ok().and_then(|prefix| prefix.find(value)).map_or(value, |found| &value[found.end()..])
}
