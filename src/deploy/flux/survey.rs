//! What a repository shows of its Flux: the root folder of each cluster.

use std::collections::BTreeSet;

use super::catalog::Clusters;
use super::manifest::Key;
use super::walk::{Renderings, Walker};
use super::{FLUX_SYSTEM, KUSTOMIZATION, KUSTOMIZE_GROUP};
use crate::deploy::Loader;
use crate::deploy::survey::{Contents, Root};
use crate::object::{Lookup, Object, Result};
use crate::source::tree::{Visit, path};
use crate::source::{Filter, Role};

/// The folders that `flux bootstrap` was given, and those of Kustomizations that no other leads to.
pub fn survey_roots(contents: &Contents, loader: &Loader) -> Result<Vec<Root>> {
    let defines = |text: &str| {
        let is_whole =
            |it: &serde_json::Value| it.is(KUSTOMIZE_GROUP, KUSTOMIZATION) && it.at(&["spec", "sourceRef"]).is_some();
        text.contains(KUSTOMIZE_GROUP) && contents.documents(text).iter().any(is_whole)
    };
    let mut files: Vec<&str> =
        contents.texts.iter().filter(|(_, text)| defines(text)).map(|(file, _)| &**file).collect();
    let is_usual =
        |file: &str| file.split('/').any(|name| ["clusters", "cluster", "flux", FLUX_SYSTEM].contains(&name));
    files.sort_by_key(|file| (!is_usual(file), root_folder(file).matches('/').count()));

    let (clusters, visit) = (Clusters::new(loader.dumps)?, Visit::new(&contents.tree));
    let (mut roots, mut covered) = (Vec::new(), BTreeSet::<&str>::new());
    for file in &files {
        // Beside the clusters' own folders, one that nothing leads to is a base or a leftover.
        if covered.contains(file) || (!is_usual(file) && is_usual(files[0])) {
            continue;
        }
        let root = Some(root_folder(file)).filter(|folder| !folder.is_empty()).unwrap_or(file);
        covered.extend(files.iter().filter(|other| path::ancestors(other).any(|above| above == root)));
        let read = || loader.reader.read_tree(&visit, root, Role::Manifests, &Filter::default()).ok().flatten();
        let documents = read().unwrap_or_default().documents;
        let walker =
            Walker { loader, clusters: &clusters, revision: None, roots: &documents, wants_release: &|_| false };
        let nodes = walker.walk(Renderings::default()).unwrap_or_default().nodes;
        covered.extend(files.iter().filter(|other| nodes.values().any(|node| node.rendering.reads(other))));
        roots
            .push(Root { path: root.to_owned(), defines: nodes.keys().map(|Key { id, .. }| id.to_string()).collect() });
    }
    Ok(roots)
}

fn root_folder(file: &str) -> &str {
    let folder = path::parent(file);
    if path::file_name(folder) == FLUX_SYSTEM && !path::parent(folder).is_empty() {
        path::parent(folder)
    } else {
        folder
    }
}
