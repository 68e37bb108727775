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
use crate::source::tree::{File, Step, Visit, path};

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

    fn folders(&self, visit: &Visit, rules: &[Rule]) -> Result<Vec<String>> {
        let mut folders = Vec::new();
        for rule in rules.iter().filter(|rule| !rule.exclude) {
            path::join("", path::fixed_folder(&rule.path))?;
            folders.extend(visit.tree().folders_at(&rule.path.split('/').map(step).collect::<Result<Vec<_>>>()?)?);
        }
        self.budget.spend(folders.iter().map(String::len).sum())?;
        let visible =
            folders.iter().map(String::as_str).filter(|folder| !folder.split('/').any(|part| part.starts_with('.')));
        let excluded = rules.iter().filter(|rule| rule.exclude).map(|rule| glob(&rule.path, true));
        let excluded = excluded.collect::<Result<Vec<_>>>()?;
        let kept: BTreeSet<&str> =
            visible.filter(|folder| !excluded.iter().any(|glob| glob.is_match(folder))).collect();
        Ok(kept.into_iter().map(str::to_owned).collect())
    }

    /// As for `git ls-files`, `*` crosses `/`, and a folder's name takes all that is in it. Exclusion wins.
    fn files(&self, visit: &Visit, rules: &[Rule]) -> Result<Vec<String>> {
        let (mut included, mut excluded) = (BTreeSet::new(), BTreeSet::new());
        for rule in rules {
            let pattern = path::join("", &rule.path)?;
            let taken = if rule.exclude { &mut excluded } else { &mut included };
            if !pattern.contains(['*', '?', '[', '\\']) {
                taken.extend(visit.tree().files_under(&pattern)?.iter().cloned());
                taken.extend(visit.has_file(&pattern)?.then_some(pattern));
                continue;
            }
            let (glob, files) = (glob(&pattern, false)?, visit.tree().files_under(path::fixed_folder(&pattern))?);
            self.budget.spend(files.len())?;
            // Most files differ from a pattern in their plain end, which is cheaper to try.
            let end = pattern.rsplit(['*', '?', ']', '\\']).next().unwrap_or_default();
            taken.extend(files.iter().filter(|file| file.ends_with(end) && glob.is_match(file)).cloned());
        }
        Ok(included.difference(&excluded).cloned().collect())
    }
}

fn step(part: &str) -> Result<Step<'_>> {
    Ok(match part {
        "*" => Step::Matching(Box::new(|_| true)),
        _ if part.contains(['*', '?', '[', '\\']) => {
            let glob = glob(part, true)?;
            Step::Matching(Box::new(move |name| glob.is_match(name)))
        }
        _ => Step::Named(part),
    })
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

/// An empty file still makes an Application, and an empty list makes none.
fn objects(parsed: Value) -> Option<Vec<Parameters>> {
    let object = |value| if let Value::Object(object) = value { Some(object) } else { None };
    match parsed {
        Value::Array(items) => items.into_iter().map(object).collect(),
        Value::Null => Some(vec![Parameters::new()]),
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
