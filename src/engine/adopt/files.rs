//! The files that a patch changes, held in memory with their edits so far.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::lang::yaml;
use crate::object::secret::is_secret;
use crate::object::{Lookup, Object, Origin};
use crate::source::{Reader, from_here};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// One file of a patch.
#[derive(Clone)]
pub struct FileEdit {
    /// `None` for a new file.
    pub old: Option<String>,
    pub new: String,
    /// Secret values stand in it, so as few lines as possible may be quoted.
    pub is_sensitive: bool,
}

/// By path from the current folder.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, FileEdit>);

impl Files {
    /// The path that a patch has for `origin`, and the file with its edits so far. The error says why there is none.
    pub fn open(&self, origin: &Origin, reader: &Reader) -> Result<(String, FileEdit), String> {
        let Some(path) = from_here(Path::new(&*origin.file)) else {
            return Err(format!("{} is not a file under the current folder", origin.file));
        };
        if let Some(edit) = self.0.get(&path) {
            return Ok((path, edit.clone()));
        }
        let bytes = reader.bytes(Path::new(&path)).map_err(|error| error.to_string())?;
        let text =
            String::from_utf8(bytes).map_err(|_| format!("{path} is not in UTF-8, so a patch cannot change it"))?;
        let is_sensitive = text.contains("Secret") || text.contains("secretGenerator");
        Ok((path, FileEdit { old: Some(text.clone()), new: text, is_sensitive }))
    }
}

impl FileEdit {
    /// Makes the object `old` in it read as `new`. `None` where it is not there, or its text cannot be edited.
    pub fn replace(&mut self, old: &Value, new: &Value, reader: &Reader) -> Option<()> {
        self.edit(|text| {
            let limits = reader.limits();
            let edited = yaml::documents(text).filter_map(|piece| {
                let mut document = yaml::parse_value(&text[piece.range.clone()], &Origin::file(""), limits).ok()?;
                // A Secret in the same List may stand on the very next line.
                let has_secrets = document.items(&["items"]).iter().any(|item| is_secret(&item.id()));
                match document.items(&["items"]).iter().rposition(|item| item == old) {
                    _ if document == *old => document.clone_from(new),
                    Some(index) if !has_secrets => document["items"][index].clone_from(new),
                    _ => return None,
                }
                Some((piece.range, document))
            });
            let (range, document) = edited.last()?;
            let rewritten = yaml::rewrite(&text[range.clone()], &document, limits)?;
            Some([&text[..range.start], &rewritten, &text[range.end..]].concat())
        })
    }

    /// `edit` sees the text with plain line ends and no byte order mark. The file keeps its own.
    pub fn edit(&mut self, edit: impl FnOnce(&str) -> Option<String>) -> Option<()> {
        let body = self.new.trim_start_matches(BYTE_ORDER_MARK);
        let (mark, plain) = (&self.new[..self.new.len() - body.len()], body.replace("\r\n", "\n"));
        let restore = |text: &str| if body.contains('\r') { text.replace('\n', "\r\n") } else { text.to_owned() };
        let edited = (restore(&plain) == body && !plain.contains('\r')).then(|| edit(&plain))??;
        self.new = format!("{mark}{}", restore(&edited));
        Some(())
    }
}
