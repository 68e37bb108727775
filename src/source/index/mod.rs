//! The text of one file into documents.

use std::sync::Arc;

use super::document::{Entry, File, Syntax, parse_text};
use super::{Batch, Document, Parts, Role, yaml};
use crate::object::{Lookup, Object, Origin, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Found {
    ByName,
    InFolder,
}

pub fn index(file: Arc<File>, _role: Role, _found: Found) -> Result<Batch> {
    let mut batch = Batch::default();
    for (value, origin) in yaml::parse_documents(&file.text, &Origin::file(file.name.clone()), &file.limits)? {
        if value.get("items").is_some() {
            batch
                .documents
                .extend(value.items(&["items"]).iter().map(|item| Document::from_value(item.clone(), origin.clone())));
        } else if !value.kind().is_empty() {
            batch.documents.push(Document::from_value(value, origin));
        }
    }
    Ok(batch)
}
