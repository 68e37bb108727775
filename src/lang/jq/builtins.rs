//! The functions that an expression may call: jaq's, less all that reach outside the object, plus some of gojq's.

use jaq_core::load::parse::Def;
use jaq_core::native::{Filter, Fun, bome, run, unary, v};
use jaq_core::{RunPtr, ValR, load};
use jaq_json::Val;
use jaq_std::ValT as _;

use super::budget;
use super::engine::Sandbox;
use super::metered::{Metered, wrong_type};
use super::place::position;

/// These read the environment, the clock or the time zone, print, or end the process.
const WITHHELD: [&str; 10] = [
    "env",
    "now",
    "localtime",
    "strflocaltime",
    "debug",
    "debug_empty",
    "stderr",
    "stderr_empty",
    "halt",
    "halt_error",
];

/// Native functions of jaq that a definition here wraps, and the names that they have for it.
const WRAPPED: [(&str, &str); 5] = [
    ("ltrimstr", "ltrimstr_of_string"),
    ("rtrimstr", "rtrimstr_of_string"),
    ("matches", "matches_unchecked"),
    ("split_matches", "split_matches_unchecked"),
    ("split_", "split_unchecked"),
];

/// All of jaq's regular expression functions rest on these three.
const CHECKED_MATCHING: &str = "
    def matches($re; $flags): allow_match($re) | matches_unchecked($re; $flags // \"\");
    def split_matches($re; $flags): allow_match($re) | split_matches_unchecked($re; $flags // \"\");
    def split_($re; $flags): allow_match($re) | split_unchecked($re; $flags // \"\");";

/// The most states that jaq compiles a pattern to.
const MAX_PATTERN_STATES: f64 = 4e5;

pub fn definitions() -> impl Iterator<Item = Def<&'static str>> {
    let parse = |source| load::parse(source, |parser| parser.defs()).into_iter().flatten();
    let standard = jaq_std::defs().chain(jaq_json::defs()).filter(|definition| !WITHHELD.contains(&definition.name));
    jaq_core::defs().chain(parse(CHECKED_MATCHING)).chain(standard).chain(parse(include_str!("builtins.jq")))
}

pub fn functions() -> impl Iterator<Item = Fun<Sandbox>> {
    let standard = jaq_std::funs().filter(|(name, ..)| !WITHHELD.contains(name)).map(|(name, arguments, function)| {
        let wrapped = WRAPPED.iter().find(|(original, _)| *original == name);
        (wrapped.map_or(name, |(_, renamed)| renamed), arguments, function)
    });
    jaq_core::funs().chain(standard).chain(json_functions().map(run::<Sandbox>))
}

/// jaq has these only for its own type of value.
fn json_functions() -> [Filter<RunPtr<Sandbox>>; 7] {
    [
        ("length", v(0), |cv| bome(length(cv.1))),
        ("tojson", v(0), |cv| bome(Ok(cv.1.to_string().into()))),
        ("fromjson", v(0), |cv| bome(from_json(&cv.1))),
        ("has", v(1), |cv| unary(cv, |whole, key| has(&whole.0, &key.0).map(Metered::from).ok_or_else(wrong_type))),
        ("contains", v(1), |cv| {
            unary(cv, |whole, part| contains(&whole.0, &part.0).map(Metered::from).ok_or_else(wrong_type))
        }),
        ("indices", v(1), |cv| unary(cv, indices)),
        ("allow_match", v(1), |cv| {
            unary(cv, |text, pattern| {
                let (bytes, pattern) = text.as_bytes().zip(pattern.as_bytes()).ok_or_else(wrong_type)?;
                budget::allow_match(bytes.len() as f64 * most_states(&String::from_utf8_lossy(pattern)));
                Ok(text)
            })
        }),
    ]
}

/// An upper bound on the size of a compiled pattern: each counted repetition may copy all of it.
fn most_states(pattern: &str) -> f64 {
    let repetitions = pattern.split('{').skip(1).filter_map(|after| {
        let (counts, _) = after.split_once('}')?;
        counts.split(',').filter_map(|count| count.trim().parse::<u32>().ok()).max()
    });
    repetitions.fold(pattern.len() as f64, |states, count| states * f64::from(count.max(1))).min(MAX_PATTERN_STATES)
}

fn length(value: Metered) -> ValR<Metered> {
    match &value.0 {
        Val::Null => Ok(0usize.into()),
        Val::Bool(_) => Err(wrong_type()),
        Val::Num(_) if value < 0usize.into() => -value,
        Val::Num(_) => Ok(value),
        Val::TStr(text) | Val::BStr(text) => Ok(String::from_utf8_lossy(text).chars().count().into()),
        Val::Arr(items) => Ok(items.len().into()),
        Val::Obj(map) => Ok(map.len().into()),
    }
}

fn from_json(text: &Metered) -> ValR<Metered> {
    let parsed = text.as_bytes().and_then(|bytes| serde_json::from_slice(bytes).ok()).ok_or_else(wrong_type)?;
    Ok(Metered::built(Metered::input(&parsed).0))
}

fn has(whole: &Val, key: &Val) -> Option<bool> {
    match (whole, key) {
        (Val::Null, _) => Some(false),
        (Val::Obj(map), Val::TStr(_)) => Some(map.contains_key(key)),
        (Val::Arr(items), Val::Num(_)) => {
            key.as_f64().map(|index| index >= 0.0 && position(index as isize, items.len()).is_some())
        }
        _ => None,
    }
}

/// `None` where the two cannot be compared.
fn contains(whole: &Val, part: &Val) -> Option<bool> {
    budget::step();
    let holds = |whole: &Val, part: &Val| contains(whole, part) == Some(true);
    match (whole, part) {
        (Val::TStr(whole), Val::TStr(part)) => Some(memchr::memmem::find(whole, part).is_some()),
        (Val::Arr(whole), Val::Arr(parts)) => Some(parts.iter().all(|part| whole.iter().any(|item| holds(item, part)))),
        (Val::Obj(whole), Val::Obj(parts)) => {
            Some(parts.iter().all(|(key, part)| whole.get(key).is_some_and(|item| holds(item, part))))
        }
        (Val::Num(_), Val::Num(_)) => Some(whole == part),
        _ => (whole == part).then_some(true),
    }
}

fn indices(whole: Metered, part: Metered) -> ValR<Metered> {
    let characters = |text: &[u8]| String::from_utf8_lossy(text).chars().collect::<Vec<_>>();
    match (&whole.0, &part.0) {
        (Val::Null, _) => Ok(whole),
        (Val::TStr(whole), Val::TStr(part)) => Ok(starts(&characters(whole), &characters(part))),
        (Val::Arr(whole), Val::Arr(part)) => Ok(starts(whole, part)),
        (Val::Arr(whole), item) => Ok(starts(whole, std::slice::from_ref(item))),
        _ => Err(wrong_type()),
    }
}

fn starts<T: PartialEq>(whole: &[T], part: &[T]) -> Metered {
    let is_start = |index: &usize| {
        budget::step();
        !part.is_empty() && whole[*index..].starts_with(part)
    };
    (0..whole.len()).filter(is_start).map(Metered::from).collect()
}
