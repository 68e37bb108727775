//! YAML as kubectl reads it, and YAML that kubectl reads back.
//!
//! There are two readers. [`scan`] takes the regular subset that kubectl prints and most people write, and declines
//! anything else. [`Tree`] takes all of YAML, and is the only one to explain an error.

mod builder;
mod characters;
mod fix;
mod rewrite;
mod scalar;
mod scanner;
mod split;
mod tree;
mod writer;

pub use rewrite::rewrite;
pub use scalar::number_from_float;
pub use scanner::{count_leading_spaces, scan};
use serde_json::Value;
pub use split::{Lines, Piece, count_lines, documents, without_preamble};
pub use tree::{Remarks, RepeatedKey, Tree};
pub use writer::to_string;

use super::{Parts, Syntax, decode, parse_text};
use crate::object::{Error, Limits, Origin, Result};

/// The documents of `text` that are not empty, whether or not they are objects. Lines count from that of `origin`.
pub fn parse_documents(text: &str, origin: &Origin, limits: &Limits) -> Result<Vec<(Value, Origin)>> {
    let text = decode(text.into());
    let mut values = Vec::new();
    for piece in documents(&text) {
        let origin = Origin::new(origin.file.clone(), piece.line + origin.line.saturating_sub(1));
        let (value, _) = parse_text(&text[piece.range], Syntax::Yaml, Parts::All, &origin, limits)?;
        if !value.is_null() {
            values.push((value, origin));
        }
    }
    Ok(values)
}

/// The one document of `text`; null where it is empty.
pub fn parse_value(text: &str, origin: &Origin, limits: &Limits) -> Result<Value> {
    let mut documents = parse_documents(text, origin, limits)?.into_iter();
    match (documents.next(), documents.next()) {
        (_, Some((_, second))) => Err(Error::at(&second, "expected one YAML document, but a second starts here")),
        (first, None) => Ok(first.map(|(value, _)| value).unwrap_or_default()),
    }
}
