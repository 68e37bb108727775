//! Reads the header of each document and each list item of a file.

use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;

use super::envelope::List;
use super::{Contents, list, notices};
use crate::lang::yaml::{Lines, Piece, Tree};
use crate::lang::{Parts, Syntax, json, parse_text, yaml};
use crate::object::{Code, Error, Result};
use crate::source::Role;
use crate::source::budget::{Budget, check_object_count};
use crate::source::document::{Body, Entry, File};
use crate::source::header::Header;

const WITHOUT_ITEMS: Parts = Parts::AllBut(&[("items", Parts::Only(&[]))]);

/// Fewer documents than this are not worth a task of their own.
const LEAST_PER_TASK: usize = 4;

#[derive(Clone, Copy)]
pub struct Indexer<'a> {
    pub file: &'a Arc<File>,
    pub role: Role,
    pub budget: &'a Budget,
}

impl Indexer<'_> {
    pub fn contents(self) -> Result<Contents> {
        let mut found = Contents::default();
        let mut pieces = Vec::new();
        for mut piece in yaml::documents(&self.file.text) {
            found.warnings.extend(notices::skip(&mut piece, self.file));
            let count = pieces.len();
            pieces.extend(self.appended_dumps(piece));
            if let Some(second) = pieces.get(count + 1) {
                let message = "a second dump starts with no --- before it; driftcheck reads both";
                found.warnings.push(Code::MissingSeparator.warn(message).at(&self.file.origin(second.line)));
            }
            check_object_count(pieces.len(), &self.file.limits)?;
        }
        Ok([found, each(&pieces, |piece| self.document(piece))?].into_iter().collect())
    }

    /// `kubectl get >> FILE` writes no `---`. No dump is ever applied, so nothing has to be lost as kubectl would.
    fn appended_dumps(self, piece: Piece) -> Vec<Piece> {
        let text = self.text(&piece);
        if self.role == Role::Manifests || !text.starts_with("apiVersion: ") {
            return vec![piece];
        }
        let later =
            memmem::find_iter(text.as_bytes(), "\napiVersion: ").map(|line_end| piece.range.start + line_end + 1);
        let mut lines = Lines::from_start_of(&piece, &self.file.text);
        let mut start = piece.range.start;
        let ends = later.take(self.file.limits.objects).chain([piece.range.end]);
        ends.map(|end| lines.piece(std::mem::replace(&mut start, end)..end)).collect()
    }

    fn document(self, piece: &Piece) -> Result<Contents> {
        let text = self.text(piece);
        if text.is_empty() {
            return Ok(Contents::default());
        }
        let contents =
            if text.trim_ascii_start().starts_with('{') { self.json_or_flow(piece) } else { self.yaml(piece) };
        contents.map_err(|error| error.or_at(&self.file.origin(piece.line)))
    }

    fn yaml(self, piece: &Piece) -> Result<Contents> {
        match self.items(piece, list::split(piece, self.file), Syntax::YamlItem)? {
            Some(Ok(contents)) => Ok(contents),
            Some(Err(error)) if self.check_size(piece).is_err() => Err(error),
            // An item may not stand alone: it can be an alias of another.
            Some(Err(_)) | None => self.object_or_list(piece, Syntax::Yaml),
        }
    }

    /// What a list holds, read item by item. The inner error is that of an item, which may have been cut out wrongly.
    fn items(self, piece: &Piece, split: Option<list::Split>, syntax: Syntax) -> Result<Option<Result<Contents>>> {
        let Some(list::Split { envelope, items }) = split else { return Ok(None) };
        let Some(list) = List::of(&envelope, self.file.origin(piece.line))? else { return Ok(None) };
        check_object_count(items.len(), &self.file.limits)?;
        match each(&items, |item| self.entry(item, syntax)) {
            Ok(contents) => list.holding(contents).map(|contents| Some(Ok(contents))),
            Err(error) => Ok(Some(Err(error))),
        }
    }

    fn json_or_flow(self, piece: &Piece) -> Result<Contents> {
        if let Some(Ok(contents)) = self.items(piece, list::split_json(piece, self.file), Syntax::Json)? {
            return Ok(contents);
        }
        let text = self.text(piece);
        let outlines = json::outlines(text).take(self.file.limits.objects.saturating_add(1));
        let outlines = match outlines.collect::<serde_json::Result<Vec<_>>>() {
            Ok(outlines) => outlines,
            Err(error) => return self.flow_instead_of_json(piece, &error),
        };
        check_object_count(outlines.len(), &self.file.limits)?;
        let mut lines = Lines::from_start_of(piece, &self.file.text);
        let mut place =
            |range: std::ops::Range<usize>| lines.piece(piece.range.start + range.start..piece.range.start + range.end);
        let objects: Vec<(Piece, Vec<Piece>)> = outlines
            .into_iter()
            .map(|outline| (place(outline.range), outline.items.into_iter().map(&mut place).collect()))
            .collect();
        each(&objects, |(whole, items)| self.json(whole, items))
    }

    fn json(self, whole: &Piece, items: &[Piece]) -> Result<Contents> {
        let (Some(first), Some(last)) = (items.first(), items.last()) else {
            return self.object_or_list(whole, Syntax::Json);
        };
        let (text, origin) = (&self.file.text, self.file.origin(whole.line));
        let envelope = [&text[whole.range.start..first.range.start], &text[last.range.end..whole.range.end]].concat();
        let (envelope, _) = parse_text(&envelope, Syntax::Json, Parts::All, &origin, &self.file.limits)?;
        let Some(list) = List::of(&envelope, origin)? else { return self.entry(whole, Syntax::Json) };
        check_object_count(items.len(), &self.file.limits)?;
        list.holding(each(items, |item| self.entry(item, Syntax::Json))?)
    }

    /// What is not JSON may be flow-style YAML. If it is neither, the error is that of the syntax that was meant.
    fn flow_instead_of_json(self, piece: &Piece, error: &serde_json::Error) -> Result<Contents> {
        let meant_as_json = self.text(piece).trim_ascii_start()[1..].trim_ascii_start().starts_with('"');
        // An error about a type would quote the value.
        if !meant_as_json || error.is_data() {
            return self.yaml(piece);
        }
        if self.check_size(piece).is_ok() {
            match self.yaml(piece) {
                Err(error) if error.is_syntax() => {}
                other => return other,
            }
        }
        let cause = error.to_string();
        let cause = if error.is_eof() { "it is cut off" } else { cause.split(" at line").next().unwrap_or(&cause) };
        Err(Error::syntax(&self.file.origin(piece.line + error.line().saturating_sub(1)), "JSON", cause))
    }

    fn object_or_list(self, piece: &Piece, syntax: Syntax) -> Result<Contents> {
        let contents = self.entry(piece, syntax)?;
        if contents.entries.iter().any(|entry| entry.header.is_list()) { self.whole_list(piece) } else { Ok(contents) }
    }

    /// The slow way, for a list that cannot be cut into items. It is built whole, and so is held to an object's size.
    fn whole_list(self, piece: &Piece) -> Result<Contents> {
        let origin = self.file.origin(piece.line);
        Tree::read(self.text(piece), &origin.clone(), &self.file.limits, |tree| {
            match List::of(&tree.root.build(WITHOUT_ITEMS), origin)? {
                Some(list) => list.holding(self.items_of(&tree)?),
                None => self.entry(piece, Syntax::Yaml),
            }
        })
    }

    fn items_of(self, tree: &Tree<'_>) -> Result<Contents> {
        let mut contents = Contents::default();
        contents.warnings.extend(notices::about_repeated(&tree.remarks.repeated_keys, self.file));
        let items = tree.root.items_under("items");
        check_object_count(items.len(), &self.file.limits)?;
        for item in items {
            let origin = self.file.origin(item.line);
            let value = Some(item.build(Parts::All)).filter(|value| !value.is_null());
            contents.entries.extend(value.map(|value| Entry::from_value(value, origin).into()));
        }
        Ok(contents)
    }

    /// Checks one document, and keeps its header. A null is nothing.
    fn entry(self, piece: &Piece, syntax: Syntax) -> Result<Contents> {
        self.check_size(piece)?;
        let origin = self.file.origin(piece.line);
        // What the JSON reader skips, it checks for syntax only. People, not kubectl, repeat keys.
        let parts = if syntax == Syntax::Json && self.role == Role::Manifests { Parts::All } else { Header::PARTS };
        let (head, remarks) = parse_text(self.text(piece), syntax, parts, &origin, &self.file.limits)?;
        self.count_aliases(remarks.alias_nodes)?;
        let body = Body::Text { file: self.file.clone(), range: piece.range.clone(), syntax };
        Ok(Contents {
            entries: if head.is_null() { Vec::new() } else { vec![Entry::new(origin, Header::of(&head), body).into()] },
            warnings: notices::about_repeated(&remarks.repeated_keys, self.file).into_iter().collect(),
            ..Contents::default()
        })
    }

    /// The document that passes the limit depends on the threads, so the error names the file alone.
    fn count_aliases(self, nodes: usize) -> Result<()> {
        self.budget.count_alias_nodes(nodes).map_err(|error| error.or_at(&self.file.origin(0)))
    }

    fn check_size(self, piece: &Piece) -> Result<()> {
        self.file
            .limits
            .check_object_size(piece.range.len())
            .map_err(|error| error.or_at(&self.file.origin(piece.line)))
    }

    fn text(&self, piece: &Piece) -> &str {
        &self.file.text[piece.range.clone()]
    }
}

/// Reads in parallel. Of several errors it gives the first in the file, not the first in time.
fn each<T: Sync>(pieces: &[T], read: impl Fn(&T) -> Result<Contents> + Sync + Send) -> Result<Contents> {
    if let [only] = pieces {
        return read(only);
    }
    let stretches = pieces.par_chunks(LEAST_PER_TASK).map(|stretch| stretch.iter().map(&read).collect());
    stretches.collect::<Vec<Result<Contents>>>().into_iter().collect()
}
