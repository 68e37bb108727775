//! The text of one file into documents: cut it into pieces, read each piece's header in parallel, and check that all
//! are objects.

#[cfg(any(test, fuzzing))]
pub mod agreement;
mod envelope;
mod failed_dump;
mod hints;
mod list;
mod notices;
mod piece;
mod recognize;
mod template;

use std::sync::Arc;

use super::budget::Budget;
use super::document::{Entry, File};
use super::snapshot::check_whole;
use super::{Batch, Document, Role, Snapshot};
use crate::lang::{json, yaml};
use crate::object::{Code, Error, Limits, Origin, Result, Warning};

/// How the user came to have a file read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    ByName,
    /// It may be any YAML, such as a CI workflow.
    InFolder,
}

/// What a stretch of a file holds, before its documents are known to be objects.
#[derive(Default)]
struct Contents {
    /// Each is already where its `Document` will keep it.
    entries: Vec<Arc<Entry>>,
    warnings: Vec<Warning>,
    snapshots: Vec<Snapshot>,
    has_list: bool,
}

impl FromIterator<Contents> for Contents {
    fn from_iter<I: IntoIterator<Item = Contents>>(stretches: I) -> Self {
        let joined = stretches.into_iter().reduce(|mut all, next| {
            all.entries.extend(next.entries);
            all.warnings.extend(next.warnings);
            all.snapshots.extend(next.snapshots);
            all.has_list |= next.has_list;
            all
        });
        joined.unwrap_or_default()
    }
}

/// About how many objects `text` holds, and never more, without building any.
pub fn count_objects(text: String, limits: &Limits) -> usize {
    let file = File { name: "".into(), text, limits: *limits };
    let count = |piece: yaml::Piece| match &file.text[piece.range.clone()] {
        text if text.trim_ascii_start().starts_with('{') => {
            json::outlines(text).map_while(|outline| outline.ok()).map(|outline| outline.items.len().max(1)).sum()
        }
        text => list::split(&piece, &file).map_or(text.contains("metadata").into(), |list| list.items.len()),
    };
    yaml::documents(&file.text).map(count).sum()
}

pub fn index(file: &Arc<File>, role: Role, found: Found, budget: &Budget) -> Result<Batch> {
    let batch = read(file, role, found, budget).map_err(|error| hints::foreign_text(file).unwrap_or(error))?;
    if role == Role::Dump { failed_dump::check(file, batch) } else { Ok(batch) }
}

fn read(file: &Arc<File>, role: Role, found: Found, budget: &Budget) -> Result<Batch> {
    let whole = file.origin(0);
    let may_be_foreign = found == Found::InFolder;
    if may_be_foreign && role == Role::Manifests && recognize::asks_to_be_skipped(&file.text) {
        return Ok(skipped(whole));
    }
    check_whole(&file.text)?;
    let contents = match (piece::Indexer { file, role, budget }).contents() {
        Ok(contents) => contents,
        Err(error) => return explain_or_skip(error, file, found),
    };
    if contents.entries.is_empty() && !contents.has_list {
        return match role {
            Role::Dump => Err(Error::at(&whole, "the dump is empty; did the kubectl command that wrote it fail?")),
            Role::Loose if !may_be_foreign => Err(Error::at(&whole, "it is empty")),
            Role::Loose | Role::Manifests => Ok(Batch { warnings: contents.warnings, ..Batch::default() }),
        };
    }
    let is_no_manifest = |entry: &Arc<Entry>| {
        recognize::configures_a_tool(&entry.header) || may_be_foreign && recognize::is_foreign(&entry.header)
    };
    if !contents.has_list && contents.entries.iter().all(is_no_manifest) {
        return Ok(skipped(whole));
    }
    objects_of(contents, role)
}

fn skipped(file: Origin) -> Batch {
    Batch { skipped_files: vec![file], ..Batch::default() }
}

/// A file that cannot be parsed is an error, unless it lies in a folder and shows no sign of being a manifest.
fn explain_or_skip(error: Error, file: &File, found: Found) -> Result<Batch> {
    if let Some(template) = template::explain(&error, file) {
        return Err(template);
    }
    if found == Found::ByName || !error.is_syntax() || recognize::mentions_an_object(&file.text) {
        return Err(hints::clarify(error, file));
    }
    let warning = Code::UnreadableFile.warn(format!("skipped, since it is not a manifest: {}", error.message()));
    Ok(Batch { warnings: vec![warning.at(error.origin().unwrap_or(&file.origin(0)))], ..skipped(file.origin(0)) })
}

fn objects_of(contents: Contents, role: Role) -> Result<Batch> {
    let mut batch = Batch { warnings: contents.warnings, snapshots: contents.snapshots, ..Batch::default() };
    for entry in contents.entries {
        if recognize::configures_a_tool(&entry.header) {
            batch.skipped_files.push(entry.origin.clone());
        } else if let Some(problem) = recognize::problem(&entry.header, role) {
            return Err(Error::at(&entry.origin, problem));
        } else {
            batch.documents.push(Document::from(entry));
        }
    }
    Ok(batch)
}
