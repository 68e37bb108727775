//! Values that a chart keeps with `lookup`, which finds nothing without a cluster.
//!
//! `{{ if $old }}{{ $old.data.word }}{{ else }}{{ randAlphaNum 12 }}{{ end }}` is random here and constant in an
//! upgrade. Two renders show which values those are.

use serde_json::Value;

use crate::diff;
use crate::diff::ignore::Rule;
use crate::kube::schema::Type;
use crate::object::secret::is_secret;
use crate::object::{FieldPath, ResourceId, Step};

/// A rule for each value of a Secret, and each checksum, that differs between two renders of a live object.
pub fn rules(id: &ResourceId, first: &Value, second: &Value) -> Vec<Rule> {
    let in_live = |path: FieldPath| match path.steps() {
        [Step::Field(_), Step::Field(key)] if is_secret(id) => Some(vec!["data".to_owned(), key.clone()]),
        [.., Step::Field(key)] if key.contains("checksum") => {
            let name = |step: &Step| if let Step::Field(name) = step { Some(name.clone()) } else { None };
            path.steps().iter().map(name).collect()
        }
        _ => None,
    };
    let differing = diff::changes(first, second, Type::any()).into_iter().filter_map(|change| in_live(change.path));
    differing.map(|keys| Rule::built_in(keys.into_iter().collect(), "the chart keeps it with lookup")).collect()
}
