//! Rules that cannot work, each with its likely fix.

use std::borrow::Borrow;

use super::{Fields, Reach, Rule, Selector};
use crate::object::{Code, Pointer, ResourceId, Warning, words};

/// Maps whose values are strings, so that a pointer cannot go more than one key into them.
const STRING_MAPS: [&str; 5] = ["annotations", "labels", "matchLabels", "nodeSelector", "selector"];

/// Checks `rules` against the `resources` that they were written for.
pub fn lint(rules: &[impl Borrow<Rule>], resources: &[&ResourceId]) -> Vec<Warning> {
    let rules: Vec<&Rule> = rules.iter().map(Borrow::borrow).collect();
    let mut warnings = Vec::new();
    for same_entry in rules.chunk_by(|a, b| a.place == b.place) {
        warnings.extend(unmatched(same_entry[0], resources));
    }
    for rule in rules {
        if let Fields::Pointer(pointer) = &rule.fields
            && let Some(flaw) = wildcard(pointer).or_else(|| unescaped_slash(pointer))
        {
            warnings.push(
                Code::IgnoreRuleBadPointer.warn(format!("{}: {pointer} {flaw}", rule.place)).near(rule.origin.as_ref()),
            );
        }
    }
    warnings
}

fn unmatched(rule: &Rule, resources: &[&ResourceId]) -> Option<Warning> {
    if resources.iter().any(|id| rule.selector.matches(id)) {
        return None;
    }
    let fix = match rule.reach {
        Reach::BuiltIn => return None,
        Reach::Local => likely_fix(&rule.selector, resources),
        // An installation has rules for kinds that this run lacks. Only a forgotten group is surely a mistake.
        Reach::Global => {
            rule.selector.group.exact().filter(|group| group.is_empty())?;
            let id = resources.iter().find(|id| rule.selector.kind.exact() == Some(&id.kind))?;
            format!("; the key for this kind ends in {}_{}", id.group, id.kind)
        }
    };
    Some(
        Code::IgnoreRuleMatchesNothing
            .warn(format!("{} matches no resource{fix}", rule.place))
            .near(rule.origin.as_ref()),
    )
}

fn likely_fix(selector: &Selector, resources: &[&ResourceId]) -> String {
    let of_kind: Vec<_> = resources.iter().filter(|id| selector.kind.matches(&id.kind)).collect();
    let of_group: Vec<_> = of_kind.iter().filter(|id| selector.group.matches(&id.group)).collect();
    let named = of_group.iter().find(|id| selector.name.as_ref().is_none_or(|name| *name == id.name));
    match (of_kind.first(), of_group.first(), named) {
        (None, ..) => {
            words::did_you_mean(selector.kind.exact().unwrap_or_default(), resources.iter().map(|id| id.kind.as_str()))
        }
        (Some(id), None, _) if id.group.is_empty() => {
            format!("; {} is in the core group, so write group: \"\"", id.kind)
        }
        (Some(id), None, _) => format!("; for a {}, write group: {}", id.kind, id.group),
        (_, _, None) => {
            let names: Vec<_> = of_group.iter().map(|id| id.name.as_str()).collect();
            format!("; name must be exactly one of {}", words::some_of(&names))
        }
        (_, _, Some(id)) if id.namespace.is_empty() => format!("; {id} has no namespace"),
        (_, _, Some(id)) => format!("; {} {} is in the namespace {}", id.kind, id.name, id.namespace),
    }
}

fn wildcard(pointer: &Pointer) -> Option<String> {
    pointer.tokens().iter().any(|token| token.contains('*')).then(|| {
        let step = |token: &String| match token.as_str() {
            "*" => "[]?".to_owned(),
            word if word.chars().all(|c| c.is_ascii_alphabetic()) => format!(".{word}"),
            index if index.parse::<usize>().is_ok() => format!("[{index}]"),
            key => format!(".{key:?}"),
        };
        let has_partial_wildcard = pointer.tokens().iter().any(|token| token != "*" && token.contains('*'));
        let example: String = pointer.tokens().iter().map(step).collect();
        let example = if has_partial_wildcard { String::new() } else { format!(": {example}") };
        format!("matches nothing, since a JSON pointer has no wildcards; use jqPathExpressions{example}")
    })
}

pub(super) fn unescaped_slash(pointer: &Pointer) -> Option<String> {
    let tokens = pointer.tokens();
    let map = tokens.windows(3).position(|window| {
        STRING_MAPS.contains(&window[0].as_str()) && (window[1].contains('.') || tokens[0] == "metadata")
    })?;
    let (outer, key) = tokens.split_at(map + 1);
    let fixed: Pointer = outer.iter().cloned().chain([key.join("/")]).collect();
    Some(format!("has an unescaped / inside a key; write {fixed}"))
}
