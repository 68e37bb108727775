//! Version ranges as Helm, Argo CD and Sprig read them: `1.2.x`, `~1.2`, `>=1.0 <2 || ^3`.

use std::cmp::Ordering;

use semver::{Prerelease, Version};

/// A version, perhaps with a leading `v` or fewer than three numbers.
pub fn parse_version(text: &str) -> Option<Version> {
    Partial::parse(text).filter(|partial| !partial.has_wildcard).map(|partial| partial.lowest)
}

/// Whether `text` is one whole version, not a range.
pub fn is_exact(text: &str) -> bool {
    Partial::parse(text).is_some_and(|partial| partial.numbers == 3)
}

/// Whether `text` stands for several versions. `1.2` alone does not: as a tag, it is a name.
pub fn is_range(text: &str) -> bool {
    parse_version(text).is_none() && VersionRange::parse(text).is_some()
}

/// Alternatives, each of which is conditions that must all hold.
#[derive(Clone, Debug)]
pub struct VersionRange(Vec<Vec<(Operator, Partial)>>);

#[derive(Clone, Copy, Debug)]
enum Operator {
    Equal,
    NotEqual,
    Above,
    AtLeast,
    Below,
    AtMost,
    Tilde,
    Caret,
}

/// Longer spellings come before their prefixes.
const OPERATORS: [(&str, Operator); 12] = [
    (">=", Operator::AtLeast),
    ("=>", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("=<", Operator::AtMost),
    ("!=", Operator::NotEqual),
    ("~>", Operator::Tilde),
    (">", Operator::Above),
    ("<", Operator::Below),
    ("=", Operator::Equal),
    ("~", Operator::Tilde),
    ("^", Operator::Caret),
    ("", Operator::Equal),
];

impl VersionRange {
    pub fn parse(text: &str) -> Option<Self> {
        text.split("||").map(parse_conditions).collect::<Option<_>>().map(Self)
    }

    pub fn contains(&self, version: &Version) -> bool {
        self.0.iter().any(|conditions| {
            let admits_prereleases = conditions.iter().any(|(_, bound)| !bound.lowest.pre.is_empty());
            (version.pre.is_empty() || admits_prereleases)
                && conditions.iter().all(|(operator, bound)| bound.admits(*operator, version))
        })
    }

    /// The highest of `candidates` in the range, each with its version as text.
    pub fn best<'a, T>(&self, candidates: impl IntoIterator<Item = (&'a str, T)>) -> Option<(&'a str, T)> {
        let versioned = candidates.into_iter().filter_map(|candidate| Some((parse_version(candidate.0)?, candidate)));
        versioned.filter(|(version, _)| self.contains(version)).max_by(|a, b| a.0.cmp(&b.0)).map(|(_, best)| best)
    }
}

fn parse_conditions(text: &str) -> Option<Vec<(Operator, Partial)>> {
    if let Some((low, high)) = text.split_once(" - ") {
        let (low, high) = (Partial::parse(low.trim())?, Partial::parse(high.trim())?);
        return Some(vec![(Operator::AtLeast, low), (Operator::AtMost, high)]);
    }
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let mut conditions = Vec::new();
    while let Some(word) = words.next() {
        let (operator, rest) =
            OPERATORS.iter().find_map(|(sign, operator)| Some((*operator, word.strip_prefix(sign)?)))?;
        conditions.push((operator, Partial::parse(if rest.is_empty() { words.next()? } else { rest })?));
    }
    (!conditions.is_empty()).then_some(conditions)
}

/// A version of which only the first `numbers` parts are given.
#[derive(Clone, Debug)]
struct Partial {
    lowest: Version,
    numbers: usize,
    has_wildcard: bool,
}

impl Partial {
    fn parse(text: &str) -> Option<Self> {
        let text = text.strip_prefix('v').unwrap_or(text).split('+').next()?;
        let (core, prerelease) = text.split_once('-').unwrap_or((text, ""));
        let parts: Vec<&str> = core.split('.').collect();
        let is_wildcard = |part: &str| matches!(part, "x" | "X" | "*");
        let given = parts.iter().take_while(|part| !is_wildcard(part));
        let numbers: Vec<u64> = given.map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let number = |place: usize| numbers.get(place).copied().unwrap_or(0);
        let lowest =
            Version { pre: Prerelease::new(prerelease).ok()?, ..Version::new(number(0), number(1), number(2)) };
        let is_whole = parts.len() <= 3
            && parts[numbers.len()..].iter().all(|part| is_wildcard(part) || part.parse::<u64>().is_ok());
        is_whole.then_some(Self { lowest, numbers: numbers.len(), has_wildcard: numbers.len() < parts.len() })
    }

    fn admits(&self, operator: Operator, version: &Version) -> bool {
        let numbers = |version: &Version| [version.major, version.minor, version.patch];
        let compare_first = |count: usize| numbers(version)[..count].cmp(&numbers(&self.lowest)[..count]);
        let order = if self.numbers == 3 { version.cmp(&self.lowest) } else { compare_first(self.numbers) };
        let keeps = |count: usize| *version >= self.lowest && compare_first(count.min(self.numbers)) == Ordering::Equal;
        match operator {
            Operator::Equal => order.is_eq(),
            Operator::NotEqual => order.is_ne(),
            Operator::Above => order.is_gt(),
            Operator::AtMost => order.is_le(),
            Operator::AtLeast => *version >= self.lowest,
            Operator::Below => *version < self.lowest,
            Operator::Tilde => keeps(2),
            Operator::Caret => keeps(numbers(&self.lowest).iter().take_while(|number| **number == 0).count() + 1),
        }
    }
}
