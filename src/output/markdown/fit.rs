//! Fits a comment into a number of bytes: the least important goes first, and the comment says what went.

use crate::object::words;

/// Kept free for the sentence that says what was left out.
const NOTE_BYTES: usize = 280;
const SHORTEST_NOTE: &str = "\n_The rest was left out to fit._\n";

/// A list entry or a block. Where the whole does not fit, its one-line form may.
pub struct Item {
    whole: String,
    short: Option<String>,
}

impl Item {
    pub fn line(text: String) -> Self {
        Self { whole: format!("- {text}\n"), short: None }
    }

    pub fn block(block: String, short: Option<String>) -> Self {
        Self { whole: format!("\n{block}\n\n"), short: short.map(|text| Self::line(text).whole) }
    }

    fn least(&self) -> &str {
        self.short.as_ref().unwrap_or(&self.whole)
    }
}

pub struct Section {
    opening: String,
    closing: &'static str,
    /// What one item is called.
    noun: &'static str,
    items: Vec<Item>,
}

impl Section {
    pub fn open(title: &str, noun: &'static str, items: Vec<Item>) -> Self {
        Self { opening: format!("\n#### {title}\n\n"), closing: "", noun, items }
    }

    pub fn paragraph(noun: &'static str, text: Option<String>) -> Self {
        let items = text.map(|text| Item::block(text, None)).into_iter().collect();
        Self { opening: "\n".to_owned(), closing: "", noun, items }
    }

    pub fn folded(title: &str, noun: &'static str, items: Vec<Item>) -> Self {
        let opening = format!("\n<details><summary><b>{title}</b> ({})</summary>\n\n", items.len());
        Self { opening, closing: "\n</details>\n", noun, items }
    }

    /// As much as fits in `room`, and a phrase for each kind of thing that did not.
    fn fit(&self, room: usize) -> (String, Vec<String>) {
        let mut room = room.saturating_sub(self.opening.len() + self.closing.len());
        let mut take = |bytes: usize| room.checked_sub(bytes).map(|left| room = left).is_some();
        let named = self.items.iter().take_while(|item| take(item.least().len())).count();
        let (mut body, mut shortened) = (String::new(), 0);
        for item in &self.items[..named] {
            let fits = take(item.whole.len().saturating_sub(item.least().len()));
            body.push_str(if fits { &item.whole } else { item.least() });
            shortened += usize::from(!fits);
        }
        let dropped = self.items.len() - named;
        let phrases = [
            (shortened > 0).then(|| format!("the diffs of {}", words::count(shortened, self.noun))),
            (dropped > 0).then(|| words::count(dropped, self.noun)),
        ];
        let text =
            if named == 0 { String::new() } else { format!("{}{}{}", self.opening, body.trim_start(), self.closing) };
        (text, phrases.into_iter().flatten().collect())
    }
}

/// `sections` are in order of importance.
pub fn fit(headline: &str, overview: &str, sections: &[Section], max_bytes: usize) -> String {
    let head = format!("{headline}{overview}");
    let (whole, left_out) = fill(&head, sections, max_bytes);
    if left_out.is_empty() && whole.len() <= max_bytes {
        return whole;
    }
    let (cut, left_out) = fill(&head, sections, max_bytes.saturating_sub(NOTE_BYTES));
    let noted = format!("{cut}\n_Left out to fit {max_bytes} bytes: {}. `-o text` shows all._\n", left_out.join(", "));
    let shorter = [noted, format!("{head}{SHORTEST_NOTE}"), format!("{headline}{SHORTEST_NOTE}")];
    shorter
        .into_iter()
        .find(|text| text.len() <= max_bytes)
        .unwrap_or_else(|| headline[..headline.floor_char_boundary(max_bytes)].to_owned())
}

fn fill(head: &str, sections: &[Section], max_bytes: usize) -> (String, Vec<String>) {
    let (mut text, mut left_out) = (head.to_owned(), Vec::new());
    for section in sections {
        // Nothing less important takes the room of something that was cut.
        let (part, phrases) = section.fit(if left_out.is_empty() { max_bytes.saturating_sub(text.len()) } else { 0 });
        text.push_str(&part);
        left_out.extend(phrases);
    }
    (text, left_out)
}
