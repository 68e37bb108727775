//! The fast ways of reading give what the general parser gives. Tests and fuzzers both check this.

use std::sync::Arc;

use serde_json::Value;

use super::piece::Indexer;
use crate::lang::yaml::Tree;
use crate::lang::{Parts, decode, yaml};
use crate::object::{Limits, Lookup, Origin};
use crate::source::Role;
use crate::source::document::File;
use crate::source::header::Header;

/// Panics where the readers differ on `bytes`. Returns whether the scanner took every document.
pub fn assert_readers_agree(bytes: &[u8]) -> bool {
    let limits = Limits { depth: 32, alias_nodes: 10_000, ..Limits::default() };
    let text = decode(bytes.to_vec());
    let documents: Vec<_> = yaml::documents(&text).map(|piece| &text[piece.range]).collect();
    let mut scanned_all = true;
    for document in documents {
        let plain = Tree::read(document, &Origin::new("plain", 1), &limits, |tree| {
            Ok((tree.root.build(Parts::All), tree.remarks.repeated_keys.is_empty()))
        });
        for parts in [Parts::All, Header::PARTS, Parts::Only(&[])] {
            let Some(scanned) = yaml::scan(document, parts, &limits) else {
                scanned_all = false;
                continue;
            };
            let plain = plain.as_ref().map(|(value, keys_differ)| (parts.copy_from(value), *keys_differ));
            assert_eq!(Ok((scanned, true)), plain, "{document:?}");
        }
        assert_index_agrees(document, plain.ok().map(|(value, _)| value), limits);
    }
    scanned_all
}

/// Cutting a list into items changes neither what they are, nor whether the list is valid.
fn assert_index_agrees(document: &str, plain: Option<Value>, limits: Limits) {
    let file =
        Arc::new(File { name: "fast".into(), text: document.to_owned(), limits: Limits { depth: 31, ..limits } });
    let Ok(contents) =
        (Indexer { file: &file, role: Role::Manifests, budget: &crate::source::budget::Budget::new(limits) })
            .contents()
    else {
        return;
    };
    let has_notices = contents.warnings.iter().any(|warning| warning.code == super::Code::StrayOutput);
    let is_yaml =
        !has_notices && !document.trim_ascii_start().starts_with('{') && yaml::documents(document).count() == 1;
    let indexed = contents.entries.into_iter().map(|entry| {
        let (header, inherits_type) = (entry.header.clone(), entry.inherits_type);
        let mut value = Arc::unwrap_or_clone(entry).into_value().expect("what was indexed parses");
        assert_eq!(header, Header::of(&value), "{document:?}");
        if inherits_type && value.is_object() {
            value.remove_at(&["apiVersion"]);
            value.remove_at(&["kind"]);
        }
        value
    });
    let indexed: Vec<_> = indexed.collect();
    if is_yaml {
        assert_eq!(Some(indexed), plain.map(|value| objects_in(value, false)), "{document:?}");
    }
}

fn objects_in(mut value: Value, is_item: bool) -> Vec<Value> {
    let header = Header::of(&value);
    if header.is_list() {
        return value.items(&["items"]).iter().flat_map(|item| objects_in(item.clone(), true)).collect();
    }
    if is_item && header.is_untyped() {
        value.remove_at(&["apiVersion"]);
        value.remove_at(&["kind"]);
    }
    if value.is_null() { Vec::new() } else { vec![value] }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::assert_readers_agree;

    const ROUNDS: u64 = 2000;
    const KEYS: &[&str] = &[
        "a",
        "b",
        "kind",
        "metadata",
        "name",
        "labels",
        "items",
        "f:x",
        ".",
        "80",
        "on",
        "'q k'",
        "\"d\\tk\"",
        "k:{\"a\":1}",
    ];
    const WORDS: &[&str] =
        &["web", "two words", "0644", "1e3", "yes", "~", "a:b", "a#b", "-x", "é", "http://h/p?q", ".5"];
    const QUOTED: &[&str] =
        &["x", " ", "  ", "\\n", "''", "\\\\", "\\u00e9", ": ", " #", "\t", "\n", "\n\n", "\\\n", "- "];
    const BLOCK_LINES: &[&str] = &["text", "", "  more", "# no comment", "a: b", "- c", "end ", "\tx", " "];
    const NOISE: &[&str] = &[
        " ", "  ", "\n", "\t", ":", ": ", "- ", "-", "#", " #", "\"", "'", "\\", "[", "]", "{", "}", ",", "|", ">",
        "? ", "&a ", "*a", "!", "<<: ", "---\n", "...\n", "%", "+", "2", ".inf", "\u{2028}", "\u{7f}", "\u{90}",
    ];

    /// Writes a random document in random styles.
    struct Author {
        rng: Rng,
        text: String,
    }

    impl Author {
        fn pick(&mut self, choices: &[&'static str]) -> &'static str {
            choices[self.rng.usize(..choices.len())]
        }

        fn say(&mut self, choices: &[&'static str]) {
            let choice = self.pick(choices);
            self.text.push_str(choice);
        }

        fn new_line(&mut self, indent: usize) {
            self.say(&["\n", "\n", "\n", "\n", "\n\n", " # note\n", "\n# note\n", " \n"]);
            self.text.push_str(&" ".repeat(indent));
        }

        fn keys(&mut self) -> Vec<&'static str> {
            let mut keys = KEYS.to_vec();
            self.rng.shuffle(&mut keys);
            keys.truncate(self.rng.usize(1..4));
            keys
        }

        fn map(&mut self, indent: usize, depth: usize) {
            for (index, key) in self.keys().into_iter().enumerate() {
                if index > 0 {
                    self.new_line(indent);
                }
                self.text.extend([key, ":"]);
                let deeper = indent + self.rng.usize(1..4);
                match self.rng.u8(..if depth == 0 { 5 } else { 8 }) {
                    0 => {}
                    1..5 => self.leaf(indent + 1),
                    5 => self.on_new_line(indent, depth, Self::list),
                    6 => self.on_new_line(deeper, depth, Self::list),
                    _ => self.on_new_line(deeper, depth, Self::map),
                }
            }
        }

        fn on_new_line(&mut self, indent: usize, depth: usize, write: fn(&mut Self, usize, usize)) {
            self.new_line(indent);
            write(self, indent, depth - 1);
        }

        fn list(&mut self, indent: usize, depth: usize) {
            for index in 0..self.rng.usize(1..4) {
                if index > 0 {
                    self.new_line(indent);
                }
                self.text.push('-');
                match self.rng.u8(..if depth == 0 { 1 } else { 5 }) {
                    0 => self.leaf(indent + 1),
                    1 => self.on_new_line(indent + 2, depth, Self::map),
                    nested => {
                        self.text.push(' ');
                        (if nested == 2 { Self::list } else { Self::map })(self, indent + 2, depth - 1);
                    }
                }
            }
        }

        /// `indent` is the least that a further line may have.
        fn leaf(&mut self, indent: usize) {
            let line_break = format!("\n{}", " ".repeat(indent + 1));
            self.text.push(' ');
            match self.rng.u8(..6) {
                0 => {
                    self.say(&["|", "|-", "|+", ">", ">-", ">+", "|2", "|2-", "| # note"]);
                    self.text.extend([&line_break, "first"]);
                    for _ in 0..self.rng.usize(..4) {
                        self.text.push_str(&line_break);
                        self.say(BLOCK_LINES);
                    }
                }
                1 => {
                    self.say(WORDS);
                    self.say(&["", "\n"]);
                    self.text.push_str(&line_break);
                    self.say(WORDS);
                }
                _ => self.flow(&line_break, 2),
            }
        }

        fn flow(&mut self, line_break: &str, depth: usize) {
            match self.rng.u8(..if depth == 0 { 3 } else { 5 }) {
                0 | 1 => self.say(WORDS),
                2 => {
                    let quote = self.pick(&["'", "\""]);
                    let inside: String = (0..self.rng.usize(..5)).map(|_| self.pick(QUOTED)).collect();
                    self.text.extend([quote, &inside.replace('\n', line_break), quote]);
                }
                sort => {
                    self.text.push(if sort == 3 { '[' } else { '{' });
                    for (index, key) in self.keys().into_iter().skip(1).enumerate() {
                        self.text
                            .extend([if index > 0 { "," } else { "" }, ["", " ", line_break][self.rng.usize(..3)]]);
                        if sort == 4 {
                            self.text.extend([if key.contains('{') { "k" } else { key }, ": "]);
                        }
                        self.flow(line_break, depth - 1);
                    }
                    self.text.push(if sort == 3 { ']' } else { '}' });
                }
            }
        }

        fn document(seed: u64) -> Self {
            let mut author = Self { rng: Rng::with_seed(seed), text: String::new() };
            if author.rng.bool() {
                author.map(0, 3);
            } else {
                let indent = 2 * author.rng.usize(..2);
                author.text = format!("apiVersion: v1\nitems:\n{}", " ".repeat(indent));
                author.list(indent, 3);
                author.text.push_str("\nkind: List");
            }
            author.say(&["\n", "\n", ""]);
            author
        }

        fn damage(&mut self) {
            let at = self.text.floor_char_boundary(self.rng.usize(..=self.text.len()));
            let end = self.text.ceil_char_boundary(at + self.rng.usize(..3));
            let noise = if self.rng.u8(..4) == 0 { "" } else { self.pick(NOISE) };
            self.text.replace_range(at..end, noise);
        }
    }

    #[test]
    fn the_scanner_takes_regular_documents_and_agrees_with_the_parser() {
        let taken = (0..ROUNDS).filter(|&seed| assert_readers_agree(Author::document(seed).text.as_bytes())).count();
        assert!(taken as u64 > ROUNDS * 3 / 4, "the scanner took only {taken}");
    }

    #[test]
    fn the_readers_agree_on_damaged_documents() {
        for seed in 0..ROUNDS {
            let mut author = Author::document(seed);
            for _ in 0..3 {
                author.damage();
                assert_readers_agree(author.text.as_bytes());
            }
        }
    }
}
