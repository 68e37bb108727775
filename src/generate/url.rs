//! The address of a Git or chart repository, in a form that its usual spellings share.

/// `host/path`, in lower case, with no scheme, user, default port or `.git`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RepoUrl(String);

impl RepoUrl {
    pub fn new(url: &str) -> Self {
        let url = url.trim().to_lowercase();
        let (authority, path) = match url.split_once("://") {
            Some((_, rest)) => rest.split_once('/').unwrap_or((rest, "")),
            None if is_scp_like(&url) => url.split_once(':').unwrap_or_default(),
            None => url.split_once('/').unwrap_or((&url, "")),
        };
        let host = authority.rsplit('@').next().unwrap_or_default();
        let host = [":22", ":80", ":443"].iter().find_map(|port| host.strip_suffix(port)).unwrap_or(host);
        let path = path.trim_matches('/');
        Self(format!("{host}/{}", path.strip_suffix(".git").unwrap_or(path)).trim_end_matches('/').to_owned())
    }

    /// A relative path that stands for the address, safe to create and to print.
    pub fn as_folder(&self) -> String {
        let safe = |part: &str| part.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c), "_");
        let parts = self.0.split('/').map(|part| safe(part.trim_start_matches(['.', '-'])));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("/")
    }
}

/// `git@host:path`
fn is_scp_like(url: &str) -> bool {
    url.split_once(':').is_some_and(|(authority, _)| authority.contains('@') && !authority.contains('/'))
}

/// Whether `git clone` would take `url` for a server, and not for a flag, a local path or a helper program.
pub fn is_git_server(url: &str) -> bool {
    let has_scheme = ["https://", "http://", "ssh://", "git://"].iter().any(|scheme| url.starts_with(scheme));
    let is_plain = !url.contains(|c: char| c.is_whitespace() || c.is_control()) && !url.contains("::");
    is_plain && (has_scheme || (url.starts_with(char::is_alphanumeric) && is_scp_like(url)))
}
