//! One object of an input: its header, and the text to build it from when a step needs it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde_json::Value;

use super::header::{Header, Owner};
use super::on_disk::OnDisk;
use super::snapshot::Concealment;
use crate::lang::{Parts, Syntax, parse_text};
use crate::object::{FieldPath, LAST_APPLIED, Limits, Object, Origin, Result};

/// The text of a file, shared by its documents.
pub struct File {
    pub name: Arc<str>,
    pub text: String,
    pub limits: Limits,
}

impl File {
    pub fn origin(&self, line: usize) -> Origin {
        Origin::new(self.name.clone(), line)
    }
}

#[derive(Clone)]
pub enum Body {
    Text { file: Arc<File>, range: Range<usize>, syntax: Syntax },
    OnDisk { file: Arc<OnDisk>, range: Range<usize>, syntax: Syntax },
    Tree(Value),
}

impl Body {
    fn text(&self) -> Result<Option<Cow<'_, str>>> {
        Ok(match self {
            Self::Text { file, range, .. } => Some(file.text[range.clone()].into()),
            Self::OnDisk { file, range, .. } => Some(file.text(range.clone())?.into()),
            Self::Tree(_) => None,
        })
    }
}

/// A document before it is known to be an object.
#[derive(Clone)]
pub struct Entry {
    pub origin: Origin,
    pub header: Header,
    pub body: Body,
    /// Its `apiVersion` and `kind` are those of the typed list around it.
    pub inherits_type: bool,
    /// What the snapshot that it is from left out.
    pub concealment: Option<Arc<Concealment>>,
    last_applied: OnceLock<Option<String>>,
    /// The object with the secret values for which `body` has placeholders.
    revealed: Option<Box<Value>>,
}

impl Entry {
    pub fn new(origin: Origin, header: Header, body: Body) -> Self {
        Self {
            origin,
            header,
            body,
            inherits_type: false,
            concealment: None,
            last_applied: OnceLock::new(),
            revealed: None,
        }
    }

    pub fn from_value(value: Value, origin: Origin) -> Self {
        Self::new(origin, Header::of(&value), Body::Tree(value))
    }

    pub fn into_value(self) -> Result<Value> {
        match self.body {
            Body::Tree(value) if !self.inherits_type => Ok(value),
            _ => self.parse(Parts::All),
        }
    }

    fn parse(&self, parts: Parts) -> Result<Value> {
        let mut value = match &self.body {
            Body::Tree(value) => parts.copy_from(value),
            Body::Text { file, range, syntax } => {
                parse_text(&file.text[range.clone()], *syntax, parts, &self.origin, &file.limits)?.0
            }
            Body::OnDisk { file, range, syntax } => {
                parse_text(&file.text(range.clone())?, *syntax, parts, &self.origin, &file.limits)?.0
            }
        };
        if let (true, Some(map)) = (self.inherits_type, value.as_object_mut()) {
            map.insert("apiVersion".to_owned(), Value::from(&*self.header.api_version));
            map.insert("kind".to_owned(), Value::from(&*self.header.kind));
        }
        Ok(value)
    }
}

/// An object that was read. It is cheap to clone, and answers what [`Object`] asks without being parsed.
#[derive(Clone)]
pub struct Document(Arc<Entry>);

impl Document {
    pub fn from_value(value: Value, origin: Origin) -> Self {
        Self(Arc::new(Entry::from_value(value, origin)))
    }

    /// `shown` is `real` with a placeholder for each value that comes from a Secret.
    pub fn with_hidden_values(shown: Value, real: Value, origin: Origin) -> Self {
        Self(Arc::new(Entry { revealed: Some(Box::new(real)), ..Entry::from_value(shown, origin) }))
    }

    /// The object with its secret values, where it hides any.
    pub fn revealed(&self) -> Option<&Value> {
        self.0.revealed.as_deref()
    }

    /// For what a program rendered, whose lines mean nothing to the user. It has effect before any clone is made.
    pub fn with_origin(mut self, origin: Origin) -> Self {
        if let Some(entry) = Arc::get_mut(&mut self.0) {
            entry.origin = origin;
        }
        self
    }

    /// Lets go of the text in memory, of which `file` has the very same bytes.
    pub(super) fn leave_on(&mut self, file: &Arc<OnDisk>) {
        let body = &mut Arc::make_mut(&mut self.0).body;
        if let Body::Text { range, syntax, .. } = body {
            *body = Body::OnDisk { file: file.clone(), range: range.clone(), syntax: *syntax };
        }
    }

    pub fn origin(&self) -> &Origin {
        &self.0.origin
    }

    pub fn generate_name(&self) -> &str {
        &self.0.header.generate_name
    }

    pub fn uid(&self) -> &str {
        &self.0.header.uid
    }

    pub fn owners(&self) -> &[Owner] {
        &self.0.header.owners
    }

    pub fn has_last_applied(&self) -> bool {
        self.0.header.has_last_applied
    }

    pub fn is_being_deleted(&self) -> bool {
        self.0.header.is_being_deleted
    }

    /// Whether a label, and whether an annotation, is null or no string.
    pub fn has_odd_metadata(&self) -> (bool, bool) {
        (self.0.header.shape.has_odd_label, self.0.header.shape.has_odd_annotation)
    }

    /// Builds the object anew: hold it only as long as it is needed.
    pub fn parse(&self) -> Result<Value> {
        self.parse_parts(Parts::All)
    }

    /// Builds some of the object, which is several times faster for what is left out.
    pub fn parse_parts(&self, parts: Parts) -> Result<Value> {
        self.0.parse(parts)
    }

    /// Whether both are the same object, however each is written.
    pub fn same_as(&self, other: &Self) -> Result<bool> {
        if self.revealed() != other.revealed() {
            return Ok(false);
        }
        let is_same_text = self.0.body.text()?.zip(other.0.body.text()?).is_some_and(|(one, other)| one == other);
        Ok(is_same_text && self.api_version() == other.api_version() || self.parse()? == other.parse()?)
    }

    /// If this document is from a snapshot, gives Git's `manifest` the placeholders that `live`, its tree, has.
    /// Returns the fields whose values are thereby not compared.
    pub fn make_comparable(&self, manifest: &mut Value, live: &Value) -> Result<Vec<FieldPath>> {
        let Some(concealment) = &self.0.concealment else { return Ok(Vec::new()) };
        concealment
            .make_comparable(manifest, live)
            .map_err(|error| error.or_at(&Origin::file(self.origin().file.clone())))
    }

    /// Whether it is from a snapshot that left some of its values out.
    pub fn is_concealed(&self) -> bool {
        self.0.concealment.as_ref().is_some_and(|concealment| concealment.applies_to(&self.id()))
    }

    fn last_applied(&self) -> Option<&str> {
        const ANNOTATIONS: Parts = Parts::Only(&[("metadata", Parts::Only(&[("annotations", Parts::All)]))]);
        let read = || Some(self.parse_parts(ANNOTATIONS).ok()?.annotation(LAST_APPLIED)?.to_owned());
        self.has_last_applied().then(|| self.0.last_applied.get_or_init(read).as_deref())?
    }
}

impl From<Arc<Entry>> for Document {
    fn from(entry: Arc<Entry>) -> Self {
        Self(entry)
    }
}

impl Object for Document {
    fn api_version(&self) -> &str {
        &self.0.header.api_version
    }

    fn kind(&self) -> &str {
        &self.0.header.kind
    }

    fn name(&self) -> &str {
        &self.0.header.name
    }

    fn namespace(&self) -> &str {
        &self.0.header.namespace
    }

    fn label(&self, key: &str) -> Option<&str> {
        self.0.header.labels.get(key)
    }

    fn annotation(&self, key: &str) -> Option<&str> {
        if key == LAST_APPLIED { self.last_applied() } else { self.0.header.annotations.get(key) }
    }
}

/// Shows no content, which may be a Secret's.
impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.id(), self.origin())
    }
}
