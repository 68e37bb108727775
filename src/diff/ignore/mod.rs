//! Ignore rules: which fields stay out of the comparison.

mod filter;
mod impossible;
mod lint;
mod respect;
mod restore;
mod rule;

pub use filter::{Filtered, IgnoreFilter};
pub use impossible::impossible_fields;
pub use lint::lint;
pub use restore::restore_from_live;
pub use rule::{Fields, Reach, Removal, Rule, Selector, rule_of_flag};
