//! Paths inside a tree, as text.

use crate::object::{Error, Result};

/// The path that `relative` names from the folder `base`. Links are not looked at.
pub fn join(base: &str, relative: &str) -> Result<String> {
    if relative.starts_with('/') {
        return Err(Error::new(format!("the path {relative} is absolute")));
    }
    let mut parts: Vec<&str> = base.split('/').filter(|part| !part.is_empty()).collect();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.pop().is_some() => {}
            _ if is_plain_name(part) => parts.push(part),
            _ => return Err(Error::new(format!("the path {relative} leaves the repository"))),
        }
    }
    Ok(parts.join("/"))
}

/// Whether `part` names something in its own folder. `.git` does not count: in CI it holds a token.
pub fn is_plain_name(part: &str) -> bool {
    let has_other_separator = cfg!(windows) && part.contains(['\\', ':']);
    !matches!(part, "" | "." | "..") && !part.eq_ignore_ascii_case(".git") && !has_other_separator
}

pub fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The folders above `path`, nearest first and the root last.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path))).skip(1)
}

/// `path` from `folder`, which it is under.
pub fn below<'a>(folder: &str, path: &'a str) -> &'a str {
    path[folder.len()..].trim_start_matches('/')
}

pub fn is_glob(pattern: &str) -> bool {
    pattern.contains(['*', '?', '['])
}

/// The deepest folder that holds all that `pattern` can match.
pub fn fixed_folder(pattern: &str) -> &str {
    parent(&pattern[..pattern.find(['*', '?', '[', '{', '\\']).unwrap_or(pattern.len())])
}
