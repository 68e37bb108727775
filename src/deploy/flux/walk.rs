//! Finds and renders every unit of one revision.
//!
//! What one unit renders may define others, patch them, or hold their sources and variables, in any order and even for
//! itself. So the walk goes round until no recipe changes. No recipe is rendered twice.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::catalog::{Catalog, Clusters};
use super::fields::Unjudged;
use super::manifest::{Key, Manifest};
use super::recipe::{Recipe, Rendering};
use super::{is_definition, is_resource_set};
use crate::deploy::argocd::check_count;
use crate::deploy::{Loader, Progress};
use crate::object::{Code, Error, Object, Result, Warning};
use crate::source::Document;

/// For each level of nesting: one for each turn, and one for what those change.
const ROUNDS_PER_LEVEL: usize = 4;

/// By the fingerprint of their recipes.
pub type Renderings = FxHashMap<String, Arc<Rendering>>;

pub struct Node {
    pub manifest: Manifest,
    pub parent: Option<Key>,
    pub fingerprint: String,
    pub rendering: Arc<Rendering>,
    pub unjudged: Vec<Unjudged>,
}

#[derive(Default)]
pub struct Walk {
    pub nodes: BTreeMap<Key, Node>,
    /// Also the HelmReleases that were not wanted.
    pub defined: BTreeSet<Key>,
    pub warnings: Vec<Warning>,
    has_resource_set: bool,
}

impl Walk {
    /// `None` where they are not known.
    pub fn manifests_of(&self, key: &Key) -> Option<&[Document]> {
        Some(&self.nodes.get(key)?.rendering.manifests.as_ref().ok()?.documents)
    }

    pub fn manifests(&self) -> impl Iterator<Item = &Document> {
        self.nodes.keys().filter_map(|key| self.manifests_of(key)).flatten()
    }

    /// Whether no failed build and no ResourceSet could hide a unit.
    pub fn is_whole(&self) -> bool {
        self.nodes.values().all(|it| !it.manifest.is_kustomization() || it.rendering.manifests.is_ok())
            && !self.has_resource_set
    }
}

struct Found {
    manifest: Manifest,
    parent: Option<Key>,
    depth: usize,
    /// It is as `--app` has it, which a unit that deploys it may change.
    is_root: bool,
}

pub struct Walker<'a> {
    pub loader: &'a Loader<'a>,
    pub clusters: &'a Clusters<'a>,
    pub revision: Option<&'a str>,
    pub roots: &'a [Document],
    /// Whether a HelmRelease is to be rendered.
    pub wants_release: &'a dyn Fn(&Key) -> bool,
}

impl Walker<'_> {
    /// `known` are renders that need not be made again.
    pub fn walk(&self, mut known: Renderings) -> Result<Walk> {
        let (loader, revision, mut walk) = (self.loader, self.revision, Walk::default());
        for _ in 0..loader.reader.limits().app_depth.saturating_add(1).saturating_mul(ROUNDS_PER_LEVEL) {
            let (mut catalog, mut warnings) = (Catalog::new(self.clusters), Vec::new());
            let found = self.find(&walk, &mut catalog, &mut warnings)?;
            let defined = found.keys().cloned().collect();
            let wanted = found
                .into_values()
                .filter(|it| it.manifest.is_kustomization() || (self.wants_release)(&it.manifest.key));
            let recipes: Vec<_> = wanted.map(|it| (Recipe::of(&it.manifest, it.depth, &catalog, loader), it)).collect();

            let mut due: Vec<_> =
                recipes.iter().filter(|(recipe, _)| !known.contains_key(&recipe.fingerprint)).collect();
            let turn = due.iter().map(|(recipe, _)| recipe.turn).min();
            due.retain(|(recipe, _)| Some(recipe.turn) == turn);
            let claims: Vec<_> = due.iter().flat_map(|(recipe, it)| recipe.claims(&it.manifest)).collect();
            loader.repos.learn_urls(claims.iter(), revision, &loader.notes);
            (loader.progress)(Progress::Found(due.len()));
            let render = |(recipe, it): &(Recipe, Found)| {
                let rendering = Arc::new(recipe.render(&it.manifest, revision, loader));
                (loader.progress)(Progress::Done);
                (recipe.fingerprint.clone(), rendering)
            };
            known.par_extend(due.into_par_iter().with_max_len(1).map(render));

            let mut before = std::mem::replace(
                &mut walk,
                Walk { nodes: BTreeMap::new(), defined, warnings, has_resource_set: false },
            )
            .nodes;
            let mut is_settled = turn.is_none() && before.len() == recipes.len();
            for (Recipe { fingerprint, unjudged, .. }, Found { manifest, parent, .. }) in recipes {
                let earlier = before.remove(&manifest.key).map(|node| (node.fingerprint, node.rendering));
                is_settled &= earlier.as_ref().is_some_and(|(earlier, _)| *earlier == fingerprint);
                // One whose turn has not come keeps what it had.
                let current = known.get(&fingerprint).cloned().map(|rendering| (fingerprint, rendering)).or(earlier);
                let node =
                    current.map(|(fingerprint, rendering)| Node { manifest, parent, fingerprint, rendering, unjudged });
                walk.nodes.extend(node.map(|node| (node.manifest.key.clone(), node)));
            }
            if is_settled {
                let has_resource_set = self.roots.iter().chain(walk.manifests()).any(is_resource_set);
                return Ok(Walk { has_resource_set, ..walk });
            }
        }
        Err(Error::new("the Kustomizations keep changing each other's definitions; --max-app-depth raises the limit"))
    }

    /// The definitions that the roots lead to, as far as `walk` has rendered them.
    fn find(&self, walk: &Walk, catalog: &mut Catalog, warnings: &mut Vec<Warning>) -> Result<BTreeMap<Key, Found>> {
        let mut found = BTreeMap::<Key, Found>::new();
        catalog.add(self.roots, "");
        for document in self.roots.iter().filter(|document| is_definition(*document)) {
            let manifest = Manifest::read(document, "")?;
            if manifest.names_a_source() || !found.contains_key(&manifest.key) {
                found.insert(manifest.key.clone(), Found { manifest, parent: None, depth: 0, is_root: true });
            }
        }
        let (mut ahead, mut deployed): (VecDeque<Key>, _) = (found.keys().cloned().collect(), BTreeSet::new());
        while let Some(parent) = ahead.pop_front() {
            let Some((node, Ok(batch))) = walk.nodes.get(&parent).map(|it| (it, &it.rendering.manifests)) else {
                continue;
            };
            let (cluster, depth) = (node.manifest.target_cluster(), found[&parent].depth + 1);
            let documents = &placed(&batch.documents, &node.manifest)?;
            catalog.add(documents, cluster);
            for document in documents.iter().filter(|document| is_definition(*document)) {
                let manifest = Manifest::read(document, cluster)?;
                let key = manifest.key.clone();
                deployed.insert((key.id.kind.clone(), key.id.name.clone()));
                let is_above =
                    std::iter::successors(Some(&parent), |it| found[*it].parent.as_ref()).any(|it| *it == key);
                let parent = (!is_above).then(|| parent.clone());
                match found.get_mut(&key) {
                    Some(root) if root.is_root => *root = Found { manifest, parent, depth: root.depth, is_root: false },
                    Some(first) => warnings.extend(repeat(&first.manifest, &manifest)),
                    None => {
                        ahead.push_back(key.clone());
                        found.insert(key, Found { manifest, parent, depth, is_root: false });
                    }
                }
            }
            check_count(found.len(), self.loader.reader.limits())?;
        }
        // A file in the root folder may get its namespace from a kustomization beside it.
        found.retain(|Key { id, .. }, it| {
            let is_unplaced = it.is_root && it.manifest.document.namespace().is_empty();
            !is_unplaced || !deployed.contains(&(id.kind.clone(), id.name.clone()))
        });
        Ok(found)
    }
}

/// `documents`, with a namespace for each of a chart's that others may refer to.
fn placed(documents: &[Document], owner: &Manifest) -> Result<Vec<Document>> {
    let place = |document: &Document| {
        let is_of_use = document.group().ends_with(".fluxcd.io") || ["ConfigMap", "Secret"].contains(&document.kind());
        if owner.is_kustomization() || !document.namespace().is_empty() || !is_of_use {
            return Ok(document.clone());
        }
        let mut object = document.parse()?;
        object["metadata"]["namespace"] = owner.target_namespace().into();
        Ok(Document::from_value(object, document.origin().clone()))
    };
    documents.iter().map(place).collect()
}

fn repeat(first: &Manifest, other: &Manifest) -> Option<Warning> {
    (first.spec() != other.spec()).then(|| {
        let message = format!(
            "{} is defined differently at {}, and that definition is used",
            first.key.id,
            first.document.origin()
        );
        Code::RepeatedApplication.warn(message).at(other.document.origin())
    })
}
