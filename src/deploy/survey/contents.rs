//! The YAML and JSON files of a repository, and its charts, kustomizations and Jsonnet programs.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use crate::deploy::Loader;
use crate::deploy::given::render;
use crate::generate::helm::CHART_FILE;
use crate::generate::jsonnet;
use crate::generate::kustomize::{self, Build};
use crate::lang::{decode, yaml};
use crate::object::{Object, Result};
use crate::source::WorkTree;
use crate::source::tree::{File, Tree, Visit, path};

pub struct Contents {
    pub tree: Arc<Tree>,
    /// By path.
    pub texts: BTreeMap<String, String>,
    /// The paths of its Jsonnet programs.
    pub programs: Vec<String>,
}

/// A kustomization that no other builds on.
pub struct Overlay {
    pub folder: String,
    /// Whether all that it reads is there, and it runs no Helm.
    pub is_plain: bool,
    visit: Visit,
}

impl Overlay {
    pub fn reads(&self, file: &str) -> bool {
        self.visit.depends_on(file)
    }

    /// All that it reads in the repository, in hidden folders too.
    pub fn files(&self) -> Vec<File> {
        self.visit.files_read().unwrap_or_default()
    }
}

/// What `kubectl get` printed is live state, and no root of the desired one.
fn is_dump(text: &str) -> bool {
    text.contains("resourceVersion") && (text.contains("\nkind: List") || text.contains("\"kind\": \"List\""))
}

fn is_kustomization(file: &str) -> bool {
    kustomize::FILE_NAMES.contains(&path::file_name(file))
}

impl Contents {
    pub fn read(work_tree: &WorkTree) -> Result<Self> {
        let tree = work_tree.tree(None)?;
        let mut files = work_tree.file_names()?;
        files.retain(|file| !path::parent(file).split('/').any(|name| name.starts_with('.') || name == "node_modules"));
        let is_own_program =
            |file: &&String| jsonnet::is_program(file) && !file.split('/').any(|name| name == "vendor");
        let programs = files.iter().filter(is_own_program).cloned().collect();
        let is_wanted =
            |file: &String| is_kustomization(file) || [".yaml", ".yml", ".json"].iter().any(|end| file.ends_with(end));
        // One that cannot be read fails the render that needs it, which then says why.
        let read = |file: String| Visit::new(&tree).read(&file).ok().flatten().map(|content| (file, decode(content)));
        let texts = files.into_iter().filter(is_wanted).filter_map(read);
        Ok(Self { texts: texts.filter(|(_, text)| !is_dump(text)).collect(), programs, tree })
    }

    /// The documents of `text`, or none if it is not YAML.
    pub fn documents(&self, text: &str) -> Vec<Value> {
        let visit = Visit::new(&self.tree);
        let parsed = yaml::parse_documents(text, &visit.origin(""), visit.limits());
        parsed.unwrap_or_default().into_iter().map(|(document, _)| document).collect()
    }

    /// The outermost chart that `file` is part of.
    pub fn chart_of<'a>(&self, file: &'a str) -> Option<&'a str> {
        path::ancestors(file).filter(|folder| self.texts.contains_key(&path::child(folder, CHART_FILE))).last()
    }

    pub(super) fn uses_helm_charts(&self) -> bool {
        self.texts
            .iter()
            .any(|(file, text)| is_kustomization(file) && text.lines().any(|line| line.starts_with("helmCharts:")))
    }

    pub fn overlays(&self, loader: &Loader) -> Vec<Overlay> {
        let is_component = |text: &str| text.contains("kind: Component");
        let files = self.texts.iter().filter(|(file, text)| is_kustomization(file) && !is_component(text));
        let prepare = |(file, _): (&String, _)| {
            let (visit, folder, remotes) = (Visit::new(&self.tree), path::parent(file), loader.remotes(None));
            let options = loader.build_options("").unwrap_or_default();
            let build = Build::prepare(&visit, folder, |_| Ok(()), options, &loader.tools, &remotes);
            let is_plain = build.is_ok_and(|build| !build.runs_helm());
            Overlay { folder: folder.to_owned(), is_plain, visit }
        };
        let mut all: Vec<Overlay> = files.map(prepare).collect();
        let others_read = |overlay: &Overlay| {
            let footprint = overlay.visit.footprint();
            let files = footprint.paths().filter(|file| is_kustomization(file)).map(path::parent);
            files.filter(|folder| *folder != overlay.folder).map(str::to_owned).collect::<Vec<_>>()
        };
        let bases: BTreeSet<String> = all.iter().flat_map(others_read).collect();
        all.retain(|overlay| !bases.contains(&overlay.folder));
        all
    }

    /// What kubectl or Helm would be given: overlays, charts and Jsonnet programs, or failing those the files that hold
    /// objects. Beside those, such files may be patches or notes, so they come second.
    pub(super) fn plain_roots(&self, loader: &Loader) -> (Vec<String>, Vec<String>) {
        let overlays = self.overlays(loader);
        let charts = self.texts.keys().filter(|file| path::file_name(file) == CHART_FILE);
        let charts = charts.filter(|file| !overlays.iter().any(|overlay| overlay.reads(file)));
        let mut roots: BTreeSet<&str> = charts.filter_map(|file| self.chart_of(file)).collect();
        roots.extend(overlays.iter().map(|overlay| overlay.folder.as_str()));
        let gives_objects = |program: &&str| {
            let rendered = render(&Visit::new(&self.tree), program, None, loader);
            rendered.is_some_and(|rendered| rendered.is_ok_and(|batch| !batch.documents.is_empty()))
        };
        roots.extend(self.programs.iter().map(String::as_str).filter(gives_objects));

        let is_object = |document: &Value| !document.kind().is_empty() && !document.name().is_empty();
        let is_loose =
            |file: &str| self.chart_of(file).is_none() && !overlays.iter().any(|overlay| overlay.reads(file));
        let manifests =
            self.texts.iter().filter(|(file, text)| is_loose(file) && self.documents(text).iter().any(is_object));
        let loose: BTreeSet<&str> = manifests.map(|(file, _)| self.widened(file, is_loose)).collect();
        let owned = |paths: BTreeSet<&str>| paths.into_iter().map(str::to_owned).collect();
        if roots.is_empty() { (owned(loose), Vec::new()) } else { (owned(roots), owned(loose)) }
    }

    /// The folder of `file` where all in it are `alike`, so that a new one is picked up. Otherwise `file`.
    pub fn widened<'a>(&self, file: &'a str, alike: impl Fn(&str) -> bool) -> &'a str {
        let (folder, start) = (path::parent(file), path::child(path::parent(file), ""));
        let inside = self.texts.range(start.clone()..).map(|(other, _)| other.as_str());
        let mut inside = inside.take_while(|other| other.starts_with(&start));
        if !folder.is_empty() && inside.all(|other| alike(other) && path::parent(other) == folder) {
            folder
        } else {
            file
        }
    }
}
