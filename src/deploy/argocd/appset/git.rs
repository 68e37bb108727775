//! The git generator: parameters for each matching folder, or from each matching file.

use std::collections::BTreeSet;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use serde_json::{Value, json};

use super::generators::Generators;
use super::style::{Parameters, Style, add_values};
use crate::lang::template::normalize;
use crate::lang::{decode, yaml};
use crate::object::{Error, Result, typed};
use crate::source::tree::{File, Visit, path};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    #[serde(rename = "repoURL")]
    repo_url: String,
    revision: String,
    directories: Vec<Rule>,
    files: Vec<Rule>,
    path_param_prefix: String,
    values: Option<Value>,
}

#[derive(Deserialize)]
struct Rule {
    path: String,
    #[serde(default)]
    exclude: bool,
}

impl Generators<'_> {
    pub(super) fn git(&self, settings: &Value) -> Result<Vec<Parameters>> {
        let settings: Settings = typed(settings)?;
        let visit = Visit::new(&self.surroundings.repository(&settings.repo_url, &settings.revision)?);
        let finish = |mut parameters: Parameters, folder: &str, file: Option<&str>| {
            parameters.extend(path_parameters(folder, file, &settings.path_param_prefix, self.style));
            add_values(parameters, settings.values.as_ref(), self.style, self.budget)
        };
        if !settings.directories.is_empty() {
            let folders = self.folders(&visit, &settings.directories)?;
            return folders.iter().map(|folder| finish(Parameters::new(), folder, None)).collect();
        }
        if settings.files.is_empty() {
            return Err(Error::new("it has neither directories nor files"));
        }
        let mut sets = Vec::new();
        for File { name, content } in visit.read_all(self.files(&visit, &settings.files)?)? {
            let parsed = yaml::parse_value(&decode(content), &visit.origin(&name), visit.limits())?;
            self.budget.spend_on(&parsed)?;
            for object in objects(parsed).ok_or_else(|| visit.error(&name, "it must hold a map, or a list of maps"))? {
                sets.push(finish(self.style.shape(object), path::parent(&name), Some(path::file_name(&name)))?);
            }
        }
        Ok(sets)
    }

    /// The files that any rule could take. Git has no empty folders, so these also show which folders there are.
    fn candidates(&self, visit: &Visit, rules: &[Rule]) -> Result<Vec<String>> {
        let starts =
            rules.iter().filter(|rule| !rule.exclude).map(|rule| path::join("", path::fixed_folder(&rule.path)));
        let mut files = Vec::new();
        for start in starts.collect::<Result<BTreeSet<_>>>()? {
            files.extend(visit.list(&start, true)?);
        }
        self.budget.spend(files.iter().map(String::len).sum())?;
        Ok(files)
    }

    fn folders(&self, visit: &Visit, rules: &[Rule]) -> Result<Vec<String>> {
        let files = self.candidates(visit, rules)?;
        let is_visible = |folder: &&str| !folder.is_empty() && !folder.split('/').any(|part| part.starts_with('.'));
        let folders = files.iter().flat_map(|file| path::ancestors(file)).filter(is_visible);
        select(folders.collect(), rules, |pattern| {
            let glob = glob(pattern, true)?;
            Ok(move |folder: &str| glob.is_match(folder))
        })
    }

    /// As for `git ls-files`, `*` crosses `/`, and a folder's name takes all that is in it.
    fn files(&self, visit: &Visit, rules: &[Rule]) -> Result<Vec<String>> {
        let files = self.candidates(visit, rules)?;
        select(files.iter().map(String::as_str).collect(), rules, |pattern| {
            let pattern = path::join("", pattern)?;
            let glob = glob(&pattern, false)?;
            Ok(move |file: &str| glob.is_match(file) || path::ancestors(file).any(|folder| folder == pattern))
        })
    }
}

/// Exclusion wins, wherever it stands.
fn select<M: Fn(&str) -> bool>(
    paths: BTreeSet<&str>,
    rules: &[Rule],
    matcher: impl Fn(&str) -> Result<M>,
) -> Result<Vec<String>> {
    let matchers = rules.iter().map(|rule| Ok((matcher(&rule.path)?, rule.exclude))).collect::<Result<Vec<_>>>()?;
    let any =
        |path: &str, wanted: bool| matchers.iter().any(|(matches, excludes)| *excludes == wanted && matches(path));
    Ok(paths.into_iter().filter(|path| any(path, false) && !any(path, true)).map(str::to_owned).collect())
}

/// Here `**` is no more than `*`, and braces are plain characters.
fn glob(pattern: &str, stops_at_slashes: bool) -> Result<GlobMatcher> {
    let mut plain = pattern.replace('{', r"\{").replace('}', r"\}");
    while plain.contains("**") {
        plain = plain.replace("**", "*");
    }
    let glob = GlobBuilder::new(&plain).literal_separator(stops_at_slashes).backslash_escape(true).build();
    Ok(glob.map_err(|error| Error::new(format!("{pattern:?} is not a glob: {}", error.kind())))?.compile_matcher())
}

/// An empty file still makes an Application.
fn objects(parsed: Value) -> Option<Vec<Parameters>> {
    let object = |value| if let Value::Object(object) = value { Some(object) } else { None };
    match parsed {
        Value::Array(items) if !items.is_empty() => items.into_iter().map(object).collect(),
        Value::Array(_) | Value::Null => Some(vec![Parameters::new()]),
        single => Some(vec![object(single)?]),
    }
}

fn path_parameters(folder: &str, file: Option<&str>, prefix: &str, style: Style) -> Parameters {
    let folder = if folder.is_empty() { "." } else { folder };
    let mut parts = Parameters::new();
    for (key, name) in [("basename", path::file_name(folder))].into_iter().chain(file.map(|file| ("filename", file))) {
        parts.insert(key.to_owned(), name.into());
        parts.insert(format!("{key}Normalized"), normalize(name).into());
    }
    let segments = folder.split('/');
    if style == Style::Flat {
        let start = if prefix.is_empty() { "path".to_owned() } else { format!("{prefix}.path") };
        let named = parts.into_iter().map(|(key, value)| (format!("{start}.{key}"), value));
        let numbered = segments.enumerate().map(|(place, segment)| (format!("{start}[{place}]"), segment.into()));
        return named.chain(numbered).chain([(start.clone(), folder.into())]).collect();
    }
    parts.extend([("path".to_owned(), folder.into()), ("segments".to_owned(), segments.collect())]);
    let entry =
        if prefix.is_empty() { ("path".to_owned(), parts.into()) } else { (prefix.to_owned(), json!({"path": parts})) };
    Parameters::from_iter([entry])
}
