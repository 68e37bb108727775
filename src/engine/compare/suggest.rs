//! Where nothing pairs, the mapping that would pair the most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::deploy::Pair;
use crate::object::{Code, ResourceId, Warning, words};

/// Of each kind and side, so many are tried against each other.
const MOST_TRIED: usize = 100;

pub fn suggest_mapping<'a>(pairs: impl Iterator<Item = &'a Pair<'a>>) -> Option<Warning> {
    let mut by_kind: BTreeMap<_, [Vec<&ResourceId>; 2]> = BTreeMap::new();
    for pair in pairs.filter(|pair| !pair.id.namespace.is_empty()) {
        let side = match (pair.live, pair.git) {
            (Some(_), Some(_)) => return None,
            (old, _) => usize::from(old.is_none()),
        };
        by_kind.entry((&pair.id.group, &pair.id.kind)).or_default()[side].push(&pair.id);
    }
    let mut votes: BTreeMap<_, usize> = BTreeMap::new();
    for [old, new] in by_kind.values() {
        for (old, new) in
            old.iter().take(MOST_TRIED).flat_map(|old| new.iter().take(MOST_TRIED).map(move |new| (old, new)))
        {
            let namespaces = (old.namespace != new.namespace).then_some((&old.namespace, &new.namespace));
            match name_rule(&old.name, &new.name) {
                _ if old.name == new.name => *votes.entry((namespaces, None)).or_default() += 1,
                Some(rule) => *votes.entry((namespaces, Some(rule))).or_default() += 1,
                None => {}
            }
        }
    }
    // A rule for names is wanted beside the namespaces only if it pairs more than one stray couple.
    let plain = |namespaces| votes.get(&(namespaces, None)).copied();
    let candidates = votes
        .iter()
        .filter(|((namespaces, rule), count)| rule.is_none() || **count > 1 || plain(*namespaces).is_none());
    let total = |((namespaces, rule), count): (&(_, Option<String>), &usize)| {
        count + rule.as_ref().and(plain(*namespaces)).unwrap_or(0)
    };
    let ((namespaces, rule), _) =
        candidates.min_by_key(|entry| (Reverse(total(*entry)), entry.0.1.as_ref().map(String::len)))?;
    let namespaces =
        namespaces.map(|(old, new)| format!("--map-namespace {}", words::shell_word(&format!("{old}={new}"))));
    let flags: Vec<_> = namespaces
        .into_iter()
        .chain(rule.iter().map(|rule| format!("--map-name {}", words::shell_word(rule))))
        .collect();
    Some(Code::NothingPaired.warn(format!("the two sides have no object in common; try: {}", flags.join(" "))))
}

/// `*-staging=*-prod` for `web-staging` and `web-prod`. `None` where the names share no words at either end.
fn name_rule(old: &str, new: &str) -> Option<String> {
    let [old, new] = [old, new].map(|name| name.split('-').collect::<Vec<_>>());
    let leading = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let trailing = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let pattern = |words: &[&str]| match leading >= trailing {
        true => [&["*"], &words[leading..]].concat().join("-"),
        false => [&words[..words.len() - trailing], &["*"]].concat().join("-"),
    };
    (leading.max(trailing) > 0).then(|| format!("{}={}", pattern(&old), pattern(&new)))
}
