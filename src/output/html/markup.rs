//! Writes HTML in which users' text can only be text.
//!
//! Names of tags and attributes, classes and raw markup are `&'static str`, so none can come from an input. All else is
//! escaped here, and the only link that can be written is one to an [`Anchor`] of the page.

use std::fmt::Display;

use anstyle::Style;

use super::anchors::Anchor;
use crate::object::credentials;
use crate::output::Cell;
use crate::output::page::printable;
use crate::output::style::{BAD, FAINT, GOOD, NOTABLE, STRONG, UNCERTAIN};

#[derive(Default)]
pub struct Html(String);

/// An element whose start tag still takes attributes.
#[must_use = "an element ends with its content"]
pub struct Element<'a> {
    html: &'a mut Html,
    name: &'static str,
}

impl Html {
    /// `class` may be empty.
    pub fn tag(&mut self, name: &'static str, class: &'static str) -> Element<'_> {
        self.styled(name, class, Style::new())
    }

    /// With a second class for what `style` means.
    pub fn styled(&mut self, name: &'static str, class: &'static str, style: Style) -> Element<'_> {
        let tone = tone(style);
        self.0.extend([if matches!(name, "details" | "section") { "\n<" } else { "<" }, name]);
        if !class.is_empty() || !tone.is_empty() {
            self.0.extend([" class=\"", class, if class.is_empty() || tone.is_empty() { "" } else { " " }, tone, "\""]);
        }
        Element { html: self, name }
    }

    /// Control characters show as escapes, as in the terminal, but for line ends and tabs.
    pub fn text(&mut self, text: impl Display) {
        let text = text.to_string();
        for (number, line) in credentials::masked(&text).split('\n').enumerate() {
            // On stdout, a line of the user's could be a command to a CI runner.
            self.0.push_str(if number > 0 { "&#10;" } else { "" });
            for (number, part) in line.split('\t').enumerate() {
                self.0.push_str(if number > 0 { "\t" } else { "" });
                printable(part).chars().for_each(|character| self.escape(character));
            }
        }
    }

    pub fn cell(&mut self, cell: &Cell) {
        for (style, text) in cell.runs() {
            if tone(style).is_empty() {
                self.text(text);
            } else {
                self.styled("span", "", style).with(|html| html.text(text));
            }
        }
    }

    /// Markup that is compiled in.
    pub fn ours(&mut self, markup: &'static str) {
        self.0.push_str(markup);
    }

    pub fn finish(self) -> String {
        self.0
    }

    fn escape(&mut self, character: char) {
        match character {
            '&' => self.0.push_str("&amp;"),
            '<' => self.0.push_str("&lt;"),
            '>' => self.0.push_str("&gt;"),
            '"' => self.0.push_str("&quot;"),
            // All output is searched for credentials once more, and that must not take markup for a part of a URL.
            '@' => self.0.push_str("&#64;"),
            '[' if self.0.ends_with('#') => self.0.push_str("&#91;"),
            other => self.0.push(other),
        }
    }
}

impl Element<'_> {
    pub fn fixed(self, name: &'static str, value: &'static str) -> Self {
        self.attribute("", name, value)
    }

    pub fn flag(self, name: &'static str, is_set: bool) -> Self {
        self.html.0.extend(if is_set { [" ", name] } else { [""; 2] });
        self
    }

    pub fn number(self, name: &'static str, value: usize) -> Self {
        self.attribute("", name, value)
    }

    /// For the script. It is left out if `value` is empty.
    pub fn data(self, name: &'static str, value: &str) -> Self {
        if value.is_empty() { self } else { self.attribute("data-", name, value) }
    }

    /// For a screen reader.
    pub fn label(self, text: impl Display) -> Self {
        self.attribute("aria-", "label", text)
    }

    /// Of a `meta` element.
    pub fn content(self, text: impl Display) -> Self {
        self.attribute("", "content", text)
    }

    /// Of an SVG path: its commands, each with its coordinates.
    pub fn outline(self, commands: &[(&'static str, &[usize])]) -> Self {
        let command = |(name, numbers): &(&str, &[usize])| {
            format!("{name}{}", numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" "))
        };
        self.attribute("", "d", commands.iter().map(command).collect::<String>())
    }

    pub fn id(self, anchor: &Anchor) -> Self {
        self.attribute("", "id", anchor)
    }

    pub fn link(self, anchor: &Anchor) -> Self {
        self.attribute("", "href", format_args!("#{anchor}"))
    }

    pub fn with(self, content: impl FnOnce(&mut Html)) {
        self.html.0.push('>');
        content(self.html);
        self.html.0.extend(["</", self.name, ">"]);
    }

    /// A space follows, so that words stay apart where a viewer forbids styles, and for search.
    pub fn text(self, text: impl Display) {
        self.spaced(|html| html.text(text));
    }

    pub fn cell(self, cell: &Cell) {
        self.spaced(|html| html.cell(cell));
    }

    /// Ends an element that has no content and no end tag.
    pub fn void(self) {
        self.html.0.push('>');
    }

    fn spaced(self, content: impl FnOnce(&mut Html)) {
        let Self { html, name } = self;
        Element { html: &mut *html, name }.with(content);
        html.0.push(' ');
    }

    fn attribute(self, prefix: &'static str, name: &'static str, value: impl Display) -> Self {
        self.html.0.extend([" ", prefix, name, "=\""]);
        self.html.text(value);
        self.html.0.push('"');
        self
    }
}

/// The class of `page.css` that means what `style` does in a terminal.
fn tone(style: Style) -> &'static str {
    const TONES: [(Style, &str); 6] = [
        (GOOD, "good"),
        (NOTABLE, "notable"),
        (BAD, "bad"),
        (UNCERTAIN, "uncertain"),
        (FAINT, "faint"),
        (STRONG, "strong"),
    ];
    let is_alike =
        |known: Style| known == style || known.get_fg_color().is_some_and(|it| style.get_fg_color() == Some(it));
    TONES.iter().find(|(known, _)| is_alike(*known)).map_or("", |(_, class)| class)
}
