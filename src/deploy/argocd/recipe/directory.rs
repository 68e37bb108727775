//! A source that is a folder of plain manifests and Jsonnet programs.

use std::rc::Rc;

use memchr::memmem;
use serde_json::Value;

use crate::deploy::Loader;
use crate::deploy::argocd::source::{DirectoryOptions, Variables};
use crate::generate::jsonnet;
use crate::lang::{decode, yaml};
use crate::object::{Code, Error, Object, Origin, Pattern, Result};
use crate::source::tree::{File, Found, Visit, path};
use crate::source::{Batch, Document, Reader, Role};

const KUSTOMIZE_GROUP: &str = "kustomize.config.k8s.io";
const EXTENSIONS: [&str; 4] = [".yaml", ".yml", ".json", ".jsonnet"];
const SKIP_MARK: &[u8] = b"+argocd:skip-file-rendering";

pub struct Directory {
    pub visit: Rc<Visit>,
    /// In the order of their manifests.
    pub paths: Vec<String>,
    jsonnet: jsonnet::Options,
}

impl Directory {
    /// The files that the source selects, or only the Jsonnet programs among them.
    pub fn select(visit: &Rc<Visit>, folder: &str, variables: &Variables, is_only_jsonnet: bool) -> Result<Self> {
        let options = &variables.source.directory;
        let mut paths = select(visit, folder, options)?;
        paths.retain(|path| !is_only_jsonnet || jsonnet::is_program(path));
        let mut directory = Self { visit: Rc::clone(visit), paths, jsonnet: jsonnet::Options::default() };
        let programs: Vec<String> = directory.paths.iter().filter(|path| jsonnet::is_program(path)).cloned().collect();
        if !programs.is_empty() {
            let expand = |variable: &jsonnet::Variable| {
                Ok(jsonnet::Variable { value: variables.expand(&variable.value)?, ..variable.clone() })
            };
            let libraries = options.jsonnet.libs.iter().map(|library| path::join("", library.trim_start_matches('/')));
            directory.jsonnet = jsonnet::Options {
                folder: folder.to_owned(),
                libraries: libraries.collect::<Result<_>>()?,
                external: options.jsonnet.ext_vars.iter().map(expand).collect::<Result<_>>()?,
                top_level: options.jsonnet.tlas.iter().map(expand).collect::<Result<_>>()?,
            };
            directory.jsonnet.check(visit, &programs)?;
        }
        Ok(directory)
    }

    pub fn runs_jsonnet(&self) -> bool {
        self.paths.iter().any(|path| jsonnet::is_program(path))
    }

    pub fn read(self, loader: &Loader) -> Result<Batch> {
        let files = self.visit.read_all(self.paths)?.into_iter();
        let read = |file: File| match jsonnet::is_program(&file.name) {
            true => self.jsonnet.run(&self.visit, &file.name, &loader.tools, loader.reader),
            false => manifests(&self.visit, file, loader.reader),
        };
        files.filter(|file| memmem::find(&file.content, SKIP_MARK).is_none()).map(read).collect()
    }
}

fn select(visit: &Visit, folder: &str, options: &DirectoryOptions) -> Result<Vec<String>> {
    let pattern = |glob: &String| (!glob.is_empty()).then(|| Pattern::new(glob)).transpose();
    let (include, exclude) = (pattern(&options.include)?, pattern(&options.exclude)?);
    let mut selected = Vec::new();
    for file in visit.list(folder, options.recurse)? {
        let relative = path::below(folder, &file);
        let is_wanted = EXTENSIONS.iter().any(|extension| file.ends_with(extension))
            && include.as_ref().is_none_or(|include| include.matches(relative))
            && !exclude.as_ref().is_some_and(|exclude| exclude.matches(relative));
        // A link to a folder, or to nothing, is skipped.
        if is_wanted && matches!(visit.find(&file)?, Found::File(_)) {
            selected.push(file);
        }
    }
    Ok(selected)
}

/// Argo CD reads every JSON file as one manifest, and skips only the YAML that shows no sign of being one.
fn manifests(visit: &Visit, File { name, content }: File, reader: &Reader) -> Result<Batch> {
    // The keys are looked for in decoded text, since a file may be UTF-16.
    let (text, origin) = (decode(content), visit.origin(&name));
    let refused = |cause: &str| format!("{cause}; directory.exclude leaves a file out");
    if name.ends_with(".json") {
        let is_one_value = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
        if !is_one_value || !text.trim_start().starts_with('{') || !text.contains("\"kind\"") {
            return Err(Error::at(
                &origin,
                refused("Argo CD needs every JSON file to be one manifest, and this is not"),
            ));
        }
    } else if !["apiVersion:", "kind:", "metadata:"].iter().all(|key| text.contains(key))
        && !starts_with_a_kind(&text, visit)
    {
        return Ok(Batch { skipped_files: vec![origin], ..Batch::default() });
    }
    let kustomizations = kustomizations(&text, &origin, visit);
    let mut batch = reader.read_bytes(&visit.tree().name(&name), text.into_bytes(), Role::Manifests)?;
    batch.documents.extend(kustomizations);
    let applied = refused("it is a tool's configuration file, but Argo CD reads it as a manifest, so every sync fails");
    batch.warnings.extend(batch.skipped_files.iter().map(|place| Code::StrayFile.warn(applied.clone()).at(place)));
    Ok(batch)
}

/// The reader skips these, since no cluster has the kind. Argo CD sends them, and so they fail its sync.
fn kustomizations(text: &str, origin: &Origin, visit: &Visit) -> Vec<Document> {
    let documents = text.contains(KUSTOMIZE_GROUP).then(|| yaml::parse_documents(text, origin, visit.limits()).ok());
    let own = documents.flatten().into_iter().flatten().filter(|(object, _)| object.group() == KUSTOMIZE_GROUP);
    own.map(|(object, origin)| Document::from_value(object, origin)).collect()
}

/// Whether the first document that is not empty has a `kind`.
fn starts_with_a_kind(text: &str, visit: &Visit) -> bool {
    let parse = |document| yaml::parse_value(document, &visit.origin(""), visit.limits());
    let first = || text.split("\n---").map(parse).find(|document| *document != Ok(Value::Null));
    // Several JSON objects in a row are no YAML, but Argo CD reads them from a file of that name.
    let first_json = || serde_json::Deserializer::from_str(text).into_iter::<Value>().next();
    if first_json().is_some_and(|first| first.is_ok_and(|first| !first.kind().is_empty())) {
        return true;
    }
    text.contains("kind") && first().is_some_and(|document| document.is_ok_and(|document| !document.kind().is_empty()))
}
