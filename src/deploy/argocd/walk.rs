//! The app-of-apps walk at one revision: level by level, with each level's renders in parallel.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::definitions::{Discovered, Key};
use super::recipe::{Dependencies, Recipe};
use super::{Application, appset, definitions};
use crate::deploy::{Loader, Progress, RandomValues};
use crate::object::{Code, Error, Result};
use crate::source::{Batch, Document};

/// What became of one Application's recipe.
#[derive(Clone)]
pub struct Rendering {
    /// `None` if it failed before any file was looked at.
    pub dependencies: Option<Dependencies>,
    /// `None` if it was not wanted, and cannot define other Applications.
    pub manifests: Option<Result<Batch>>,
    /// Whether all was in place for a render. If not, it fails in the same way wherever it is tried.
    pub is_usable: bool,
    /// Whether it was carried over from another revision.
    pub is_reused: bool,
}

/// An Application that a walk came upon.
pub struct Node {
    pub key: Key,
    pub application: Application,
    /// Its parent's place among the nodes.
    pub parent: Option<usize>,
    pub is_wanted: bool,
    pub rendering: Arc<Rendering>,
}

/// The Applications of one revision. It can be walked again without rendering anything twice.
pub struct Walker<'a> {
    loader: &'a Loader<'a>,
    revision: Option<&'a str>,
    /// What `--app` names.
    pub roots: Batch,
    /// By [`fingerprint`].
    renderings: Mutex<FxHashMap<String, Arc<Rendering>>>,
}

/// All of an Application that its render depends on.
pub fn fingerprint(application: &Application) -> String {
    let Application { namespace, name, destination, object, .. } = application;
    format!("{namespace}/{name} {destination} {}", object["spec"])
}

impl<'a> Walker<'a> {
    pub fn new(loader: &'a Loader<'a>, revision: Option<&'a str>, roots: Batch) -> Self {
        Self { loader, revision, roots, renderings: Mutex::default() }
    }

    /// Takes over each render of `other` that read none of the `changed` files.
    pub fn reuse(&self, other: &Self, changed: &BTreeSet<String>) {
        let mut renderings = self.renderings();
        for (fingerprint, rendering) in other.renderings().iter() {
            if rendering.dependencies.as_ref().is_some_and(|read| !read.are_touched_by(changed)) {
                renderings.insert(
                    fingerprint.clone(),
                    Arc::new(Rendering { is_reused: true, ..Rendering::clone(rendering) }),
                );
            }
        }
    }

    /// Gives the `nodes` of this walker, which is that of the base, the random values of their counterparts.
    pub fn settle_random(&self, nodes: &mut [Node], head: &Walker, head_nodes: &[Node]) -> RandomValues {
        let newer: BTreeMap<_, _> = head_nodes.iter().map(|node| (&node.key, node)).collect();
        let render = |walker: &Walker, node: &Node| {
            Recipe::of(&node.application, walker.revision, walker.loader).render(walker.loader)
        };
        let settle = |node: &mut Node| {
            let new = newer.get(&node.key).filter(|_| node.is_wanted && !node.rendering.is_reused)?;
            let [old_batch, new_batch] = [&*node, new].map(|it| it.rendering.manifests.as_ref()?.as_ref().ok());
            let mut batch = old_batch.filter(|batch| batch.may_be_random)?.clone();
            let random = RandomValues::settle(&mut batch, new_batch?, || [render(self, node), render(head, new)]);
            node.rendering = Arc::new(Rendering { manifests: Some(Ok(batch)), ..Rendering::clone(&node.rendering) });
            Some(random)
        };
        nodes.par_iter_mut().with_max_len(1).filter_map(settle).reduce(RandomValues::default, RandomValues::join)
    }

    fn renderings(&self) -> MutexGuard<'_, FxHashMap<String, Arc<Rendering>>> {
        self.renderings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The Applications that `--app` names, and those that its ApplicationSets generate.
    pub fn top_level(&self) -> Result<Vec<Discovered>> {
        self.definitions(&self.roots.documents, None)
    }

    fn definitions(&self, documents: &[Document], parent: Option<&Application>) -> Result<Vec<Discovered>> {
        definitions::read(documents, parent, &self.roots.documents, self.revision, self.loader)
    }

    /// Renders the Applications that are wanted, and any other that may lead to more of them.
    pub fn walk(&self, top_level: Vec<Discovered>, is_wanted: &(dyn Fn(&Key) -> bool + Sync)) -> Result<Vec<Node>> {
        let (mut nodes, mut places) = (Vec::<Node>::new(), BTreeMap::new());
        let mut level: Vec<_> = top_level.into_iter().map(|definition| (definition, None)).collect();
        for depth in 0.. {
            let fresh = self.without_repeats(level, &mut nodes, &places);
            if fresh.is_empty() {
                break;
            }
            appset::check_count(nodes.len() + fresh.len(), self.loader.reader.limits())?;
            (self.loader.progress)(Progress::Found(fresh.len()));
            let start = nodes.len();
            // One at a time: a thread that took a run of slow renders would leave the others idle.
            let visit = |(definition, parent)| self.visit(definition, parent, depth, is_wanted);
            nodes.par_extend(fresh.into_par_iter().with_max_len(1).map(visit));
            level = Vec::new();
            for (place, node) in nodes.iter_mut().enumerate().skip(start) {
                places.insert(node.key.clone(), place);
                level.extend(self.children(node).into_iter().map(|child| (child, Some(place))));
            }
        }
        Ok(nodes)
    }

    /// An Application is visited once. That also ends cycles, such as that of a root which manages itself.
    fn without_repeats(
        &self,
        level: Vec<(Discovered, Option<usize>)>,
        nodes: &mut [Node],
        places: &BTreeMap<Key, usize>,
    ) -> Vec<(Discovered, Option<usize>)> {
        let mut fresh = BTreeMap::<Key, (Discovered, Option<usize>)>::new();
        for (definition, parent) in level.into_iter().rev() {
            if let Some(&place) = places.get(&definition.key) {
                self.note_repeat(&nodes[place].application, &definition.application);
                let mut above = std::iter::successors(parent, |place| nodes[*place].parent);
                if nodes[place].parent.is_none() && !above.any(|ancestor| ancestor == place) {
                    nodes[place].parent = parent;
                }
            } else if let Some((kept, _)) = fresh.get(&definition.key) {
                self.note_repeat(&kept.application, &definition.application);
            } else {
                fresh.insert(definition.key.clone(), (definition, parent));
            }
        }
        fresh.into_values().collect()
    }

    fn note_repeat(&self, kept: &Application, other: &Application) {
        if kept.object["spec"] != other.object["spec"] {
            let message = format!(
                "the Application {} is defined differently at {}, and that definition is used",
                kept.name, kept.origin
            );
            self.loader.notes.add(Code::RepeatedApplication.warn(message).at(&other.origin));
        }
    }

    fn visit(
        &self,
        definition: Discovered,
        parent: Option<usize>,
        depth: usize,
        is_wanted: &dyn Fn(&Key) -> bool,
    ) -> Node {
        let Discovered { key, application, failure } = definition;
        let limit = self.loader.reader.limits().app_depth;
        let too_deep = (depth >= limit).then(|| {
            Error::new(format!("Applications are nested more than {limit} deep; --max-app-depth raises the limit"))
        });
        let is_wanted = is_wanted(&key);
        let rendering = match failure.or(too_deep) {
            Some(error) => Arc::new(Rendering::unprepared(error.or_at(&application.origin))),
            None => self.rendering(&application, is_wanted),
        };
        (self.loader.progress)(Progress::Done);
        Node { key, application, parent, is_wanted, rendering }
    }

    fn rendering(&self, application: &Application, is_wanted: bool) -> Arc<Rendering> {
        let fingerprint = fingerprint(application);
        let known = self.renderings().get(&fingerprint).cloned();
        if let Some(known) = known.filter(|known| known.manifests.is_some() || !is_wanted) {
            return known;
        }
        let recipe = Recipe::of(application, self.revision, self.loader);
        let (dependencies, is_usable) = (Some(recipe.dependencies()), recipe.is_usable());
        let is_needed = is_wanted || !is_usable || recipe.may_define_applications(self.loader.reader.limits());
        let manifests = is_needed.then(|| recipe.render(self.loader).map_err(|error| error.or_at(&application.origin)));
        let rendering = Arc::new(Rendering { dependencies, manifests, is_usable, is_reused: false });
        self.renderings().insert(fingerprint, Arc::clone(&rendering));
        rendering
    }

    /// The Applications among a node's manifests. If one of them cannot be read, the node fails.
    fn children(&self, node: &mut Node) -> Vec<Discovered> {
        let Some(Ok(batch)) = &node.rendering.manifests else { return Vec::new() };
        self.definitions(&batch.documents, Some(&node.application)).unwrap_or_else(|error| {
            node.rendering = Arc::new(Rendering::unprepared(error));
            Vec::new()
        })
    }
}

impl Rendering {
    fn unprepared(error: Error) -> Self {
        Self { dependencies: None, manifests: Some(Err(error)), is_usable: false, is_reused: false }
    }
}
