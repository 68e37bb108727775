//! What turns a folder into manifests.

use std::path::Path;
use std::str::FromStr;

use super::{helm, kustomize};
use crate::object::{Error, Result};
use crate::source::tree::{Visit, path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generator {
    Helm,
    Kustomize,
    Jsonnet,
    Directory,
    Plugin,
}

impl Generator {
    pub fn name(self) -> &'static str {
        match self {
            Self::Helm => "helm",
            Self::Kustomize => "kustomize",
            Self::Jsonnet => "jsonnet",
            Self::Directory => "directory",
            Self::Plugin => "plugin",
        }
    }
}

impl FromStr for Generator {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = [Self::Helm, Self::Kustomize, Self::Jsonnet, Self::Directory];
        let named = known.into_iter().find(|generator| generator.name() == text);
        named.ok_or_else(|| Error::new(format!("{text:?} is not helm, kustomize, jsonnet or directory")))
    }
}

impl Generator {
    /// The one that the files in `folder` call for.
    pub fn detect(visit: &Visit, folder: &str) -> Result<Self> {
        Ok(if kustomize::kustomization_file(visit, folder)?.is_some() {
            Self::Kustomize
        } else if visit.has_file(&path::child(folder, helm::CHART_FILE))? {
            Self::Helm
        } else {
            Self::Directory
        })
    }
}

pub fn is_chart_or_kustomization(folder: &Path) -> bool {
    kustomize::FILE_NAMES.iter().chain([&helm::CHART_FILE]).any(|name| folder.join(name).is_file())
}
