//! URLs as Go reads them in a request: absolute, or an absolute path. Nothing is normalized, as a browser's parser would.

use std::collections::BTreeMap;

use super::{Table, overloads};
use crate::lang::cel::{Budget, EvalResult, Stop, Val};

pub const FUNCTIONS: Table = &[
    ("url", url),
    ("isURL", overloads!(_; [Val::Text(text)] => Ok(Val::Bool(is_url(text))))),
    ("getScheme", overloads!(budget; [Val::Url(url)] => Val::text(&url.scheme, budget))),
    ("getHost", overloads!(budget; [Val::Url(url)] => Val::text(&url.host, budget))),
    ("getHostname", overloads!(budget; [Val::Url(url)] => Val::text(split_host(&url.host).0, budget))),
    ("getPort", overloads!(budget; [Val::Url(url)] => Val::text(split_host(&url.host).1, budget))),
    ("getEscapedPath", overloads!(budget; [Val::Url(url)] => Val::text(&escaped_path(&url.path), budget))),
    ("getQuery", overloads!(budget; [Val::Url(url)] => query(&url.query, budget))),
];

#[derive(Default, PartialEq, Eq)]
pub struct Url {
    scheme: String,
    host: String,
    path: String,
    query: String,
    whole: String,
}

impl Url {
    pub fn length(&self) -> usize {
        self.whole.len()
    }

    fn parse(text: &str) -> Option<Self> {
        if text.is_empty() || text.contains(|c: char| c.is_ascii_control()) {
            return None;
        }
        let is_scheme = |word: &str| word.starts_with(|c: char| c.is_ascii_alphabetic()) && is_made_of(word, "+-.");
        let (scheme, rest) = text.split_once(':').filter(|(word, _)| is_scheme(word)).unwrap_or(("", text));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let url = Self { scheme: scheme.to_ascii_lowercase(), query: query.to_owned(), ..Self::default() };
        if !rest.starts_with('/') {
            return (!scheme.is_empty() || text == "*").then_some(url);
        }
        let (authority, path) = match rest.strip_prefix("//").filter(|_| !scheme.is_empty()) {
            Some(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
            None => ("", rest),
        };
        let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
        let is_valid = is_made_of(user, "-._:~!$&'()*+,;=%@") && decoded(user).is_some() && is_host(host);
        (is_valid && decoded(path).is_some()).then(|| Self { host: host.to_owned(), path: path.to_owned(), ..url })
    }
}

pub fn is_url(text: &str) -> bool {
    Url::parse(text).is_some()
}

fn url<'a>(arguments: &[Val<'a>], budget: &Budget) -> EvalResult<'a> {
    let [Val::Text(text)] = arguments else { return Err(Stop::overload()) };
    budget.allocate(2 * text.len())?;
    let parsed = Url::parse(text).and_then(|_| Url::parse(text.split('#').next()?));
    let parsed = parsed.ok_or_else(|| Stop::error("the text is not a URL"))?;
    Ok(Val::Url(Url { whole: text.to_string(), ..parsed }.into()))
}

fn is_made_of(text: &str, punctuation: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}

fn is_host(host: &str) -> bool {
    let after_address = if host.starts_with('[') { host.rsplit_once(']').map(|(_, after)| after) } else { Some(host) };
    let is_port = |text: &str| text.rsplit_once(':').is_none_or(|(_, port)| port.bytes().all(|b| b.is_ascii_digit()));
    let is_allowed = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || "-_.~!$&'()*+,;=:[]<>\"".contains(c);
    after_address.is_some_and(is_port) && host.replace("%25", "").chars().all(is_allowed)
}

fn split_host(host: &str) -> (&str, &str) {
    let (name, port) = host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).unwrap_or((host, ""));
    (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
}

fn decoded(text: &str) -> Option<Vec<u8>> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        bytes.extend(hex::decode(part.get(..2)?).ok()?);
        bytes.extend(&part.as_bytes()[2..]);
    }
    Some(bytes)
}

/// A path that is escaped well stays as it was written.
fn escaped_path(path: &str) -> String {
    if is_made_of(path, "-_.~$&+,/:;=@!'()*[]%") {
        return path.to_owned();
    }
    let escaped = |byte: u8| match char::from(byte) {
        plain if plain.is_ascii_alphanumeric() || "-_.~$&+,/:;=@".contains(plain) => plain.to_string(),
        _ => format!("%{byte:02X}"),
    };
    decoded(path).unwrap_or_default().into_iter().map(escaped).collect()
}

fn query<'a>(query: &str, budget: &Budget) -> EvalResult<'a> {
    let plain = |text: &str| decoded(&text.replace('+', " ")).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let mut values: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty() && !pair.contains(';')) {
        let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
        if let Some((key, value)) = plain(key).zip(plain(value)) {
            values.entry(key).or_default().push(value);
        }
    }
    let entry = |(key, values): (&String, &Vec<String>)| {
        Ok((Val::text(key, budget)?, Val::list(values.iter().map(|value| Val::text(value, budget)), budget)?))
    };
    Val::map(values.iter().map(entry).collect::<Result<Vec<_>, Stop>>()?, budget)
}
