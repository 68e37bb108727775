//! `kustomize build`, on a kustomization that is known to stay inside its repository.

pub mod fields;
mod options;
mod remote;
mod scan;

use std::process::Command;

pub use options::BuildOptions;
use scan::{BuildNeeds, Scan};
use serde_json::Value;

use super::quotations::Inputs;
use super::{Capabilities, Remotes, Tools};
use crate::object::{Error, Result};
use crate::source::tree::{File, Visit, path};
use crate::source::{Batch, Reader, Role, process};

pub const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// The path of the kustomization in `folder`.
pub fn kustomization_file(visit: &Visit, folder: &str) -> Result<Option<String>> {
    let mut found = None;
    // All are looked at: a second one makes Kustomize refuse the folder.
    for file in FILE_NAMES.iter().rev().map(|name| path::child(folder, name)) {
        if visit.has_file(&file)? {
            found = Some(file);
        }
    }
    Ok(found)
}

/// A build whose files have been found and checked.
pub struct Build {
    file: String,
    edited: Option<File>,
    options: BuildOptions,
    needs: BuildNeeds,
}

impl Build {
    /// The kustomization in `folder`, after `edit`. The repository's own file is never changed.
    pub fn prepare(
        visit: &Visit,
        folder: &str,
        edit: impl FnOnce(&mut Value) -> Result<()>,
        options: BuildOptions,
        tools: &Tools,
        remotes: &Remotes,
    ) -> Result<Self> {
        let file = kustomization_file(visit, folder)?;
        let file = file.ok_or_else(|| visit.error(folder, format!("it has no {}", FILE_NAMES[0])))?;
        let original = visit.read_yaml(&file)?.unwrap_or_default();
        let mut kustomization = original.clone();
        edit(&mut kustomization).map_err(|error| error.or_at(&visit.origin(&file)))?;
        let needs = Scan::new(visit, &options, tools, remotes).run(&file, &kustomization)?;
        // Kustomize would take a Git LFS pointer for the file.
        if visit.tree().may_hold_pointers() {
            visit.files_read()?;
        }
        let edited =
            (kustomization != original).then(|| File { name: file.clone(), content: kustomization.to_string().into() });
        Ok(Self { file, edited, options, needs })
    }

    /// With `kustomization` as the file `file`, which the repository need not have.
    pub fn of(
        visit: &Visit,
        file: String,
        kustomization: &Value,
        options: BuildOptions,
        tools: &Tools,
        remotes: &Remotes,
    ) -> Result<Self> {
        let needs = Scan::new(visit, &options, tools, remotes).run(&file, kustomization)?;
        let edited = Some(File { name: file.clone(), content: kustomization.to_string().into() });
        Ok(Self { file, edited, options, needs })
    }

    /// Whether the same files can give another result tomorrow.
    pub fn floats(&self) -> bool {
        self.needs.floats || self.needs.runs_plugins
    }

    pub fn runs_helm(&self) -> bool {
        self.needs.runs_helm
    }

    /// The files of the build that are not the repository's.
    pub fn added_files(&self) -> Vec<File> {
        self.edited.iter().chain(&self.needs.pulled).cloned().collect()
    }

    pub fn run(&self, visit: &Visit, capabilities: &Capabilities, tools: &Tools, reader: &Reader) -> Result<Batch> {
        let origin = visit.origin(&self.file);
        let output = self.output(visit, capabilities, tools).map_err(|error| error.or_at(&origin))?;
        let batch = reader.read_bytes(&format!("kustomize's output for {origin}"), output, Role::Manifests)?;
        Ok(Batch { may_be_random: self.runs_helm(), ..batch.all_from(&origin) })
    }

    pub fn output(&self, visit: &Visit, capabilities: &Capabilities, tools: &Tools) -> Result<Vec<u8>> {
        let added = self.added_files();
        let copy;
        let root = match visit.tree().on_disk() {
            Some(root) if added.is_empty() => root,
            _ => {
                copy = visit.copy(&added)?;
                copy.path()
            }
        };
        let (program, verb) = program()?;
        let mut command = if self.needs.runs_plugins { Command::new(program) } else { tools.confined(program)? };
        command.arg(verb).arg(root.join(path::parent(&self.file))).args(&self.options.flags);
        if self.options.has("--enable-helm") {
            command.args(capabilities.kube_version.iter().map(|version| format!("--helm-kube-version={version}")));
            command.args(capabilities.api_versions.iter().map(|version| format!("--helm-api-versions={version}")));
        }
        let inputs =
            || Inputs::of_build(&[visit.files_read().unwrap_or_default(), added.clone()].concat(), &tools.limits);
        tools.output(&mut command, inputs, |message| visit.tree().reword(message, root))
    }
}

fn program() -> Result<(&'static str, &'static str)> {
    let found =
        [("kustomize", "build"), ("kubectl", "kustomize")].into_iter().find(|(name, _)| process::is_installed(name));
    found.ok_or_else(|| Error::new("neither kustomize nor kubectl is on PATH"))
}
