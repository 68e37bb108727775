//! What the terminal and the HTML page both say, with the style that gives its meaning. Each lays it out in its own way.

pub mod application;
pub mod health;
pub mod plan;
pub mod resource;
pub mod stage;

use anstyle::Style;

use super::Cell;

/// One labelled remark, such as `rejected: spec.selector is immutable`.
pub struct Note {
    pub style: Style,
    pub label: String,
    /// Styled words before the message.
    pub lead: Cell,
    /// It may have several lines.
    pub message: String,
}

impl Note {
    pub fn new(style: Style, label: impl Into<String>, message: impl Into<String>) -> Self {
        Self { style, label: label.into(), lead: Cell::default(), message: message.into() }
    }

    fn after(self, lead: Cell) -> Self {
        Self { lead, ..self }
    }
}
