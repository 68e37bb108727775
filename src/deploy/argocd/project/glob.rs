//! The patterns of a project. One that is malformed matches nothing, as in Argo CD.

use regex::Regex;

use crate::object::Pattern;

#[derive(Clone)]
pub struct Glob {
    matcher: Matcher,
    /// It begins with `!`, and matches whatever the rest does not.
    pub is_denial: bool,
}

#[derive(Clone)]
enum Matcher {
    Pattern(Pattern),
    Regex(Regex),
    Nothing,
}

impl Glob {
    pub fn new(text: &str) -> Self {
        Self { matcher: Pattern::new(text).map_or(Matcher::Nothing, Matcher::Pattern), is_denial: false }
    }

    pub fn negatable(text: &str) -> Self {
        Self { is_denial: text.starts_with('!'), ..Self::new(text.strip_prefix('!').unwrap_or(text)) }
    }

    /// A glob, or a regular expression between slashes.
    pub fn of_namespace(text: &str) -> Self {
        text.strip_prefix('/').and_then(|rest| rest.strip_suffix('/')).map_or_else(|| Self::new(text), Self::of_regex)
    }

    /// In a URL `*` stops at a slash and `**` does not, but `*` alone is any URL.
    pub fn of_repository(text: &str) -> Self {
        let url = normalized_url(text.strip_prefix('!').unwrap_or(text));
        let within =
            |part: &str| part.split('*').map(regex::escape).collect::<Vec<_>>().join("[^/]*").replace(r"\?", "[^/]");
        let glob = match text {
            "*" => Self::new(text),
            _ if !url.contains(['*', '?']) => Self::new(&url),
            _ => Self::of_regex(&format!("^{}$", url.split("**").map(within).collect::<Vec<_>>().join(".*"))),
        };
        Self { is_denial: text.starts_with('!'), ..glob }
    }

    fn of_regex(text: &str) -> Self {
        Self { matcher: Regex::new(text).map_or(Matcher::Nothing, Matcher::Regex), is_denial: false }
    }

    pub fn matches(&self, text: &str) -> bool {
        self.is_denial
            != match &self.matcher {
                Matcher::Pattern(pattern) => pattern.matches(text),
                Matcher::Regex(regex) => regex.is_match(text),
                Matcher::Nothing => false,
            }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.matcher, Matcher::Pattern(pattern) if pattern.exact() == Some(""))
    }

    pub fn is_any(&self) -> bool {
        matches!(self.matcher, Matcher::Pattern(Pattern::Any)) && !self.is_denial
    }
}

/// Argo CD forgives only letter case, `.git` and the two spellings of SSH. HTTPS and SSH stay different repositories.
pub fn normalized_url(url: &str) -> String {
    let url = url.trim().to_lowercase();
    let url = url.strip_suffix(".git").unwrap_or(&url);
    match url.strip_prefix("ssh://") {
        Some(rest) => rest.to_owned(),
        None if url.contains('@') && !url.contains("://") => url.replacen(':', "/", 1),
        None => url.to_owned(),
    }
}

/// A URL may hold a token.
pub fn without_user(url: &str) -> String {
    let parts = url.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?.1)));
    parts.map_or_else(|| url.to_owned(), |(scheme, rest)| format!("{scheme}://{rest}"))
}
