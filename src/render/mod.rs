//! A report as text, JSON and Markdown.

mod json;
mod page;
pub mod style;
mod summary;
pub mod text;
mod text_diff;
mod unified;
mod values;

pub use json::json;
pub use page::{Cell, Page, printable};
pub use unified::unified;
