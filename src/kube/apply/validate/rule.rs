//! The vocabulary in which the tables of valid values are written.

use rustc_hash::FxHashSet;

use super::format::Format;
use super::node::{Check, Node};
use crate::object::words::did_you_mean;

type Names = &'static [&'static str];
pub type Rules = &'static [Rule];

/// One demand on a struct. A field is a dotted path from that struct. Only `Required` and the counts of set fields
/// mind an absent field, and a rule on a list's value holds for each of its items.
pub enum Rule {
    Required(Names),
    Forbidden(Names),
    /// The field may be absent, but not `""`.
    Filled(&'static str),
    Text(&'static str, Format),
    /// Both `Required` and `Text`.
    Needs(&'static str, Format),
    /// The keys of a map.
    Keys(&'static str, Format),
    /// A map of labels.
    Labels(&'static str),
    OneOf(&'static str, Names),
    Between(&'static str, i64, i64),
    AtLeast(&'static str, i64),
    /// The first number is no greater than the second.
    Ordered(&'static str, &'static str),
    MaxItems(&'static str, usize),
    /// No two items of the list agree in all of these fields or, with none named, in their value.
    Unique(&'static str, Names),
    ExactlyOne(Names),
    AtMostOne(Names),
    AtLeastOne(Names),
    /// Rules for a struct in this field, and not for its type everywhere.
    In(&'static str, Rules),
    /// Rules that hold when the field has one of these values.
    When(&'static str, Names, Rules),
    Unless(&'static str, Names, Rules),
    /// Rules that hold when the field is set.
    With(&'static str, Rules),
    Without(&'static str, Rules),
    All(Rules),
    Custom(fn(Node) -> Check),
    /// The server does not look inside this field, so the rules of the types in it do not hold.
    Unchecked(&'static str),
    /// As `Unchecked`, but only for an object that exists.
    UncheckedOnUpdate(&'static str),
}

impl Rule {
    pub fn check(&self, node: Node) -> Check {
        match *self {
            Self::Required(fields) => fields.iter().try_for_each(|field| node.get(field).required()),
            Self::Forbidden(fields) => fields.iter().try_for_each(|field| node.get(field).forbidden()),
            Self::Filled(field) => {
                node.get(field).each().try_for_each(|text| text.ensure(text.is_set(), "must not be empty"))
            }
            Self::Text(field, format) => texts(node.get(field)).try_for_each(|text| format.check(text)),
            Self::Needs(field, format) => node.get(field).required().and(Self::Text(field, format).check(node)),
            Self::Keys(field, format) => format.check_keys(node.get(field)),
            Self::Labels(field) => labels(node.get(field)),
            Self::OneOf(field, allowed) => texts(node.get(field)).try_for_each(|text| one_of(text, allowed)),
            Self::Between(field, least, most) => node.get(field).each().try_for_each(|n| between(n, least, most)),
            Self::AtLeast(field, least) => node.get(field).each().try_for_each(|number| at_least(number, least)),
            Self::Ordered(low, high) => ordered(node, low, high),
            Self::MaxItems(field, most) => max_items(node.get(field), most),
            Self::Unique(field, keys) => unique(node.get(field).items(), keys),
            Self::ExactlyOne(fields) => at_least_one(node, fields).and(at_most_one(node, fields)),
            Self::AtMostOne(fields) => at_most_one(node, fields),
            Self::AtLeastOne(fields) => at_least_one(node, fields),
            Self::In(field, rules) => node.get(field).each().try_for_each(|inner| all(inner, rules)),
            Self::When(field, values, rules) | Self::Unless(field, values, rules) => {
                let switch = node.get(field);
                let applies = values.iter().any(|value| switch.is(value)) == matches!(self, Self::When(..));
                only_if(applies, node, rules).map_err(|f| f.when(format!("when {field} is {}", switch.quoted())))
            }
            Self::With(field, rules) => {
                only_if(node.get(field).is_set(), node, rules).map_err(|f| f.when(format!("when {field} is set")))
            }
            Self::Without(field, rules) => {
                only_if(!node.get(field).is_set(), node, rules).map_err(|f| f.when(format!("unless {field} is set")))
            }
            Self::All(rules) => all(node, rules),
            Self::Custom(check) => check(node),
            Self::Unchecked(_) | Self::UncheckedOnUpdate(_) => Ok(()),
        }
    }
}

pub fn all(node: Node, rules: &[Rule]) -> Check {
    rules.iter().try_for_each(|rule| rule.check(node))
}

fn only_if(applies: bool, node: Node, rules: Rules) -> Check {
    if applies { all(node, rules) } else { Ok(()) }
}

/// An empty field is an absent one, but an empty item is still an item.
fn texts(field: Node) -> impl Iterator<Item = Node> {
    field.each().filter(move |_| field.is_set())
}

pub fn labels(map: Node) -> Check {
    Format::QUALIFIED_NAME.check_keys(map)?;
    map.entries().try_for_each(|(_, value)| Format::LABEL_VALUE.check(value))
}

pub fn one_of(node: Node, allowed: &[&str]) -> Check {
    if allowed.contains(&node.text()) {
        return Ok(());
    }
    const SHOWN: usize = 12;
    let mut quoted: Vec<String> = allowed.iter().take(SHOWN).map(|word| format!("{word:?}")).collect();
    quoted.extend((allowed.len() > SHOWN).then(|| format!("one of {} more", allowed.len() - SHOWN)));
    let hint = if allowed.len() > 1 { did_you_mean(node.text(), allowed.iter().copied()) } else { String::new() };
    node.must_be(false, alternatives(&quoted) + &hint)
}

pub fn between(node: Node, least: i64, most: i64) -> Check {
    let holds = node.int().is_none_or(|number| (least..=most).contains(&number));
    node.must_be(holds, format_args!("from {least} to {most}"))
}

pub fn at_least(node: Node, least: i64) -> Check {
    node.must_be(node.int().is_none_or(|number| number >= least), format_args!("at least {least}"))
}

fn ordered(node: Node, low: &'static str, high: &'static str) -> Check {
    let Some((small, large)) = node.get(low).int().zip(node.get(high).int()) else { return Ok(()) };
    node.get(high).must_be(small <= large, format_args!("at least {low}, which is {small}"))
}

pub fn max_items(list: Node, most: usize) -> Check {
    match list.count() {
        count if count > most => Err(list.violation(format!("has {count} entries, but may have at most {most}"))),
        _ => Ok(()),
    }
}

/// Items that have none of `keys` are not compared.
pub fn unique<'a>(items: impl Iterator<Item = Node<'a>>, keys: &[&'a str]) -> Check {
    let mut seen = FxHashSet::default();
    for item in items {
        let parts = if keys.is_empty() { vec![item] } else { keys.iter().map(|key| item.get(key)).collect() };
        let identity: Vec<_> = parts.iter().map(|part| part.value).collect();
        if parts.iter().any(|part| part.is_present()) && !seen.insert(identity) {
            let what = if keys.is_empty() { "value".to_owned() } else { keys.join(" and ") };
            return Err(item.violation(format!("has the same {what} as an earlier item")));
        }
    }
    Ok(())
}

fn at_least_one(node: Node, fields: Names) -> Check {
    if fields.iter().any(|field| node.get(field).is_set()) {
        return Ok(());
    }
    Err(node.violation(format!("needs {}", alternatives(fields))))
}

pub fn at_most_one<'a>(node: Node<'a>, fields: &[&'a str]) -> Check {
    let mut set = fields.iter().filter(|field| node.get(field).is_set());
    match (set.next(), set.next()) {
        (Some(first), Some(second)) => {
            Err(node.violation(format!("has both {first} and {second}, but may have only one")))
        }
        _ => Ok(()),
    }
}

/// For a struct whose every field, but for `others`, is one of several alternatives.
pub fn one_alternative(node: Node, others: &[&str]) -> Check {
    let chosen = node.entries().filter(|(name, value)| value.is_set() && !others.contains(name));
    at_most_one(node, &chosen.map(|(name, _)| name).collect::<Vec<_>>())
}

/// `a, b or c`.
fn alternatives<S: AsRef<str>>(words: &[S]) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}
