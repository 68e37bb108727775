//! Which environment each root of a repository is for, by the names in its path.

use std::collections::{BTreeMap, BTreeSet};

use super::Contents;
use crate::generate::helm::CHART_FILE;
use crate::source::tree::path;

/// Folders that hold one folder or file for each environment.
const PARENTS: [&str; 6] = ["clusters", "envs", "env", "environments", "overlays", "stages"];
const USUAL_NAMES: [&str; 11] =
    ["dev", "development", "test", "qa", "uat", "stage", "staging", "preprod", "prod", "production", "sandbox"];
const NOT_DEPLOYED: [&str; 12] = [
    "example",
    "examples",
    "docs",
    "testdata",
    "tests",
    "hack",
    "exclude",
    "archive",
    "deprecated",
    "disabled",
    "old",
    "templates",
];

/// A file, folder, chart or kustomization that nothing else in the repository leads to.
pub struct Root {
    pub path: String,
    /// The names of the units that it defines.
    pub defines: Vec<String>,
}

impl Root {
    /// Whether the name of `file` is that of an environment, which its neighbours are then not for.
    pub fn is_for_an_environment(file: &str) -> bool {
        name_in(file) != name_in(path::parent(file))
    }

    /// Of two roots that lie in each other, the outer one stands for both.
    pub(super) fn add_to(mut self, roots: &mut Vec<Self>) {
        let holds = |outer: &str, inner: &str| outer == inner || path::ancestors(inner).any(|above| above == outer);
        if let Some(outer) = roots.iter_mut().find(|root| holds(&root.path, &self.path)) {
            return outer.defines.append(&mut self.defines);
        }
        let inner: Vec<_> = roots.extract_if(.., |root| holds(&self.path, &root.path)).collect();
        self.defines.extend(inner.into_iter().flat_map(|root| root.defines));
        roots.push(self);
    }
}

#[derive(Default)]
pub struct Environment {
    pub name: Option<String>,
    pub roots: Vec<String>,
    /// For a root that is a chart.
    pub values: Option<String>,
}

/// The environments, and the roots that belong to none.
pub(super) fn group(roots: Vec<Root>, contents: &Contents, may_share: bool) -> (Vec<Environment>, Vec<String>) {
    let is_aside = |root: &Root| root.path.split('/').any(|name| NOT_DEPLOYED.contains(&name));
    let has_others = !roots.iter().all(is_aside);
    let (left_out, roots): (Vec<_>, Vec<_>) = roots.into_iter().partition(|root| has_others && is_aside(root));
    let left_out = left_out.into_iter().map(|root| root.path).collect();
    if let [only] = &roots[..]
        && let by_values @ [_, _, ..] = &values_files(&only.path, contents)[..]
    {
        let environment = |(name, file): &(&str, &String)| Environment {
            name: Some(as_key(name)),
            roots: vec![or_dot(&only.path)],
            values: Some((*file).clone()),
        };
        return (by_values.iter().map(environment).collect(), left_out);
    }

    let names: BTreeSet<_> = roots.iter().filter_map(|root| name_in(&root.path)).collect();
    let mut groups: BTreeMap<String, (Vec<String>, BTreeSet<&String>)> = BTreeMap::new();
    for root in &roots {
        let mut name = as_key(name_in(&root.path).filter(|_| names.len() > 1).unwrap_or("common"));
        // Two definitions of one unit cannot be judged together, and plain roots may well repeat an object.
        let clashes = |(_, taken): &(_, BTreeSet<&String>)| root.defines.iter().any(|unit| taken.contains(unit));
        let is_one_of_many = !may_share && roots.len() > 1 && !contents.texts.contains_key(&root.path);
        if groups.get(&name).is_some_and(clashes)
            || (is_one_of_many && (name == "common" || groups.contains_key(&name)))
        {
            name = as_key(&root.path);
        }
        let (paths, taken) = groups.entry(name).or_default();
        paths.push(or_dot(&root.path));
        taken.extend(&root.defines);
    }
    let is_single = groups.len() == 1;
    let environment = |(name, (roots, _))| Environment { name: (!is_single).then_some(name), roots, values: None };
    (groups.into_iter().map(environment).collect(), left_out)
}

/// Each `values-NAME.yaml` of the chart in `folder`, with its `NAME`.
fn values_files<'a>(folder: &str, contents: &'a Contents) -> Vec<(&'a str, &'a String)> {
    let is_chart = contents.texts.contains_key(&path::child(folder, CHART_FILE));
    let files = contents.texts.keys().filter(|file| is_chart && path::parent(file) == folder);
    files
        .filter_map(|file| {
            Some((stem(path::file_name(file)).strip_prefix("values")?.strip_prefix(['-', '.', '_'])?, file))
        })
        .collect()
}

fn name_in(root: &str) -> Option<&str> {
    let parts: Vec<&str> = root.split('/').map(stem).collect();
    let below_a_parent = parts.windows(2).find(|pair| PARENTS.contains(&pair[0])).map(|pair| pair[1]);
    below_a_parent.or_else(|| root.split(['/', '-', '_', '.']).find(|word| USUAL_NAMES.contains(word)))
}

fn stem(name: &str) -> &str {
    [".yaml", ".yml", ".json"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name)
}

fn as_key(name: &str) -> String {
    if name.is_empty() {
        "root".to_owned()
    } else {
        stem(name).replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
    }
}

fn or_dot(path: &str) -> String {
    if path.is_empty() { "." } else { path }.to_owned()
}
