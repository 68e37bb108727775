//! Makes a snapshot of dumps.

use std::sync::Arc;

use jiff::Timestamp;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::format::{HEADER_KEY, header};
use super::placeholder::{KEY_VARIABLE, Placeholders};
use super::suspects::{self, Suspects};
use super::{Concealment, Coverage, Server};
use crate::lang::yaml;
use crate::object::{Code, Error, Object, Result, Warning};
use crate::source::{Batch, Document, newer_copy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Yaml,
    /// One object to a line.
    Json,
}

pub struct Capture {
    pub captured_at: Timestamp,
    pub coverage: Coverage,
    pub concealment: Concealment,
    pub server: Option<Arc<Server>>,
}

/// One object as it is stored.
struct Item {
    text: String,
    /// Those that found something in it, by index.
    redactions: Vec<usize>,
    had_embedded: bool,
    suspects: Option<Suspects>,
}

impl Capture {
    /// The text of the snapshot, and what the user should know about it.
    pub fn of(&self, dumps: &Batch, encoding: Encoding) -> Result<(String, Vec<Warning>)> {
        if let Some(snapshot) = dumps.snapshots.first() {
            return Err(Error::at(&snapshot.origin, "this is already a snapshot; make the new one from the dumps"));
        }
        let mut warnings = Vec::new();
        let items =
            distinct(&dumps.documents, &mut warnings).into_par_iter().map(|document| self.item(document, encoding));
        let items: Vec<Item> = items.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
        let has_embedded = items.iter().any(|item| item.had_embedded);
        let header =
            header(self.captured_at, items.len(), &self.coverage, &self.concealment, has_embedded, self.server.clone());
        warnings.extend(self.warnings(&items.iter().flat_map(|item| item.redactions.iter().copied()).collect()));
        warnings.extend(suspects::warnings(items.iter().filter_map(|item| item.suspects.as_ref())));
        Ok((assemble(&header, &items.into_iter().map(|item| item.text).collect::<Vec<_>>(), encoding), warnings))
    }

    fn item(&self, document: &Document, encoding: Encoding) -> Result<Item> {
        let mut object = document.parse()?;
        let redactions = self.concealment.conceal(&mut object)?;
        let had_embedded = self.concealment.conceal_embedded(&mut object)?;
        let suspects = Suspects::of(&object);
        let text = match encoding {
            Encoding::Yaml => yaml::to_string(&Value::Array(vec![object])),
            Encoding::Json => object.to_string(),
        };
        Ok(Item { text, redactions, had_embedded, suspects })
    }

    fn warnings(&self, used: &FxHashSet<usize>) -> Vec<Warning> {
        let unused = self.concealment.redactions.iter().enumerate().filter(|(index, _)| !used.contains(index));
        let mut warnings: Vec<_> = unused
            .map(|(_, rule)| Code::RedactMatchesNothing.warn(format!("--redact {rule} matches no value")))
            .collect();
        if matches!(&self.concealment.placeholders, Some(Placeholders::Digests(key)) if key.is_short()) {
            let message = format!("{KEY_VARIABLE} is short enough to be guessed; make one with `openssl rand -hex 32`");
            warnings.push(Code::ShortSnapshotKey.warn(message));
        }
        warnings
    }
}

/// Sorted by identity. Of two objects with the same, the newer counts, as it does in a dump.
fn distinct<'a>(documents: &'a [Document], warnings: &mut Vec<Warning>) -> Vec<&'a Document> {
    let mut by_id: FxHashMap<_, &Document> = FxHashMap::default();
    for document in documents {
        by_id.entry(document.id()).and_modify(|kept| *kept = newer_copy(kept, document, warnings)).or_insert(document);
    }
    let mut sorted: Vec<_> = by_id.into_iter().collect();
    sorted.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    sorted.into_iter().map(|(_, document)| document).collect()
}

/// The header comes first and the kind last, so that a reader can tell a file that is cut off.
fn assemble(header: &Value, items: &[String], encoding: Encoding) -> String {
    match encoding {
        Encoding::Yaml => {
            let header = yaml::to_string(&json!({ HEADER_KEY: header }));
            let key = if items.is_empty() { "items: []\n" } else { "items:\n" };
            let parts = [&header, "apiVersion: v1\n", key].into_iter().chain(items.iter().map(String::as_str));
            parts.chain(["kind: List\n"]).collect()
        }
        Encoding::Json => {
            let items = items.join(",\n");
            format!("{{\"{HEADER_KEY}\":{header},\"apiVersion\":\"v1\",\"items\":[\n{items}\n],\"kind\":\"List\"}}\n")
        }
    }
}
