//! A patch for `git apply`.

use super::text_diff::line_diff;

/// `old` is `None` for a new file. In one that `is_sensitive`, only the one line that Git needs is quoted around a change.
///
/// There is no `diff --git` line, after which Git would take paths from the top of the repository and not from here.
pub fn file_patch(path: &str, old: Option<&str>, new: &str, is_sensitive: bool) -> String {
    // A tab tells Git where a name with spaces ends.
    let end = if path.contains(' ') { "\t" } else { "" };
    let names = [old.map_or("/dev/null".to_owned(), |_| format!("a/{path}{end}")), format!("b/{path}{end}")];
    let diff = line_diff(old.unwrap_or_default(), new);
    diff.unified_diff().context_radius(if is_sensitive { 1 } else { 3 }).header(&names[0], &names[1]).to_string()
}
