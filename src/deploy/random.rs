//! Values that a chart makes anew on each render, such as a generated password. They are not the change's doing.
//!
//! Both revisions are rendered twice. Where a value varies in both, and all around it is alike, the base gets the
//! head's value. So `postgres://app:RANDOM@db` is no change, and `postgres://app:RANDOM@new-db` is one.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::given::Rendered;
use crate::object::secret::{decode_text, is_secret};
use crate::object::{Code, FieldPath, Object, Result, Step, Warning, words};
use crate::source::{Batch, Document};

/// A whole certificate or key, a word, which may be base64, or any other character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)-----BEGIN [A-Z ]+-----.*?-----END [A-Z ]+-----|[A-Za-z0-9+/=]+|.").expect("the pattern is valid")
});

/// The kind, name and JSON pointer of each random value.
#[derive(Clone, Default)]
pub struct RandomValues {
    places: BTreeSet<(String, String, String)>,
    pub warnings: Vec<Warning>,
}

impl RandomValues {
    pub fn has(&self, kind: &str, name: &str, path: &FieldPath) -> bool {
        !self.places.is_empty() && self.places.contains(&(kind.to_owned(), name.to_owned(), path.pointer()))
    }

    pub(super) fn join(mut self, other: Self) -> Self {
        self.places.extend(other.places);
        self.warnings.extend(other.warnings);
        self
    }

    /// Gives `base` the random values of `head`. `again` renders the base and the head once more.
    pub(super) fn settle(base: &mut Batch, head: &Batch, again: impl FnOnce() -> [Rendered; 2]) -> Self {
        let is_same = |(old, new): (&Document, &Document)| old.same_as(new).unwrap_or(false);
        let are_same =
            || base.documents.len() == head.documents.len() && base.documents.iter().zip(&head.documents).all(is_same);
        if !base.may_be_random || !head.may_be_random || are_same() {
            return Self::default();
        }
        // Where this fails, every difference counts as a change, which errs on the safe side.
        let [Ok(base_again), Ok(head_again)] = again() else { return Self::default() };
        Self::find(base, &base_again, head, &head_again).unwrap_or_default()
    }

    fn find(base: &mut Batch, base_again: &Batch, head: &Batch, head_again: &Batch) -> Result<Self> {
        let (mut found, mut older) = (Self::default(), varying(base, base_again)?);
        for (key, (place, new)) in varying(head, head_again)? {
            let Some((old_place, [mut old, old_again])) = older.remove(&key) else { continue };
            let mut walk = Walk { is_secret: is_secret(&old.id()), path: FieldPath::default(), found: Vec::new() };
            walk.visit(&mut old, [&old_again, &new[0], &new[1]]);
            base.documents[old_place] = Document::from_value(old, base.documents[old_place].origin().clone());
            found.note(&head.documents[place], &walk.found);
        }
        Ok(found)
    }

    fn note(&mut self, manifest: &Document, paths: &[FieldPath]) {
        let stored = |path: &FieldPath| path.pointer().replacen("/stringData/", "/data/", 1);
        self.places.extend(paths.iter().map(|path| (manifest.kind().into(), manifest.name().into(), stored(path))));
        let fields: Vec<_> = paths.iter().map(ToString::to_string).collect();
        let has_random_name = paths.iter().any(|path| path.starts_with(&["metadata", "name"]));
        let name = if has_random_name { format!("a {}", manifest.kind()) } else { manifest.id().to_string() };
        let message = format!(
            "{name}: {} is random: it differs between two renders of one revision, so it is not counted as part of this change",
            words::some_of(&fields)
        );
        self.warnings.extend(paths.first().map(|_| Code::RandomValue.warn(message).at(manifest.origin())));
    }
}

/// The place of each manifest, and both of its versions.
type Varying = FxHashMap<[String; 3], (usize, [Value; 2])>;

/// The manifests that differ between two renders, which come in one order. Their names may be random too.
fn varying(first: &Batch, second: &Batch) -> Result<Varying> {
    let mut found = FxHashMap::default();
    for (place, (one, other)) in first.documents.iter().zip(&second.documents).enumerate() {
        if one.kind() == other.kind() && !one.same_as(other)? {
            let key = [one.kind().to_owned(), one.namespace().to_owned(), fixed_part(one.name(), other.name())];
            found.insert(key, (place, [one.parse()?, other.parse()?]));
        }
    }
    Ok(found)
}

/// `one`, with a mark in the place of each word that `other` lacks.
fn fixed_part(one: &str, other: &str) -> String {
    let shared: FxHashSet<_> = TOKEN.find_iter(other).map(|token| token.as_str()).collect();
    TOKEN.find_iter(one).map(|token| Some(token.as_str()).filter(|it| shared.contains(it)).unwrap_or("\0")).collect()
}

struct Walk {
    is_secret: bool,
    path: FieldPath,
    found: Vec<FieldPath>,
}

impl Walk {
    /// `others` are the second render of the base, and both of the head.
    fn visit(&mut self, old: &mut Value, others: [&Value; 3]) {
        let [old_again, new, new_again] = others;
        if old == old_again || new == new_again {
            return;
        }
        match old {
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.path.push(Step::Field(key.clone()));
                    self.visit(field, others.map(|other| &other[key]));
                    self.path.pop();
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.path = self.path.index(index);
                    self.visit(item, others.map(|other| &other[index]));
                    self.path.pop();
                }
            }
            _ if self.fixed_part(old, old_again) == self.fixed_part(new, new_again) => {
                old.clone_from(new);
                self.found.push(self.path.clone());
            }
            _ => {}
        }
    }

    fn fixed_part(&self, one: &Value, other: &Value) -> String {
        let is_encoded = self.is_secret && self.path.starts_with(&["data"]);
        let [one, other] = [one, other].map(|value| match value.as_str() {
            Some(text) => is_encoded.then(|| decode_text(text)).flatten().unwrap_or_else(|| text.to_owned()),
            None => value.to_string(),
        });
        fixed_part(&one, &other)
    }
}
