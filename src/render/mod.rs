//! A report as text, JSON and Markdown.
