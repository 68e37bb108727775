//! Named formats: `format.dns1123Label().validate(name)`.

use super::times::parse_timestamp;
use super::urls::is_url;
use super::{Table, overloads};
use crate::lang::cel::{Budget, EvalResult, Stop, Val};
use crate::object::secret;

pub struct NamedFormat {
    name: &'static str,
    accepts: fn(&str) -> bool,
}

macro_rules! formats {
    ($($name:literal => $accepts:expr,)+) => {
        static FORMATS: &[NamedFormat] = &[$(NamedFormat { name: $name, accepts: $accepts }),+];

        pub const FUNCTIONS: Table = &[
            ("format.named", overloads!(_; [Val::Text(name)] => Val::optional(named(name)))),
            ("validate", validate),
            $((concat!("format.", $name), overloads!(_; [] => named($name).ok_or_else(Stop::overload)))),+
        ];
    };
}

formats! {
    "dns1123Label" => is_label,
    "dns1123Subdomain" => is_subdomain,
    "dns1035Label" => is_label_from_a_letter,
    "dns1123LabelPrefix" => |text| is_label(&completed(text)),
    "dns1123SubdomainPrefix" => |text| is_subdomain(&completed(text)),
    "dns1035LabelPrefix" => |text| is_label_from_a_letter(&completed(text)),
    "qualifiedName" => is_qualified_name,
    "labelValue" => |text| text.is_empty() || is_label_value(text),
    "uri" => is_url,
    "uuid" => is_uuid,
    "byte" => |text| !text.is_empty() && secret::decode(text).is_some(),
    "date" => |text| parse_timestamp(&format!("{text}T00:00:00Z")).is_some(),
    "datetime" => |text| parse_timestamp(&text.to_ascii_uppercase()).is_some(),
}

fn named<'a>(name: &str) -> Option<Val<'a>> {
    FORMATS.iter().find(|format| format.name == name).map(Val::Format)
}

/// No value for a text that is valid, and else a list of what is wrong.
fn validate<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Format(format), Val::Text(text)] = arguments else { return Err(Stop::overload()) };
    let complaints = || Val::list([Val::text(&format!("must be a valid {}", format.name), budget)], budget);
    Val::optional((!(format.accepts)(text)).then(complaints).transpose()?)
}

/// Letters and digits, with `punctuation` only between them.
fn is_word(text: &str, punctuation: &[char]) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || punctuation.contains(&c))
}

fn is_subdomain(text: &str) -> bool {
    let is_lower_case = !text.contains(|c: char| c.is_ascii_uppercase());
    text.len() <= 253 && is_lower_case && text.split('.').all(|label| is_word(label, &['-']))
}

fn is_label(text: &str) -> bool {
    text.len() <= 63 && !text.contains('.') && is_subdomain(text)
}

fn is_label_from_a_letter(text: &str) -> bool {
    is_label(text) && text.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// The server checks a prefix that ends in a dash with a letter in the place of its last two characters.
fn completed(prefix: &str) -> String {
    match prefix.strip_suffix('-').and_then(|rest| rest.get(..rest.len().checked_sub(1)?)) {
        Some(start) => format!("{start}a"),
        None => prefix.to_owned(),
    }
}

fn is_label_value(text: &str) -> bool {
    text.len() <= 63 && is_word(text, &['-', '_', '.'])
}

fn is_qualified_name(text: &str) -> bool {
    text.split_once('/')
        .map_or_else(|| is_label_value(text), |(prefix, name)| is_subdomain(prefix) && is_label_value(name))
}

/// Each dash may be left out.
fn is_uuid(text: &str) -> bool {
    let after = [8, 4, 4, 4, 12].into_iter().try_fold(text, |rest, digits| {
        let rest = if digits == 8 { rest } else { rest.strip_prefix('-').unwrap_or(rest) };
        rest.get(..digits)?.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| &rest[digits..])
    });
    after == Some("")
}
