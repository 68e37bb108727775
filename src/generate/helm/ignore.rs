//! `.helmignore`: the files that Helm leaves out when it packages a chart.

use globset::{GlobBuilder, GlobMatcher};

use crate::object::{Error, Result};
use crate::source::tree::{File, path};

struct Rule {
    glob: GlobMatcher,
    is_negated: bool,
    is_for_folders: bool,
    /// Whether it is held against the whole path, and not against the last name alone.
    is_for_paths: bool,
}

/// `files` without those that their own `.helmignore` names.
pub fn without_ignored(mut files: Vec<File>) -> Result<Vec<File>> {
    let text = files.iter().find(|file| file.name == ".helmignore").map(|file| String::from_utf8_lossy(&file.content));
    let lines = text.iter().flat_map(|text| text.trim_start_matches('\u{feff}').lines()).map(str::trim);
    let rules = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).chain(["templates/.?*"]);
    let rules = rules.map(Rule::parse).collect::<Result<Vec<_>>>()?;
    let is_ignored = |path: &str, is_folder| !path.is_empty() && rules.iter().any(|rule| rule.ignores(path, is_folder));
    files.retain(|file| !is_ignored(&file.name, false) && !path::ancestors(&file.name).any(|up| is_ignored(up, true)));
    Ok(files)
}

impl Rule {
    fn parse(line: &str) -> Result<Self> {
        let pattern = line.strip_prefix('!').unwrap_or(line);
        let bare = pattern.strip_suffix('/').unwrap_or(pattern);
        let plain = bare.trim_start_matches('/').replace('{', r"\{").replace('}', r"\}");
        let glob = GlobBuilder::new(&plain).literal_separator(true).backslash_escape(true).build();
        let glob = glob.ok().filter(|_| !line.contains("**"));
        let glob = glob.ok_or_else(|| Error::new(format!(".helmignore: Helm does not accept the pattern {line:?}")))?;
        Ok(Self {
            glob: glob.compile_matcher(),
            is_negated: pattern != line,
            is_for_folders: bare != pattern,
            is_for_paths: bare.contains('/'),
        })
    }

    /// Unlike in Git, `!` brings nothing back: it ignores all that does not match.
    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let name = if self.is_for_paths { path } else { path::file_name(path) };
        ((is_folder || !self.is_for_folders) && self.glob.is_match(name)) != self.is_negated
    }
}
