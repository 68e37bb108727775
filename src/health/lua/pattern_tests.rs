//! The matcher against the engine's own, which no script can reach, on random patterns.

use std::time::Duration;

use mlua::{Function, Lua, Variadic};

use super::pattern::{Capture, find};

const PIECES: [&str; 26] = [
    "a", "b", "1", " ", ".", "%a", "%d", "%S", "%p", "%-", "[ab]", "[^a]", "[a-c1]", "[%d-]", "[]a]", "*", "+", "-",
    "?", "(a)", "(.-)", "()", "%b()", "[%w_-]", "^", "$",
];

fn ours(subject: &str, pattern: &str, from: usize) -> Vec<String> {
    let deadline = &crate::lang::Deadline::after(Duration::from_secs(3600));
    let Some(found) = find(subject.as_bytes(), pattern.as_bytes(), from, deadline).unwrap() else { return Vec::new() };
    let captures = found.captures.into_iter().map(|capture| match capture {
        Capture::Text(range) => subject[range].to_owned(),
        Capture::Position(offset) => (offset + 1).to_string(),
    });
    [found.whole.start + 1, found.whole.end].map(|position| position.to_string()).into_iter().chain(captures).collect()
}

#[test]
fn matches_agree_with_the_engine() {
    let lua = Lua::new();
    let engine: Function = lua.load("string.find").eval().unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    let mut matched = 0;
    for _ in 0..20_000 {
        let pattern: String = (0..random.usize(..6)).map(|_| random.choice(PIECES).unwrap()).collect();
        let subject: String =
            (0..random.usize(..10)).map(|_| char::from(*random.choice(b"aab1 ()-]").unwrap())).collect();
        let from = random.usize(..=subject.len() + 1);
        let theirs: Variadic<Option<String>> = engine.call((&*subject, &*pattern, from + 1)).unwrap();
        let theirs: Vec<_> = theirs.into_iter().flatten().collect();
        assert_eq!(ours(&subject, &pattern, from), theirs, "{pattern:?} in {subject:?} from {from}");
        matched += usize::from(!theirs.is_empty());
    }
    assert!(matched > 2_000);
}
