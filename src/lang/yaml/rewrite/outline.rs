//! Where each node of a document stands in its text.

use std::ops::Range;

use granit_parser::{Event, Parser, Span, StrInput, StructureStyle};

pub struct Node {
    /// Without its anchor and its tag. Empty for a value that is left out.
    pub range: Range<usize>,
    pub form: Form,
}

pub enum Form {
    /// A scalar or an alias.
    Leaf,
    Map {
        is_flow: bool,
        parts: Vec<Part>,
    },
    List {
        is_flow: bool,
        parts: Vec<Part>,
    },
}

/// An entry of a map, or an item of a list.
pub struct Part {
    /// Empty for an item.
    pub key: String,
    /// Of its key or its dash.
    pub start: usize,
    /// Just after its colon or its dash.
    pub opening: usize,
    pub value: Node,
}

impl Part {
    pub fn end(&self) -> usize {
        self.value.range.end
    }
}

/// `None` for what this cannot follow, such as a key that is no scalar.
pub fn outline(text: &str) -> Option<Node> {
    let options = granit_parser::options! { emit_comments: false };
    let mut reader = Reader { text, parser: Parser::new_from_str_with_options(text, options) };
    loop {
        let (event, span) = reader.next()?;
        if event.is_node() {
            return reader.node(&event, span, 0);
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<(Event<'a>, Span)> {
        self.parser.next()?.ok()
    }

    /// `from` is where the node may start at the earliest.
    fn node(&mut self, event: &Event, span: Span, from: usize) -> Option<Node> {
        let start = self.content(from);
        match event {
            Event::Scalar { style, .. } if style.is_omitted() => Some(Node { range: from..from, form: Form::Leaf }),
            Event::Scalar { .. } | Event::Alias { .. } => {
                let end = self.text[..span.byte_range()?.end].trim_ascii_end().len();
                (start < end).then_some(Node { range: start..end, form: Form::Leaf })
            }
            Event::MappingStart { style, .. } => self.collection(start, *style == StructureStyle::Flow, true),
            Event::SequenceStart { style, .. } => self.collection(start, *style == StructureStyle::Flow, false),
            _ => None,
        }
    }

    fn collection(&mut self, start: usize, is_flow: bool, is_map: bool) -> Option<Node> {
        let (mut parts, mut at) =
            (Vec::new(), if is_flow { self.past(start, if is_map { '{' } else { '[' })? } else { start });
        loop {
            at = self.past(at, ',').filter(|_| is_flow).unwrap_or(at);
            let (mut event, mut span) = self.next()?;
            if !event.is_node() {
                break;
            }
            let (start, mut key) = (self.token(at), String::new());
            let opening = match &event {
                Event::Scalar { value, .. } if is_map => {
                    key.push_str(value);
                    let colon = self.past(span.byte_range()?.end, ':')?;
                    (event, span) = self.next()?;
                    colon
                }
                _ if is_map => return None,
                _ if is_flow => start,
                _ => self.past(start, '-')?,
            };
            let part = Part { key, start, opening, value: self.node(&event, span, opening)? };
            at = part.end();
            parts.push(part);
        }
        let end = if is_flow { self.past(at, if is_map { '}' } else { ']' })? } else { at };
        Some(Node {
            range: start..end,
            form: if is_map { Form::Map { is_flow, parts } } else { Form::List { is_flow, parts } },
        })
    }

    /// Just after `mark`, if that is the next token.
    fn past(&self, from: usize, mark: char) -> Option<usize> {
        let at = self.token(from);
        self.text[at..].starts_with(mark).then_some(at + 1)
    }

    /// The first place from `from` on that is no white space and in no comment.
    fn token(&self, from: usize) -> usize {
        let mut rest = self.text[from..].trim_ascii_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').map_or("", |(_, next)| next).trim_ascii_start();
        }
        self.text.len() - rest.len()
    }

    /// As [`Self::token`], and past any anchor and tag.
    fn content(&self, from: usize) -> usize {
        let mut at = self.token(from);
        while self.text[at..].starts_with(['&', '!']) {
            at = self.token(self.text[at..].find([' ', '\t', '\n']).map_or(self.text.len(), |length| at + length));
        }
        at
    }
}
