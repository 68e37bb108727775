//! Places in an object, and the order in which to delete them.

use serde_json::Value;

use crate::object::Pointer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Segment<'a> {
    Key(&'a str),
    Index(usize),
}

/// The way to something that an object really has.
pub type Place<'a> = Vec<Segment<'a>>;

/// The position in a list of `length` that a jq index means: a negative one counts from the end.
pub fn position(index: isize, length: usize) -> Option<usize> {
    let position = if index < 0 { length.checked_add_signed(index)? } else { index.unsigned_abs() };
    (position < length).then_some(position)
}

/// jq deletes all places at once. Going from last to first does the same, since no index has moved yet.
pub fn removal_order<'a>(mut places: Vec<Place<'a>>, object: &'a Value) -> Vec<Pointer> {
    places.sort_unstable();
    places.dedup_by(|inner, outer| inner.starts_with(outer));
    if places.first().is_some_and(Vec::is_empty) {
        // `del(.)` leaves nothing, and a pointer cannot name the whole.
        places = object.as_object().into_iter().flatten().map(|(key, _)| vec![Segment::Key(key)]).collect();
    }
    let token = |segment: &Segment<'_>| match segment {
        Segment::Key(key) => (*key).to_owned(),
        Segment::Index(index) => index.to_string(),
    };
    places.iter().rev().map(|place| place.iter().map(token).collect()).collect()
}
