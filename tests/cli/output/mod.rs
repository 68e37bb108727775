//! The formats for CI, and users' text in all of them.

mod formats;
mod hostile_text;
mod html;
mod markdown;
