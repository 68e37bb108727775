//! Lua's string patterns, as gopher-lua reads them: it has no `%f`.
//!
//! The engine's own matcher cannot be stopped, and one match can take years.

use std::ops::Range;

use crate::lang::Deadline;

const MAX_LENGTH: usize = 1 << 16;
const MAX_CAPTURES: usize = 32;
/// Each repetition that matches is a level of recursion.
const MAX_DEPTH: usize = 200;
const STEPS_BETWEEN_CLOCK_READINGS: usize = 1 << 14;

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Malformed(&'static str),
    OutOfTime,
}

type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Capture {
    Text(Range<usize>),
    /// `()`
    Position(usize),
}

#[derive(Debug)]
pub struct Match {
    pub whole: Range<usize>,
    pub captures: Vec<Capture>,
}

/// The first match of `pattern` in `subject` at or after the offset `from`.
pub fn find(subject: &[u8], pattern: &[u8], from: usize, deadline: &Deadline) -> Result<Option<Match>> {
    let unanchored = pattern.strip_prefix(b"^");
    let (items, captures) = parse(unanchored.unwrap_or(pattern))?;
    let mut matcher = Matcher { subject, captures: vec![Capture::Position(0); captures], deadline, steps: 0 };
    let last_start = if unanchored.is_some() { from.min(subject.len()) } else { subject.len() };
    for start in from..=last_start {
        if let Some(end) = matcher.run(&items, start, 0)? {
            return Ok(Some(Match { whole: start..end, captures: matcher.captures }));
        }
    }
    Ok(None)
}

/// A set of bytes.
#[derive(Clone, Copy)]
enum Class<'a> {
    Any,
    Byte(u8),
    /// What follows a `%`.
    Escaped(u8),
    /// What stands between `[` or `[^` and `]`.
    Set {
        members: &'a [u8],
        negated: bool,
    },
}

impl Class<'_> {
    fn contains(self, byte: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Byte(wanted) => byte == wanted,
            Self::Escaped(letter) => escaped_contains(letter, byte),
            Self::Set { members, negated } => set_contains(members, byte) != negated,
        }
    }

    fn cost(self) -> usize {
        if let Self::Set { members, .. } = self { members.len() } else { 1 }
    }
}

fn escaped_contains(letter: u8, byte: u8) -> bool {
    let in_class = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == b'\x0b',
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return byte == letter,
    };
    in_class == letter.is_ascii_lowercase()
}

/// In gopher-lua every hyphen between two members joins them into a range, which is empty unless both are plain bytes.
/// So `[%w-_]` matches nothing at all.
fn set_contains(members: &[u8], byte: u8) -> bool {
    // The member before a hyphen is known to stand for itself only once the next one is read.
    let (mut rest, mut is_joined, mut previous, mut previous_holds) = (members, false, None, false);
    loop {
        let member;
        (member, rest) = match rest {
            [] => return previous_holds || (is_joined && byte == b'-'),
            [b'-', after @ ..] if rest.len() < members.len() => {
                (rest, is_joined) = (after, true);
                continue;
            }
            [b'%', letter, after @ ..] => (Class::Escaped(*letter), after),
            [single, after @ ..] => (Class::Byte(*single), after),
        };
        (previous, previous_holds) = match (std::mem::take(&mut is_joined), previous, member) {
            (true, Some(Class::Byte(low)), Class::Byte(high)) => (None, (low..=high).contains(&byte)),
            (true, ..) => (None, false),
            (false, ..) if previous_holds => return true,
            (false, ..) => (Some(member), member.contains(byte)),
        };
    }
}

#[derive(Clone, Copy)]
enum Item<'a> {
    One(Class<'a>),
    /// `*`, `+` and `?`
    Longest {
        class: Class<'a>,
        least: usize,
        most: usize,
    },
    /// `-`
    Shortest(Class<'a>),
    Open(usize),
    Close(usize),
    Position(usize),
    /// `%1`
    SameAs(usize),
    /// `%b()`
    Balanced(u8, u8),
    End,
}

/// The items, and how many captures they make.
fn parse(mut rest: &[u8]) -> Result<(Vec<Item<'_>>, usize)> {
    if rest.len() > MAX_LENGTH {
        return Err(Failure::Malformed("pattern too long"));
    }
    let (mut items, mut open, mut captures) = (Vec::new(), Vec::new(), 0);
    while !rest.is_empty() {
        let item;
        (item, rest) = match rest {
            [b'(', ..] if captures == MAX_CAPTURES => return Err(Failure::Malformed("too many captures")),
            [b'(', b')', rest @ ..] => (Item::Position(captures), rest),
            [b'(', rest @ ..] => {
                open.push(captures);
                (Item::Open(captures), rest)
            }
            [b')', rest @ ..] => (Item::Close(open.pop().ok_or(Failure::Malformed("invalid pattern capture"))?), rest),
            [b'$'] => (Item::End, &[][..]),
            [b'%', b'b', opening, closing, rest @ ..] => (Item::Balanced(*opening, *closing), rest),
            [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                let index = usize::from(digit - b'0').checked_sub(1).filter(|n| *n < captures && !open.contains(n));
                (Item::SameAs(index.ok_or(Failure::Malformed("invalid capture index"))?), rest)
            }
            _ => parse_repetition(rest)?,
        };
        captures += usize::from(matches!(item, Item::Open(_) | Item::Position(_)));
        items.push(item);
    }
    if open.is_empty() { Ok((items, captures)) } else { Err(Failure::Malformed("unfinished capture")) }
}

fn parse_repetition(text: &[u8]) -> Result<(Item<'_>, &[u8])> {
    let (class, rest) = parse_class(text)?;
    Ok(match rest {
        [b'*', rest @ ..] => (Item::Longest { class, least: 0, most: usize::MAX }, rest),
        [b'+', rest @ ..] => (Item::Longest { class, least: 1, most: usize::MAX }, rest),
        [b'?', rest @ ..] => (Item::Longest { class, least: 0, most: 1 }, rest),
        [b'-', rest @ ..] => (Item::Shortest(class), rest),
        _ => (Item::One(class), rest),
    })
}

fn parse_class(text: &[u8]) -> Result<(Class<'_>, &[u8])> {
    match text {
        [] | [b'%'] => Ok((Class::Set { members: &[], negated: false }, &[])),
        [b'.', rest @ ..] => Ok((Class::Any, rest)),
        [b'%', letter, rest @ ..] => Ok((Class::Escaped(*letter), rest)),
        [b'[', b'^', rest @ ..] => parse_set(rest, true),
        [b'[', rest @ ..] => parse_set(rest, false),
        [byte, rest @ ..] => Ok((Class::Byte(*byte), rest)),
    }
}

fn parse_set(text: &[u8], negated: bool) -> Result<(Class<'_>, &[u8])> {
    let mut end = 0;
    loop {
        end += match text.get(end) {
            None => return Err(Failure::Malformed("malformed pattern (missing ']')")),
            // In first place, `]` is a member.
            Some(b']') if end > 0 => return Ok((Class::Set { members: &text[..end], negated }, &text[end + 1..])),
            Some(b'%') => 2,
            Some(_) => 1,
        };
    }
}

struct Matcher<'a> {
    subject: &'a [u8],
    captures: Vec<Capture>,
    deadline: &'a Deadline,
    steps: usize,
}

impl Matcher<'_> {
    /// Where the match of `items` that starts at `at` ends.
    fn run(&mut self, mut items: &[Item], mut at: usize, depth: usize) -> Result<Option<usize>> {
        if depth > MAX_DEPTH {
            return Err(Failure::Malformed("pattern too complex"));
        }
        while let [item, rest @ ..] = items {
            self.spend(1)?;
            let next = match *item {
                Item::Longest { class, least, most } => return self.longest(class, least..most, rest, at, depth),
                Item::Shortest(class) => return self.shortest(class, rest, at, depth),
                Item::One(class) => self.accepts(class, at)?.then_some(at + 1),
                Item::Open(index) | Item::Position(index) => Some(self.capture(index, Capture::Position(at), at)),
                Item::Close(index) => Some(self.capture(index, Capture::Text(self.start_of(index)..at), at)),
                Item::SameAs(index) => self.same_as(index, at)?,
                Item::Balanced(opening, closing) => self.balanced(opening, closing, at)?,
                Item::End => (at == self.subject.len()).then_some(at),
            };
            let Some(next) = next else { return Ok(None) };
            (items, at) = (rest, next);
        }
        Ok(Some(at))
    }

    fn longest(
        &mut self,
        class: Class,
        times: Range<usize>,
        rest: &[Item],
        at: usize,
        depth: usize,
    ) -> Result<Option<usize>> {
        let mut available = 0;
        while available < times.end && self.accepts(class, at + available)? {
            available += 1;
        }
        for taken in (times.start..=available).rev() {
            if let Some(end) = self.run(rest, at + taken, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    fn shortest(&mut self, class: Class, rest: &[Item], mut at: usize, depth: usize) -> Result<Option<usize>> {
        loop {
            let end = self.run(rest, at, depth + 1)?;
            if end.is_some() || !self.accepts(class, at)? {
                return Ok(end);
            }
            at += 1;
        }
    }

    fn accepts(&mut self, class: Class, at: usize) -> Result<bool> {
        self.spend(class.cost())?;
        Ok(self.subject.get(at).is_some_and(|byte| class.contains(*byte)))
    }

    fn capture(&mut self, index: usize, capture: Capture, at: usize) -> usize {
        self.captures[index] = capture;
        at
    }

    fn start_of(&self, index: usize) -> usize {
        let (Capture::Position(start) | Capture::Text(Range { start, .. })) = self.captures[index];
        start
    }

    fn same_as(&mut self, index: usize, at: usize) -> Result<Option<usize>> {
        let Capture::Text(range) = self.captures[index].clone() else { return Ok(None) };
        self.spend(range.len())?;
        Ok(self.subject[at..].starts_with(&self.subject[range.clone()]).then_some(at + range.len()))
    }

    fn balanced(&mut self, opening: u8, closing: u8, at: usize) -> Result<Option<usize>> {
        if self.subject.get(at) != Some(&opening) {
            return Ok(None);
        }
        let mut unclosed = 1_usize;
        for (offset, byte) in self.subject.iter().enumerate().skip(at + 1) {
            self.spend(1)?;
            unclosed = if *byte == closing { unclosed - 1 } else { unclosed + usize::from(*byte == opening) };
            if unclosed == 0 {
                return Ok(Some(offset + 1));
            }
        }
        Ok(None)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        if self.steps >= STEPS_BETWEEN_CLOCK_READINGS {
            self.steps = 0;
            if self.deadline.has_passed() {
                return Err(Failure::OutOfTime);
            }
        }
        Ok(())
    }
}
