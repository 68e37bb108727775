//! The entries of a kustomization that name something by URL.

#[derive(Debug, PartialEq, Eq)]
pub enum Remote<'a> {
    File(&'a str),
    Repository { url: String, path: &'a str, revision: &'a str },
}

/// The spellings without a scheme that Kustomize takes for a Git repository.
pub fn looks_like_git(entry: &str) -> bool {
    let first = entry.split('/').next().unwrap_or_default().to_lowercase();
    first.starts_with("git::") || first.starts_with("github.com") || first.contains('@') || entry.contains("?ref=")
}

impl<'a> Remote<'a> {
    /// An entry of `resources`. Kustomize tries a download first and a clone next; offline, the spelling must tell.
    pub fn of_resource(entry: &'a str) -> Option<Self> {
        let (address, query) = entry.split_once('?').unwrap_or((entry, ""));
        let address = address.strip_prefix("git::").unwrap_or(address);
        let host_start = address.find("://").map(|at| at + 3);
        let after_host = &address[host_start.unwrap_or(0)..];
        let host_length = if host_start.is_some() { after_host.find('/') } else { after_host.find([':', '/']) }?;
        let (host, inside) = address.split_at(host_start.unwrap_or(0) + host_length + 1);

        let is_named_as_file = [".yaml", ".yml", ".json"].iter().any(|end| inside.ends_with(end));
        let is_download = is_named_as_file || host.contains("githubusercontent.com") || inside.contains("/releases/");
        if entry.starts_with("http") && is_download && !inside.contains("//") && !inside.contains(".git/") {
            return Some(Self::File(entry));
        }
        let end_of_segment = |start: usize| inside[start..].find('/').map_or(inside.len(), |at| start + at);
        let end = (inside.find("_git/").map(|at| end_of_segment(at + 5)))
            .or_else(|| inside.find("//"))
            .or_else(|| format!("{inside}/").find(".git/").map(|at| at + 4))
            .or_else(|| inside.find('/').map(|at| end_of_segment(at + 1)))?;
        let url = match host {
            "github.com/" | "github.com:" => format!("https://github.com/{}", &inside[..end]),
            _ => format!("{host}{}", &inside[..end]),
        };
        let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
        let revision = parameter("ref=").or(parameter("version=")).unwrap_or_default();
        Some(Self::Repository { url, path: inside[end..].trim_matches('/'), revision })
    }
}
