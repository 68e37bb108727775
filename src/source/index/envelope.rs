//! What a `List` says about its items: their type, and whether they are a snapshot.

use std::sync::Arc;

use serde_json::Value;

use super::{Contents, hints};
use crate::object::{Code, Error, Lookup, Origin, Result, Warning};
use crate::source::Snapshot;
use crate::source::document::Entry;
use crate::source::header::Header;

pub struct List {
    header: Header,
    snapshot: Option<Snapshot>,
    warning: Option<Warning>,
}

impl List {
    /// `None` where `envelope` is no list.
    pub fn of(envelope: &Value, origin: Origin) -> Result<Option<Self>> {
        let header = Header::of(envelope);
        if !header.is_list() {
            return Ok(None);
        }
        let snapshot = Snapshot::from_envelope(envelope, &origin)?;
        // kubectl prints the kind after the items.
        if "Lis".starts_with(&*header.kind) {
            let what = if snapshot.is_some() { "snapshot" } else { "dump" };
            return Err(Error::at(
                &origin,
                format!("the {what} is cut off: its items have no `kind: List` after them"),
            ));
        }
        if envelope.at(&["items"]).is_some_and(|items| !items.is_array()) {
            return Err(Error::at(&origin, "the items of the List are not a list"));
        }
        // A line such as `error: …` after the items reads as one more key.
        let mut lines = envelope.entries(&[]).map(|(key, value)| format!("{key}: {}", value.as_str().unwrap_or("…")));
        if let Some(line) = lines.find(|line| hints::is_kubectl_error(line)) {
            return Err(Error::at(&origin, hints::kubectl_error(&line)));
        }
        let message = "this list is one page of a longer one, so objects may be missing; kubectl get fetches all pages";
        let is_page = !envelope.text(&["metadata", "continue"]).is_empty();
        Ok(Some(Self { header, snapshot, warning: is_page.then(|| Code::PartialList.warn(message).at(&origin)) }))
    }

    /// Completes what was read from the items.
    pub fn holding(self, mut contents: Contents) -> Result<Contents> {
        let items = std::mem::take(&mut contents.entries);
        contents.entries.reserve(items.len());
        items.into_iter().try_for_each(|item| self.add(item, &mut contents))?;
        contents.has_list = true;
        contents.warnings.extend(self.warning.clone());
        if let Some(snapshot) = self.snapshot {
            snapshot.check_count(contents.entries.len())?;
            contents
                .entries
                .iter_mut()
                .for_each(|entry| Arc::make_mut(entry).concealment = Some(snapshot.concealment.clone()));
            contents.snapshots.push(snapshot);
        }
        Ok(contents)
    }

    fn add(&self, mut item: Arc<Entry>, contents: &mut Contents) -> Result<()> {
        if item.header.is_list() {
            return add_nested(Arc::unwrap_or_clone(item), contents);
        }
        // The API server leaves the type out of the items of a `ConfigMapList`.
        if item.header.is_untyped() {
            let item = Arc::make_mut(&mut item);
            item.header.kind = self.header.kind.strip_suffix("List").unwrap_or_default().into();
            item.header.api_version = self.header.api_version.clone();
            item.inherits_type = true;
        }
        contents.entries.push(item);
        Ok(())
    }
}

fn add_nested(nested: Entry, contents: &mut Contents) -> Result<()> {
    let origin = nested.origin.clone();
    let mut value = nested.into_value()?;
    let Some(list) = List::of(&value, origin.clone())? else { return Ok(()) };
    let Some(Value::Array(items)) = value.remove_at(&["items"]) else { return Ok(()) };
    let mut objects = items.into_iter().filter(|item| !item.is_null());
    objects.try_for_each(|item| list.add(Entry::from_value(item, origin.clone()).into(), contents))
}
