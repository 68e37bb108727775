//! Rewrites a script where gopher-lua's syntax or tables differ from Lua 5.2's. No line moves.
//!
//! - An unknown escape such as `"\."` is the character itself there, and an error here.
//! - `pairs` goes in insertion order there, and in a different order on each run here. So `{b = 1, a = 2}` becomes
//!   `(ORDERED({b = 1, a = 2}, {"b","a"}))`, and the table remembers. It also remembers its last position, which is
//!   its length there even where the list has gaps.

/// The prelude passes the function of this name to every chunk, after its globals.
const ORDERED: &str = "__driftcheck_ordered";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// White space or a comment.
    Blank,
    /// A name, keyword or number.
    Word,
    Quoted,
    Other,
}

#[derive(Clone, Copy, Debug)]
struct Token<'a> {
    kind: Kind,
    text: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tables {
    Watched,
    /// The engine's own, which are faster.
    Plain,
}

pub fn translate(source: &str, tables: Tables) -> String {
    let mut output = format!("local _ENV, {ORDERED} = ...; ");
    // The keys written so far in each open constructor.
    let mut constructors: Vec<Vec<String>> = Vec::new();
    let mut before = [Token { kind: Kind::Blank, text: "" }; 3];
    for token in tokens(source) {
        match (token.text, constructors.last_mut()) {
            ("{", _) if tables == Tables::Watched => {
                constructors.push(Vec::new());
                output.extend(["(", ORDERED, "({"]);
            }
            ("}", Some(keys)) => {
                output.extend(["}, {", &keys.join(","), "}))"]);
                constructors.pop();
            }
            ("=", Some(keys)) => {
                keys.extend(assigned_key(before));
                output.push('=');
            }
            _ if token.kind == Kind::Quoted => output.push_str(&with_known_escapes(token.text)),
            _ => output.push_str(token.text),
        }
        if token.kind != Kind::Blank {
            before = [before[1], before[2], token];
        }
    }
    output
}

/// The key, as a string literal, that the three tokens before an `=` in a constructor name.
fn assigned_key([first, second, third]: [Token; 3]) -> Option<String> {
    if third.kind == Kind::Word && matches!(second.text, "{" | "," | ";") {
        return Some(format!("\"{}\"", third.text));
    }
    let is_bracketed = first.text == "[" && second.kind == Kind::Quoted && third.text == "]";
    (is_bracketed && !second.text.contains(['\n', '\r'])).then(|| with_known_escapes(second.text))
}

fn with_known_escapes(literal: &str) -> String {
    let mut output = String::with_capacity(literal.len());
    let mut characters = literal.chars();
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        if escaped.is_none_or(|escaped| escaped.is_ascii_digit() || "abfnrtv\\\"'\n\r".contains(escaped)) {
            output.push(character);
        }
        output.extend(escaped);
    }
    output
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let (kind, length) = next_token(rest)?;
        let text;
        (text, rest) = rest.split_at(length);
        Some(Token { kind, text })
    })
}

/// What is not closed runs to the end, and the compiler then complains of it.
fn next_token(text: &str) -> Option<(Kind, usize)> {
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let run_of = |belongs: &dyn Fn(char) -> bool| text.find(|character| !belongs(character)).unwrap_or(text.len());
    let first = text.chars().next()?;
    Some(match first {
        '-' if text.starts_with("--") => match long_bracket_length(&text[2..]) {
            Some(length) => (Kind::Blank, 2 + length),
            None => (Kind::Blank, run_of(&|character| character != '\n' && character != '\r')),
        },
        '"' | '\'' => (Kind::Quoted, quoted_length(text, first)),
        '[' => (Kind::Other, long_bracket_length(text).unwrap_or(1)),
        '=' | '~' | '<' | '>' if text[1..].starts_with('=') => (Kind::Other, 2),
        _ if first.is_whitespace() => (Kind::Blank, run_of(&char::is_whitespace)),
        _ if is_word(first) => (Kind::Word, run_of(&is_word)),
        _ => (Kind::Other, first.len_utf8()),
    })
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        if character == quote {
            return offset + 1;
        }
        if character == '\\' {
            characters.next();
        }
    }
    text.len()
}

/// The length of the `[==[ ... ]==]` that `text` starts with.
fn long_bracket_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let level = inside.len() - inside.trim_start_matches('=').len();
    let body = inside[level..].strip_prefix('[')?;
    let closing = format!("]{}]", &inside[..level]);
    Some(body.find(&closing).map_or(text.len(), |end| 2 * closing.len() + end))
}
