//! One document of YAML or JSON into a value, by the fastest reader that takes it.

use serde_json::Value;

use super::{Parts, json, yaml};
use crate::object::{Error, Limits, Origin, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Yaml,
    /// A YAML list of one item: a slice of a longer list.
    YamlItem,
    Json,
}

/// The selected parts of one document. `origin` is that of the first line of `text`.
pub fn parse_text(
    text: &str,
    syntax: Syntax,
    parts: Parts,
    origin: &Origin,
    limits: &Limits,
) -> Result<(Value, yaml::Remarks)> {
    let quick = match syntax {
        Syntax::Json => json::parse(text, parts, limits),
        Syntax::Yaml | Syntax::YamlItem => yaml::scan(text, parts, limits),
    };
    let (mut value, remarks) = match quick {
        Some(value) => (value, yaml::Remarks::default()),
        None => yaml::Tree::read(text, origin, limits, |tree| Ok((tree.root.build(parts), tree.remarks)))?,
    };
    if syntax == Syntax::YamlItem {
        let Some([item]) = value.as_array_mut().map(Vec::as_mut_slice) else {
            return Err(Error::at(origin, "expected one item of a list"));
        };
        value = item.take();
    }
    Ok((value, remarks))
}
