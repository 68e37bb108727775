//! Hides what a chart makes of the values that come from Secrets.
//!
//! The chart is rendered once more, with a decoy in the place of each such text and number, and all that differs is
//! hidden. Where that render fails or has another shape, the values are hidden wherever they can be recognized.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::object::hidden;

/// A shorter text is hidden only as a whole word.
const SHORTEST_PART: usize = 6;

#[derive(Debug, Default)]
pub struct SecretValues {
    /// Each with its decoy. Of two that overlap, the longer comes first.
    texts: Vec<[String; 2]>,
    numbers: Vec<f64>,
}

fn placeholder() -> String {
    hidden::placeholder("secret")
}

impl SecretValues {
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.numbers.is_empty()
    }

    /// Notes what `real` has and `shown` does not, and returns `real` with decoys in those places.
    pub fn note(&mut self, shown: &Value, real: &Value) -> Value {
        match real {
            _ if shown == real => real.clone(),
            Value::Array(items) => items.iter().enumerate().map(|(at, item)| self.note(&shown[at], item)).collect(),
            Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), self.note(&shown[key], it))).collect(),
            Value::String(text) if !text.is_empty() && !hidden::occurs_in(text) => {
                let decoy: String = text.chars().map(next_character).collect();
                let place = self.texts.partition_point(|[other, _]| other.len() > text.len());
                self.texts.insert(place, [text.clone(), decoy.clone()]);
                decoy.into()
            }
            Value::Number(number) => {
                self.numbers.extend(number.as_f64());
                other_number(&number.to_string()).unwrap_or_else(|| 1.into())
            }
            _ => real.clone(),
        }
    }

    /// Hides in `shown` where `real` and `decoyed`, the same part of the two renders, differ.
    pub fn hide(&self, shown: &mut Value, real: &Value, decoyed: Option<&Value>) {
        match (shown, decoyed) {
            (Value::Object(fields), _) => {
                for (key, field) in fields {
                    self.hide(field, &real[key], decoyed.and_then(|it| it.get(key)));
                }
            }
            (Value::Array(items), _) => {
                let others = decoyed.and_then(Value::as_array).filter(|others| others.len() == items.len());
                for (at, item) in items.iter_mut().enumerate() {
                    self.hide(item, &real[at], others.map(|others| &others[at]));
                }
            }
            (Value::String(text), Some(Value::String(other))) if !hidden::occurs_in(text) => {
                let [own, other] = [(&*text, 0), (other, 1)].map(|(text, side)| self.without_long_texts(text, side));
                *text = without_differences(&own, &other);
            }
            (Value::String(text), Some(other)) if real == other => *text = self.without_long_texts(text, 0),
            (Value::String(text), _) => *text = self.without_any(text),
            (shown, Some(other)) if real != other => *shown = placeholder().into(),
            (shown, None) if shown.is_number() && self.is_word(&shown.to_string()) => *shown = placeholder().into(),
            _ => {}
        }
    }

    /// `text` without all that could be a secret value.
    pub fn without_any(&self, text: &str) -> String {
        let mut text = self.without_long_texts(text, 0);
        let spellings = self.numbers.iter().flat_map(|number| [as_go_prints(*number), number.to_string()]);
        for word in self.texts.iter().map(|[text, _]| text.clone()).chain(spellings) {
            let is_whole = |at: &usize| {
                !text[..*at].ends_with(char::is_alphanumeric)
                    && !text[at + word.len()..].starts_with(char::is_alphanumeric)
            };
            let is_in_placeholder = |at: &usize| {
                text[..*at].rfind(hidden::OPENING) > text[..*at].rfind('>')
                    || text[..*at].ends_with('<') && word == "hidden"
            };
            let places = text.match_indices(&word).map(|(at, _)| at);
            let places: Vec<_> = places.filter(|at| is_whole(at) && !is_in_placeholder(at)).collect();
            places.into_iter().rev().for_each(|at| text.replace_range(at..at + word.len(), &placeholder()));
        }
        text
    }

    fn is_word(&self, number: &str) -> bool {
        number.parse().is_ok_and(|it| self.numbers.contains(&it)) || self.texts.iter().any(|[text, _]| text == number)
    }

    /// `side` is 0 for the real texts, and 1 for their decoys.
    fn without_long_texts(&self, text: &str, side: usize) -> String {
        self.texts.iter().map(|both| &both[side]).fold(text.to_owned(), |text, secret| match secret.len() {
            _ if text == *secret => placeholder(),
            ..SHORTEST_PART => text,
            _ => text.replace(secret, &placeholder()).replace(&STANDARD.encode(secret), &placeholder()),
        })
    }
}

/// Letters stay letters and digits stay digits, so that a chart is likely to take the decoy as it takes the value.
fn next_character(character: char) -> char {
    match character {
        'z' => 'a',
        'Z' => 'A',
        '9' => '1',
        'a'..='y' | 'A'..='Y' | '0'..='8' => char::from(character as u8 + 1),
        _ if character.is_alphanumeric() => 'x',
        _ => character,
    }
}

/// Every digit differs. The first goes down, so that a port stays a port.
fn other_number(number: &str) -> Option<Value> {
    let first = number.find(|c: char| c.is_ascii_digit())?;
    let digit = |(at, digit): (usize, char)| match digit {
        '2'..='9' if at == first => char::from(digit as u8 - 1),
        _ if digit.is_ascii_digit() => next_character(digit),
        _ => digit,
    };
    number.char_indices().map(digit).collect::<String>().parse().ok()
}

/// Helm reads every number of a values file as a float, and prints a million as `1e+06`.
fn as_go_prints(number: f64) -> String {
    let text = format!("{number:e}");
    match text.split_once('e') {
        Some((digits, exponent)) if number.abs() >= 1e6 => format!("{digits}e+{exponent:0>2}"),
        _ => number.to_string(),
    }
}

/// `text`, with a placeholder for all between the words that it begins and ends with in common with `other`.
fn without_differences(text: &str, other: &str) -> String {
    let lines = |text| str::split_inclusive(text, '\n');
    if text == other {
        return text.to_owned();
    } else if lines(text).nth(1).is_some() && lines(text).count() == lines(other).count() {
        return lines(text).zip(lines(other)).map(|(line, other)| without_differences(line, other)).collect();
    }
    let [own, other] = [text, other].map(|it| it.split_inclusive([' ', '\n', '"', '=', ':', ',']).collect::<Vec<_>>());
    let start = own.iter().zip(&other).take_while(|(one, other)| one == other).count();
    let ends = own[start..].iter().rev().zip(other[start..].iter().rev());
    let end = own.len() - ends.take_while(|(one, other)| one == other).count();
    let (before, after) = (own[..start].concat(), own[end..].concat());
    // A colon also ends the opening of a placeholder.
    let before = before.strip_suffix(hidden::OPENING).unwrap_or(&before);
    let separator = own[start..end].last().and_then(|word| word.chars().last()).filter(|it| " \n\",".contains(*it));
    format!("{before}{}{}{after}", placeholder(), String::from_iter(separator))
}
