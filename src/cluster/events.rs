//! The Events of a dump, by the object that they are about.

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::Dump;
use crate::lang::Parts;
use crate::object::{Lookup, Object, ResourceId};
use crate::source::Document;

pub struct Event {
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
    /// When it was last seen.
    time: Option<Timestamp>,
    uid: String,
}

/// Each list has the newest first. The keys have no group, which many Events leave out.
pub struct Events(FxHashMap<ResourceId, Vec<Event>>);

impl Events {
    /// An Event that cannot be read explains nothing, and is left out.
    pub(super) fn of(dump: &Dump) -> Self {
        const PARTS: Parts = Parts::AllBut(&[("metadata", Parts::Only(&[("creationTimestamp", Parts::All)]))]);
        let documents = dump.of_kind("", "Event").chain(dump.of_kind("events.k8s.io", "Event"));
        let mut events: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (about, event) in documents.filter_map(|document| read(&document.parse_parts(PARTS).ok()?)) {
            events.entry(about).or_default().push(event);
        }
        events.values_mut().for_each(|list| list.sort_by(|a, b| (b.time, &b.message).cmp(&(a.time, &a.message))));
        Self(events)
    }

    /// Newest first, and none of an earlier object with the same name.
    pub fn about<'a>(&'a self, object: &'a Document) -> impl Iterator<Item = &'a Event> {
        let all = self.0.get(&ResourceId::new("", object.kind(), object.namespace(), object.name()));
        all.into_iter()
            .flatten()
            .filter(|event| event.uid.is_empty() || object.uid().is_empty() || event.uid == object.uid())
    }
}

/// Reads both `v1` and `events.k8s.io/v1`.
fn read(event: &Value) -> Option<(ResourceId, Event)> {
    const TIMES: [&[&str]; 5] = [
        &["series", "lastObservedTime"],
        &["lastTimestamp"],
        &["deprecatedLastTimestamp"],
        &["eventTime"],
        &["metadata", "creationTimestamp"],
    ];
    let about = event.at(&["involvedObject"]).or(event.at(&["regarding"]))?;
    let id = ResourceId::new("", about.text(&["kind"]), about.text(&["namespace"]), about.text(&["name"]));
    let event = Event {
        is_warning: event.text(&["type"]) == "Warning",
        reason: event.text(&["reason"]).to_owned(),
        message: event.at(&["message"]).or(event.at(&["note"]))?.as_str()?.to_owned(),
        time: TIMES.iter().find_map(|keys| event.text(keys).parse().ok()),
        uid: about.text(&["uid"]).to_owned(),
    };
    Some((id, event))
}
