//! The general reader: a parser's events into a tree, within the limits on nesting and aliases.

use std::borrow::Cow;
use std::fmt::Display;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, ScanError, StrInput, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::characters::{has_old_line_break, is_control, with_line_feeds, without_line_feeds};
use super::fix::fix;
use super::scalar::Plain;
use super::split::count_lines;
use super::tree::{Content, EMPTY_COLLECTION, Node, RepeatedKey, Tree, Weight};
use crate::object::{Error, Limits, Origin, Result};

const CONTROL_CHARACTER: &str = "it holds a control character; is it text, in UTF-8?";

/// Each fix means parsing again. This bounds the bytes that one document's fixes may cost.
const FIX_BUDGET: usize = 32 << 20;

/// A long string costs as much as a node for each so many of its bytes.
const BYTES_PER_NODE: usize = 64;

impl Tree<'_> {
    /// Reads the one document of `text`, whose first line is that of `origin`, and lends it to `consume`.
    pub fn read<T>(
        text: &str,
        origin: &Origin,
        limits: &Limits,
        consume: impl FnOnce(Tree<'_>) -> Result<T>,
    ) -> Result<T> {
        if let Some(at) = text.bytes().position(is_control) {
            let place = Origin::new(origin.file.clone(), origin.line + count_lines(&text[..at]));
            return Err(Error::syntax(&place, "YAML", CONTROL_CHARACTER));
        }
        let mut text = with_line_feeds(text);
        let mut fixes_left = FIX_BUDGET / text.len().max(1);
        loop {
            let mut builder = Builder::new(&text, origin, limits);
            let error = match builder.document() {
                Ok(root) => {
                    let alias_nodes = builder.aliased.nodes.max(builder.aliased.bytes / BYTES_PER_NODE);
                    let remarks = super::Remarks { repeated_keys: builder.repeated_keys, alias_nodes };
                    return consume(Tree { root, remarks });
                }
                Err(error) => error,
            };
            let fixed = builder.stopped_by.take().filter(|_| fixes_left > 0).and_then(|cause| fix(&text, &cause));
            drop(builder);
            text = fixed.ok_or(error)?.into();
            fixes_left -= 1;
        }
    }
}

struct Builder<'a, 'b> {
    parser: Parser<'a, StrInput<'a>>,
    /// The parser's text, if it has old line breaks.
    with_added_line_feeds: Option<&'a str>,
    origin: &'b Origin,
    limits: &'b Limits,
    anchors: FxHashMap<usize, Rc<Node<'a>>>,
    /// All that aliases have added.
    aliased: Weight,
    repeated_keys: Vec<RepeatedKey>,
    stopped_by: Option<ScanError>,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(text: &'a str, origin: &'b Origin, limits: &'b Limits) -> Self {
        let options = granit_parser::options! {
            emit_comments: false,
            flow_nesting_limit: limits.depth.saturating_add(1),
            block_nesting_limit: limits.depth.saturating_add(1),
        };
        Self {
            parser: Parser::new_from_str_with_options(text, options),
            with_added_line_feeds: has_old_line_break(text).then_some(text),
            origin,
            limits,
            anchors: FxHashMap::default(),
            aliased: Weight::default(),
            repeated_keys: Vec::new(),
            stopped_by: None,
        }
    }

    fn document(&mut self) -> Result<Node<'a>> {
        let mut root = None;
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, line) => {
                    return Ok(root.unwrap_or_else(|| scalar(Plain::Null, "".into(), line)));
                }
                (event, line) if event.is_node() && root.is_some() => {
                    return Err(self.invalid(line, "a second document starts with no --- before it"));
                }
                (event, line) if event.is_node() => root = Some(self.value(event, line, 0)?),
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, usize)> {
        match self.parser.next() {
            Some(Ok((mut event, span))) => {
                if let (Some(text), Event::Scalar { value, style, .. }) = (self.with_added_line_feeds, &mut event)
                    && span.slice(text).is_some_and(has_old_line_break)
                {
                    let added = if style.is_literal() { '\n' } else { ' ' };
                    *value = without_line_feeds(value, added).into();
                }
                Ok((event, self.line_in_file(span.start.line())))
            }
            Some(Err(cause)) => {
                let error = self.explain(&cause);
                self.stopped_by = Some(cause);
                Err(error)
            }
            None => Ok((Event::stream_end(), self.origin.line)),
        }
    }

    fn value(&mut self, event: Event<'a>, line: usize, depth: usize) -> Result<Node<'a>> {
        let node = self.node(event, line, depth)?;
        match node.content() {
            Content::Scalar(Plain::Float(float), _) if !float.is_finite() => {
                Err(self.error(line, "infinity and NaN have no JSON form, so kubectl refuses them; quote the value"))
            }
            _ => Ok(node),
        }
    }

    /// `depth` is the number of collections around the node.
    fn node(&mut self, event: Event<'a>, line: usize, depth: usize) -> Result<Node<'a>> {
        let anchor = event.anchor_id();
        let node = match event {
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, line, depth),
            Event::Scalar { value, style, tag, .. } => {
                let value = if style.is_omitted() { "".into() } else { value };
                let (plain, text) = resolve(value, style.is_plain(), tag.as_deref())
                    .ok_or_else(|| self.invalid(line, "a value is not of the type that its !! tag names"))?;
                scalar(plain, text, line)
            }
            _ if depth >= self.limits.depth => return Err(self.too_deep(line)),
            Event::SequenceStart { .. } => self.sequence(line, depth + 1)?,
            Event::MappingStart { .. } => self.mapping(line, depth + 1)?,
            _ => return Err(self.invalid(line, "it ends too early")),
        };
        let Some(anchor) = anchor else { return Ok(node) };
        let shared = Rc::new(node);
        self.anchors.insert(anchor, shared.clone());
        Ok(Node { line, weight: shared.weight, content: Content::Shared(shared) })
    }

    fn alias(&mut self, anchor: usize, line: usize, depth: usize) -> Result<Node<'a>> {
        let Some(shared) = self.anchors.get(&anchor).cloned() else {
            return Err(self.invalid(line, "an anchor holds an alias of itself"));
        };
        self.aliased.hold(shared.weight);
        if self.aliased.nodes > self.limits.alias_nodes {
            let limit = self.limits.alias_nodes;
            let message = format!("aliases expand to more than {limit} nodes; --max-alias-nodes raises the limit");
            return Err(self.error(line, message));
        }
        self.limits
            .check_object_size(self.aliased.bytes)
            .map_err(|error| self.error(line, format!("with its aliases expanded, {}", error.message())))?;
        if depth + shared.weight.depth > self.limits.depth {
            return Err(self.too_deep(line));
        }
        Ok(Node { line, weight: shared.weight, content: Content::Shared(shared) })
    }

    fn sequence(&mut self, line: usize, depth: usize) -> Result<Node<'a>> {
        let (mut items, mut weight) = (Vec::new(), EMPTY_COLLECTION);
        loop {
            let item = match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Ok(Node { line, weight, content: Content::Sequence(items) }),
                (event, line) => self.value(event, line, depth)?,
            };
            weight.hold(item.weight);
            items.push(item);
        }
    }

    fn mapping(&mut self, line: usize, depth: usize) -> Result<Node<'a>> {
        let (mut entries, mut weight) = (Vec::new(), EMPTY_COLLECTION);
        let mut seen = FxHashSet::default();
        loop {
            let (key, key_line) = match self.next()? {
                (Event::MappingEnd { .. }, _) => return Ok(Node { line, weight, content: Content::Mapping(entries) }),
                (event, line) => (self.key(event, line, depth)?, line),
            };
            let (event, value_line) = self.next()?;
            let value = self.value(event, value_line, depth)?;
            match &key {
                None if !value.can_be_merged() => {
                    return Err(self.invalid(key_line, "<< takes a map or a list of maps"));
                }
                Some(key) if !seen.insert(key.clone()) => {
                    self.repeated_keys.push(RepeatedKey {
                        key: key.to_string(),
                        line: key_line,
                        top_level: depth == 1,
                    });
                }
                _ => {}
            }
            weight.hold(Weight { nodes: 1, bytes: key.as_ref().map_or(0, |key| key.len()), depth: 0 });
            weight.hold(value.weight);
            entries.push((key, value));
        }
    }

    /// `None` for `<<`.
    fn key(&mut self, event: Event<'a>, line: usize, depth: usize) -> Result<Option<Cow<'a, str>>> {
        let merges = |(text, style): (&str, ScalarStyle)| match event.tag() {
            Some(tag) => tag.suffix() == "merge",
            None => text == "<<" && style.is_plain(),
        };
        if event.scalar().is_some_and(merges) {
            return Ok(None);
        }
        let key = match self.node(event, line, depth)?.content() {
            Content::Scalar(plain, text) => plain.to_key(text.clone()),
            _ => None,
        };
        key.map(Some).ok_or_else(|| self.invalid(line, "a key is null, a map or a list"))
    }

    fn explain(&self, error: &ScanError) -> Error {
        let line = self.line_in_file(error.marker().line());
        match error.kind() {
            ErrorKind::RecursionLimitExceeded => self.too_deep(line),
            ErrorKind::UnexpectedCharacter { character, .. } if !character.is_ascii() => {
                self.invalid(line, CONTROL_CHARACTER)
            }
            // The parser's words would quote the character, which may be a Secret's.
            ErrorKind::UnexpectedCharacter { .. } => {
                self.invalid(line, "a value starts with a reserved character; quote it")
            }
            cause => self.invalid(line, cause),
        }
    }

    fn too_deep(&self, line: usize) -> Error {
        self.error(line, format!("nesting is deeper than {} levels; --max-depth raises the limit", self.limits.depth))
    }

    fn line_in_file(&self, line: usize) -> usize {
        line + self.origin.line.saturating_sub(1)
    }

    fn invalid(&self, line: usize, cause: impl Display) -> Error {
        Error::syntax(&Origin::new(self.origin.file.clone(), line), "YAML", cause)
    }

    fn error(&self, line: usize, message: impl Into<String>) -> Error {
        Error::at(&Origin::new(self.origin.file.clone(), line), message)
    }
}

fn scalar(plain: Plain, text: Cow<'_, str>, line: usize) -> Node<'_> {
    Node { line, weight: Weight { nodes: 1, bytes: text.len(), depth: 0 }, content: Content::Scalar(plain, text) }
}

/// `None` where the text does not fit its tag. An unknown tag makes a string.
fn resolve<'a>(text: Cow<'a, str>, is_plain: bool, tag: Option<&Tag>) -> Option<(Plain, Cow<'a, str>)> {
    let Some(tag) = tag else { return Some((if is_plain { Plain::of(&text) } else { Plain::Text }, text)) };
    match (tag.suffix_in_namespace("tag:yaml.org,2002:").as_deref(), Plain::of(&text)) {
        (Some("binary"), _) => {
            let bytes = BASE64_STANDARD.decode(text.replace('\n', "")).ok()?;
            Some((Plain::Text, String::from_utf8_lossy(&bytes).into_owned().into()))
        }
        (Some("null"), plain @ Plain::Null)
        | (Some("bool"), plain @ Plain::Bool(_))
        | (Some("int" | "float"), plain @ Plain::Integer(_))
        | (Some("float"), plain @ Plain::Float(_)) => Some((plain, text)),
        (Some("null" | "bool" | "int" | "float"), _) => None,
        _ => Some((Plain::Text, text)),
    }
}
