//! A report as text, JSON, Markdown, HTML, and the formats of CI systems.

mod advice;
mod github;
mod grouping;
mod html;
mod json;
mod junit;
mod markdown;
mod notes;
mod page;
mod patch;
mod stage_graph;
mod stamps;
pub mod style;
mod summary;
pub mod text;
mod text_diff;
mod unified;
mod values;
mod wording;

pub use github::github;
pub use html::html;
pub use json::{json, json_of_all};
pub use junit::junit;
pub use markdown::{DEFAULT_MAX_BYTES, markdown};
pub use page::{Cell, Page};
pub use patch::file_patch;
pub use unified::unified;
