//! What a repository shows of its Argo CD: the root Applications, the plugins and the options of Kustomize.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::definitions;
use super::recipe::Recipe;
use crate::deploy::Loader;
use crate::deploy::given::render;
use crate::deploy::survey::{Contents, Overlay, Plugin, Root, Survey};
use crate::generate::helm::CHART_FILE;
use crate::generate::kustomize::{self, BuildOptions};
use crate::generate::{Generator, jsonnet};
use crate::object::{ARGO_GROUP, Lookup, Object};
use crate::source::tree::{File, Visit, path};
use crate::source::{Document, Role};

static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"kind"?: *["']?Application(Set)?\b"#).expect("the pattern is valid"));
/// The usual names of charts that make Applications of their values.
static CHART_OF_APPLICATIONS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ -]+name: *["']?(argocd-apps|[a-z-]*app-of-apps?)["']?\s*$"#).expect("the pattern is valid")
});

/// Fills in the plugins that the repository defines, and the options of Kustomize that it sets.
pub fn survey_settings(contents: &Contents, survey: &mut Survey) {
    let signs = ["kustomize.buildOptions", "generate:"];
    for text in contents.texts.values().filter(|text| signs.iter().any(|sign| text.contains(sign))) {
        contents.documents(text).iter().for_each(|document| find_settings("", document, contents, survey));
    }
}

/// They may be in a manifest, in a chart's values, or in a string of a ConfigMap.
fn find_settings(key: &str, value: &Value, contents: &Contents, survey: &mut Survey) {
    match value {
        Value::String(options) if key == "kustomize.buildOptions" && BuildOptions::parse(options, false).is_ok() => {
            survey.kustomize_options = options.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        Value::String(text) if text.contains("generate:") => {
            let inner = contents.documents(text).into_iter().filter(|document| !document.is_string());
            inner.for_each(|document| find_settings("", &document, contents, survey));
        }
        Value::Array(items) => items.iter().for_each(|item| find_settings("", item, contents, survey)),
        Value::Object(_) if value.kind() == "ConfigManagementPlugin" => {
            let name = [value.name(), value.text(&["spec", "version"])].join("-");
            survey.plugins.insert(name.trim_end_matches('-').to_owned(), plugin(&value["spec"]));
        }
        Value::Object(_) if value.at(&["generate", "command"]).is_some() => {
            let name = Some(value.text(&["name"])).filter(|name| !name.is_empty()).unwrap_or(key);
            survey.plugins.insert(name.to_owned(), plugin(value));
        }
        Value::Object(fields) => fields.iter().for_each(|(key, field)| find_settings(key, field, contents, survey)),
        _ => {}
    }
}

fn plugin(spec: &Value) -> Plugin {
    let words = ["command", "args"].iter().flat_map(|field| spec.items(&["generate", field])).filter_map(Value::as_str);
    let command = match words.collect::<Vec<_>>()[..] {
        [_shell, "-c", script] => script.trim().to_owned(),
        ref words => words.join(" "),
    };
    // Any other word may change the result, so the generator alone would be a guess.
    let only = |allowed: &[&str]| command.split_whitespace().all(|word| allowed.contains(&word.trim_matches('"')));
    let of_helm =
        ["helm", "template", ".", "--include-crds", "-n", "--namespace", "$ARGOCD_APP_NAME", "$ARGOCD_APP_NAMESPACE"];
    let wraps = match command.split_whitespace().next() {
        _ if spec.at(&["init"]).is_some() => None,
        Some("kustomize") if only(&["kustomize", "build", ".", "--enable-helm"]) => Some(Generator::Kustomize),
        Some("helm") if only(&of_helm) && command.contains("--include-crds") => Some(Generator::Helm),
        _ => None,
    };
    Plugin { wraps, command: Some(command) }
}

/// A file, chart, kustomization or Jsonnet program that defines Applications.
#[derive(Default)]
struct Candidate {
    /// The files that show it to define them.
    files: Vec<String>,
    documents: Vec<Document>,
    defines: Vec<String>,
    recipes: Vec<Recipe>,
}

/// The fewest files, charts and kustomizations that lead to every Application of the repository.
pub fn survey_roots(contents: &Contents, survey: &mut Survey, loader: &Loader) -> Vec<Root> {
    let overlays = contents.overlays(loader);
    let mut candidates = candidates(contents, &overlays, loader);
    let specs: Vec<Value> = candidates.values().flat_map(|it| &it.documents).filter_map(|it| it.parse().ok()).collect();
    loader.repos.learn_urls(specs.iter().map(|object| &object["spec"]), None, &loader.notes);

    let mut used = BTreeSet::new();
    for candidate in candidates.values_mut() {
        for found in definitions::read(&candidate.documents, None, &[], None, loader).unwrap_or_default() {
            let spec = &found.application.object["spec"];
            let sources = spec.items(&["sources"]).iter().chain([&spec["source"]]);
            used.extend(
                sources.filter_map(|source| source.at(&["plugin"])).map(|plugin| plugin.text(&["name"]).to_owned()),
            );
            candidate.recipes.push(Recipe::of(&found.application, None, loader));
            candidate.defines.push(found.key.name);
        }
    }
    let plugin = |name: String| {
        let defined = survey.plugins.get(&name).cloned().unwrap_or_default();
        (if name.is_empty() { "*".to_owned() } else { name }, defined)
    };
    survey.plugins = used.into_iter().map(plugin).collect();
    as_roots(&uncovered(&candidates), &candidates, contents, &overlays)
}

fn defines_applications(text: &str) -> bool {
    text.contains("argoproj.io/v1") && DEFINITION.is_match(text)
}

fn is_definition(document: &Document) -> bool {
    ["Application", "ApplicationSet"].iter().any(|kind| document.is(ARGO_GROUP, kind))
}

/// Whether `overlay` runs a chart that makes Applications. Of one that is still to be fetched, only the name tells.
fn inflates_applications(overlay: &Overlay) -> bool {
    let shows_it = |file: &File| {
        let text = String::from_utf8_lossy(&file.content);
        (file.name.contains("templates/") && defines_applications(&text))
            || (text.contains("helmCharts:") && CHART_OF_APPLICATIONS.is_match(&text))
    };
    !overlay.is_plain && overlay.files().iter().any(shows_it)
}

fn candidates<'a>(contents: &'a Contents, overlays: &'a [Overlay], loader: &Loader) -> BTreeMap<&'a str, Candidate> {
    let mut candidates: BTreeMap<&str, Candidate> = BTreeMap::new();
    for (file, text) in &contents.texts {
        let defines = defines_applications(text);
        let chart = contents.chart_of(file).filter(|chart| path::below(chart, file).contains("templates/"));
        if let Some(chart) = chart.filter(|_| defines) {
            candidates.entry(chart).or_default().files.push(file.clone());
        } else if path::file_name(file) == CHART_FILE && CHART_OF_APPLICATIONS.is_match(text) {
            candidates.entry(path::parent(file)).or_default().files.push(file.clone());
        } else if defines && let Ok(batch) = loader.reader.read_bytes(file, text.clone().into(), Role::Manifests) {
            let documents: Vec<_> = batch.documents.into_iter().filter(is_definition).collect();
            // One with no source is a patch.
            let is_whole = |it: &Document| it.parse().is_ok_and(|it| it["spec"].to_string().contains("repoURL"));
            if documents.iter().any(is_whole) {
                candidates.insert(file, Candidate { files: vec![file.clone()], documents, ..Candidate::default() });
            }
        }
    }
    for overlay in overlays.iter().filter(|overlay| inflates_applications(overlay)) {
        candidates.retain(|_, it| !it.documents.is_empty() || !it.files.iter().any(|file| overlay.reads(file)));
        let files = kustomize::FILE_NAMES.map(|name| path::child(&overlay.folder, name)).to_vec();
        candidates.insert(&overlay.folder, Candidate { files, ..Candidate::default() });
    }
    let output =
        |path: &str| render(&Visit::new(&contents.tree), path, None, loader)?.ok().map(|batch| batch.documents);
    for (folder, candidate) in candidates.iter_mut().filter(|(_, candidate)| candidate.documents.is_empty()) {
        candidate.documents = output(folder).unwrap_or_default();
    }
    let mut failed = BTreeMap::new();
    for program in contents.programs.iter().filter(|program| imports_argocd(program, contents)) {
        let candidate = |documents| Candidate { files: vec![program.clone()], documents, ..Candidate::default() };
        match output(program) {
            Some(documents) if documents.iter().any(is_definition) => candidates.insert(program, candidate(documents)),
            Some(_) => None,
            None => failed.insert(program.as_str(), candidate(Vec::new())),
        };
    }
    // Most programs that fail lack only the variables of their Application. With no Application, the failure is news.
    if candidates.is_empty() { failed } else { candidates }
}

/// Whether a Jsonnet `program`, or what it imports, names Argo CD's group. Only then is it worth a run.
fn imports_argocd(program: &str, contents: &Contents) -> bool {
    let (visit, options) = (Visit::new(&contents.tree), jsonnet::Options::beside(program));
    let files = options.check(&visit, &[program.to_owned()]).and_then(|()| visit.files_read());
    files.is_ok_and(|files| files.iter().any(|file| String::from_utf8_lossy(&file.content).contains(ARGO_GROUP)))
}

/// The candidates that no other leads to, and one of each cycle that none leads to.
fn uncovered<'a>(candidates: &BTreeMap<&'a str, Candidate>) -> BTreeSet<&'a str> {
    let leads_to = |from: &Candidate| -> Vec<&'a str> {
        let is_read = |file: &String| from.recipes.iter().any(|recipe| recipe.reads(file));
        candidates.iter().filter(|(_, to)| to.files.iter().any(is_read)).map(|(name, _)| *name).collect()
    };
    let next: BTreeMap<&str, Vec<&str>> = candidates.iter().map(|(name, from)| (*name, leads_to(from))).collect();
    let reach = |start: &'a str| {
        let (mut reached, mut ahead) = (BTreeSet::new(), vec![start]);
        while let Some(name) = ahead.pop() {
            if reached.insert(name) {
                ahead.extend(&next[name]);
            }
        }
        (start, reached)
    };
    let mut all: Vec<_> = candidates.keys().copied().map(reach).collect();
    let seems_root = |name: &str| ["root", "bootstrap"].iter().any(|word| path::file_name(name).contains(word));
    all.sort_by_key(|(name, reached)| (usize::MAX - reached.len(), !seems_root(name), name.matches('/').count()));
    let (mut roots, mut covered) = (BTreeSet::new(), BTreeSet::new());
    for (name, reached) in all {
        if !covered.contains(name) {
            roots.insert(name);
            covered.extend(reached);
        }
    }
    roots
}

/// A file that a kustomization builds on is deployed as that makes it, so the kustomization takes its place.
fn as_roots(
    names: &BTreeSet<&str>,
    candidates: &BTreeMap<&str, Candidate>,
    contents: &Contents,
    overlays: &[Overlay],
) -> Vec<Root> {
    let mut roots: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for name in names {
        let is_file = contents.texts.contains_key(*name);
        let users = overlays.iter().filter(|overlay| is_file && overlay.is_plain && overlay.reads(name));
        let mut paths: Vec<&str> = users.map(|overlay| overlay.folder.as_str()).collect();
        if paths.is_empty() {
            let is_root = |other: &str| names.contains(other) && !Root::is_for_an_environment(other);
            paths.push(if is_file { contents.widened(name, is_root) } else { name });
        }
        paths.into_iter().for_each(|path| roots.entry(path).or_default().extend(candidates[name].defines.clone()));
    }
    roots.into_iter().map(|(path, defines)| Root { path: path.to_owned(), defines }).collect()
}
