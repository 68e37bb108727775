//! Renders a chart whose values are not all known: twice, with other stand-ins. What differs is not known.
//!
//! That also finds what a chart derives from such a value, such as a checksum, and what it makes at random.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use regex::{Captures, Regex};
use serde_json::Value;

use super::hiding::edit_texts;
use crate::object::secret::{decode_text, is_secret};
use crate::object::{Object, hidden};

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<hidden:[\w.-]*>").expect("it is valid"));
/// A certificate or key, a word, which may be base64, or any other character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)-----BEGIN [A-Z ]+-----.*?-----END [A-Z ]+-----|[A-Za-z0-9]+|.").expect("it is valid")
});

/// The placeholders that have been given stand-ins.
#[derive(Default)]
pub struct StandIns(Vec<String>);

/// As long as the digest that Flux puts in a chart's version.
fn stand_in(round: usize, number: usize) -> String {
    format!("hidden{round}x{number:04}")
}

impl StandIns {
    pub fn are_used(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn fill(&mut self, mut value: Value, round: usize) -> Value {
        let mut replace = |found: &Captures| {
            let number = self.0.iter().position(|known| *known == found[0]).unwrap_or(self.0.len());
            self.0.extend((number == self.0.len()).then(|| found[0].to_owned()));
            stand_in(round, number)
        };
        edit_texts(&mut value, &mut |text| *text = PLACEHOLDER.replace_all(text, &mut replace).into_owned());
        value
    }

    /// Puts placeholders in the object `first` wherever `second` differs.
    pub fn hide(&self, first: &mut Value, second: &Value) {
        let is_secret = is_secret(&first.id());
        for (key, field) in first.as_object_mut().into_iter().flatten() {
            self.visit(field, &second[key], is_secret && key == "data");
        }
    }

    fn visit(&self, first: &mut Value, second: &Value, is_encoded: bool) {
        match (first, second) {
            (first, _) if first == second => {}
            (Value::Object(fields), Value::Object(others)) => {
                let hidden_key = |key: String| if others.contains_key(&key) { key } else { self.text(&key, "") };
                *fields = std::mem::take(fields).into_iter().map(|(key, field)| (hidden_key(key), field)).collect();
                fields.iter_mut().for_each(|(key, field)| self.visit(field, &second[key], is_encoded));
            }
            (Value::Array(items), Value::Array(others)) if items.len() == others.len() => {
                items.iter_mut().zip(others).for_each(|(item, other)| self.visit(item, other, is_encoded));
            }
            (Value::String(text), Value::String(other)) if is_encoded => {
                let [plain, other] = [&*text, other].map(|text| decode_text(text).unwrap_or_else(|| text.clone()));
                *text = STANDARD.encode(self.text(&plain, &other));
            }
            (Value::String(text), Value::String(other)) => *text = self.text(text, other),
            (first, _) => *first = hidden::placeholder("chart").into(),
        }
    }

    /// `first`, with a placeholder for each word that differs, or for all between the common start and end.
    fn text(&self, first: &str, second: &str) -> String {
        let [first, second] = [first, second].map(|it| TOKEN.find_iter(it).map(|it| it.as_str()).collect::<Vec<_>>());
        let placeholder = |word: &str| {
            let named = self.0.iter().enumerate().find(|(number, _)| stand_in(0, *number) == word);
            named.map_or_else(|| hidden::placeholder("chart"), |(_, placeholder)| placeholder.clone())
        };
        let is_word = |token: &str| token.len() > 1 || token.starts_with(char::is_alphanumeric);
        let pairs = || first.iter().zip(&second);
        if first.len() == second.len() && pairs().all(|(one, other)| one == other || is_word(one) && is_word(other)) {
            return pairs()
                .map(|(one, other)| if one == other { (*one).to_owned() } else { placeholder(one) })
                .collect();
        }
        let start = pairs().take_while(|(one, other)| one == other).count();
        let ends = first[start..].iter().rev().zip(second[start..].iter().rev());
        let end = first.len() - ends.take_while(|(one, other)| one == other).count();
        first[..start].concat() + &placeholder("") + &first[end..].concat()
    }
}
