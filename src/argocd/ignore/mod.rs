//! `ignoreDifferences` and its relatives: which fields stay out of the comparison.

mod lint;
mod parse;
mod restore;
mod rule;

pub use lint::lint;
pub use parse::{Compiler, rule_of_flag};
pub use restore::restore_from_live;
pub use rule::{Fields, Reach, Removal, Rule, Selector};
