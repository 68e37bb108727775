//! The edits to Git's files that make them say what was changed by hand.
//!
//! Nothing is offered on trust: each edited file is read or built again, and the comparison rerun with the result.

use std::collections::BTreeMap;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::edits::Edits;
use super::export::{file_stem, free_name};
use super::files::{FileEdit, Files};
use super::manifest::with_edits;
use super::overlay::{Form, Overlay, overlay};
use crate::cluster::{Selection, asked_release};
use crate::deploy::{Deployers, Loader, Pair, PairedUnit};
use crate::engine::{Engine, Request, select};
use crate::generate::kustomize::FILE_NAMES;
use crate::lang::yaml;
use crate::object::secret::is_secret;
use crate::object::{Code, Error, FieldPath, Limits, Object, Origin, ResourceId, Result, Warning};
use crate::source::tree::{File, path};
use crate::source::{Document, Reader, Role, exists};
use crate::sync::{self, Surroundings};

/// One hand edit can hide another, as a refused manifest hides what was added.
const MOST_ROUNDS: usize = 3;

pub struct Adoption {
    pub files: BTreeMap<String, FileEdit>,
    /// The fields that the patch takes in, by resource.
    pub adopted: Vec<(String, Vec<FieldPath>)>,
    /// Among them one `not-adopted` for all that it could not.
    pub warnings: Vec<Warning>,
}

/// A resource that is in Git and live.
struct Candidate<'a> {
    unit: &'a PairedUnit<'a>,
    pair: &'a Pair<'a>,
    git: &'a Document,
    edits: Edits,
}

/// Why a hand edit cannot be written.
type Refusal = String;

impl Engine {
    pub fn adopt(&self, request: &Request) -> Result<Adoption> {
        let inputs = self.read_inputs(request)?;
        let (dumps, crds, mut warnings) = (&inputs.dumps, &inputs.crds, inputs.warnings.clone());
        let deployers = &Deployers::new(&request.options, &inputs.settings, dumps)?;
        let (namespace, destinations) = (request.options.namespace.as_deref(), &inputs.head.destinations);
        let surroundings = Surroundings {
            deployers,
            dumps,
            crds,
            namespace,
            destinations,
            base: None,
            release: asked_release(request.desired.kube_version.as_deref())?,
        };
        let units = sync::pair_units(&inputs.head, surroundings, &mut warnings)?;
        let candidates = self.candidates(&units, &inputs.complete(&request.selection)?, &mut warnings)?;
        self.with_loader(&request.desired, &inputs.settings, dumps, |loader| {
            let mut patch = Patch::new(&units, loader, &self.reader);
            let mut adopted = Vec::new();
            for candidate in &candidates {
                let (name, paths) = (candidate.pair.title(), &candidate.edits.by_hand);
                let not_adopted = |what: String, why: &str| Code::NotAdopted.warn(format!("{name}: {what}: {why}"));
                warnings.extend(candidate.edits.unclear.iter().map(|(path, why)| not_adopted(path.to_string(), why)));
                match paths.first().map(|_| patch.adopt(candidate)).transpose()? {
                    Some(Ok(())) => adopted.push((name, paths.clone())),
                    Some(Err(why)) => warnings
                        .push(not_adopted(paths.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "), &why)),
                    None => {}
                }
            }
            Ok(Adoption { files: patch.files.0, adopted, warnings })
        })
    }

    fn candidates<'a>(
        &self,
        units: &'a [PairedUnit<'a>],
        selection: &Selection,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Candidate<'a>>> {
        let all: Vec<_> = units.iter().flat_map(|unit| unit.pairs.iter().map(move |pair| (unit, pair))).collect();
        let selected: Vec<_> = all.iter().filter(|(_, pair)| select::takes(selection, pair)).collect();
        let unknown: Vec<_> =
            units.iter().filter_map(|unit| Some((unit.unit.name().unwrap_or("Git"), unit.unknown.as_ref()?))).collect();
        warnings.extend(selection.check(
            !selected.is_empty() || !unknown.is_empty(),
            &all.iter().map(|(_, pair)| &pair.id).collect::<Vec<_>>(),
        )?);
        warnings.extend(unknown.iter().map(|(name, why)| Code::NotAdopted.warn(format!("{name}: {why}"))));
        let comparable: Vec<_> =
            selected.into_iter().filter(|(unit, pair)| unit.unknown.is_none() && pair.is_managed()).collect();
        let judge = |&&(unit, pair): &&(&'a PairedUnit<'a>, &'a Pair<'a>)| {
            let git = pair.live.and(pair.git)?;
            Some(Edits::of(unit, pair, git, self.reader.limits()).map(|edits| (unit, pair, git, edits)))
        };
        let judged: Vec<_> = comparable.par_iter().filter_map(judge).collect();
        if judged.is_empty() && unknown.is_empty() {
            return Err(Error::new("the dump holds none of Git's resources; is -n missing?"));
        }
        let mut candidates = Vec::new();
        for (unit, pair, git, edits) in judged.into_iter().collect::<Result<Vec<_>>>()? {
            match edits {
                Ok(edits) if edits.by_hand.is_empty() && edits.unclear.is_empty() => {}
                Ok(edits) => candidates.push(Candidate { unit, pair, git, edits }),
                Err(why) => warnings.push(Code::NotAdopted.warn(format!("{}: {why}", pair.title()))),
            }
        }
        Ok(candidates)
    }
}

struct Patch<'a> {
    loader: &'a Loader<'a>,
    reader: &'a Reader,
    files: Files,
    /// How many resources are made of each manifest, by its place and its identity as written.
    uses: FxHashMap<(&'a Origin, ResourceId), usize>,
}

impl<'a> Patch<'a> {
    fn new(units: &'a [PairedUnit<'a>], loader: &'a Loader<'a>, reader: &'a Reader) -> Self {
        let mut uses = FxHashMap::default();
        let manifests = units.iter().flat_map(|unit| unit.unit.known_manifests());
        manifests.for_each(|git| *uses.entry((git.origin(), git.id())).or_default() += 1);
        Self { loader, reader, files: Files::default(), uses }
    }

    fn adopt(&mut self, candidate: &Candidate) -> Result<Result<(), Refusal>> {
        let (Candidate { pair, git, edits, .. }, origin) = (candidate, candidate.git.origin());
        let is_built = origin.line == 0 && FILE_NAMES.contains(&path::file_name(&origin.file));
        let edited = if is_secret(&pair.id) {
            Err("it is a Secret, and a patch would reveal its values".to_owned())
        } else if edits.is_opaque {
            Err("it has values that are encrypted, templated or left out of the snapshot".to_owned())
        } else if self.uses[&(origin, git.id())] > 1 {
            Err(format!("{origin} is used by several Applications, and would change for all of them"))
        } else if origin.line == 0 && !is_built {
            Err(format!("{origin} renders it; set the chart's value, or edit that file"))
        } else {
            let (old, new) = (git.parse()?, self.wanted(candidate)?);
            if is_built { self.in_overlay(candidate, [&old, &new])? } else { self.in_file(candidate, [&old, &new])? }
        };
        Ok(edited.map(|files| self.files.0.extend(files.0)))
    }

    /// The manifest that has the hand edits.
    fn wanted(&self, Candidate { unit, pair, git, edits }: &Candidate) -> Result<Value> {
        let (mut manifest, mut paths) = (git.parse()?, edits.by_hand.clone());
        for _ in 0..MOST_ROUNDS {
            manifest = with_edits(&manifest, &edits.live, &paths, &unit.cluster.registry);
            let trial = Document::from_value(manifest.clone(), git.origin().clone());
            paths = Edits::of(unit, pair, &trial, self.reader.limits())?.map(|left| left.by_hand).unwrap_or_default();
            if paths.is_empty() {
                break;
            }
        }
        Ok(manifest)
    }

    fn in_file(&self, candidate: &Candidate, [old, new]: [&Value; 2]) -> Result<Result<Files, Refusal>> {
        let (path, mut file) = match self.files.open(candidate.git.origin(), self.reader) {
            Ok(opened) => opened,
            Err(why) => return Ok(Err(why)),
        };
        if file.replace(old, new, self.reader).is_none() {
            return Ok(Err(format!("{path} is written in a way that cannot be edited safely")));
        }
        let read = self.reader.read_bytes(&path, file.new.clone().into_bytes(), Role::Manifests)?;
        let is_settled = self.settles(candidate, &read.documents)?;
        Ok(is_settled
            .then(|| Files([(path, file)].into()))
            .ok_or_else(|| "with the edit in Git, a sync would have a different result".to_owned()))
    }

    fn settles(&self, Candidate { unit, pair, git, edits }: &Candidate, documents: &[Document]) -> Result<bool> {
        let Some(edited) = documents.iter().rfind(|document| document.id() == git.id()) else { return Ok(false) };
        Ok(Edits::of(unit, pair, edited, self.reader.limits())?.is_ok_and(|after| after.settles(edits)))
    }

    fn in_overlay(&self, candidate: &Candidate, change: [&Value; 2]) -> Result<Result<Files, Refusal>> {
        let (git, limits) = (candidate.git, self.reader.limits());
        let (path, file) = match self.files.open(git.origin(), self.reader) {
            Ok(opened) => opened,
            Err(why) => return Ok(Err(why)),
        };
        let folder = path::parent(&path);
        let kustomization = yaml::parse_value(&file.new, git.origin(), limits)?;
        let is_free = |name: &str| {
            !self.files.0.contains_key(&path::child(folder, name)) && !exists(Path::new(&path::child(folder, name)))
        };
        let name = free_name(&file_stem(&format!("patch-{}-{}", git.kind(), git.name())), is_free);
        let is_namesake = |other: &&Document| other.kind() == git.kind() && other.name() == git.name();
        let is_ambiguous = candidate.unit.unit.known_manifests().iter().filter(is_namesake).count() > 1;
        for form in [Form::Merge, Form::Json] {
            let ty = candidate.unit.cluster.type_of(git);
            let Overlay { kustomization: wanted, patch } =
                overlay(&kustomization, change, ty, &name, form, is_ambiguous);
            let mut edited = file.clone();
            // A patch quotes the line before what it adds, and at the end of the file that may be a secret.
            let room = |text: &str| match patch.is_some() && kustomization.get("patches").is_none() {
                true => text.replacen("\nsecretGenerator:", "\npatches:\nsecretGenerator:", 1),
                false => text.to_owned(),
            };
            if edited.edit(|text| rewrite_only_document(&room(text), &wanted, limits)).is_none() {
                continue;
            }
            let added = patch.map(|patch| {
                (path::child(folder, &name), FileEdit { old: None, new: yaml::to_string(&patch), is_sensitive: false })
            });
            let files = Files(added.into_iter().chain([(path.clone(), edited)]).collect());
            if self.is_sound_build(candidate, folder, &files)? {
                return Ok(Ok(files));
            }
        }
        Ok(Err(format!(
            "no patch in {path} makes exactly this change; a generator, a transformer or the Application overrides it"
        )))
    }

    /// Whether the build with `files` settles the resource, and changes no other but to take in its hand edits.
    fn is_sound_build(&self, candidate: &Candidate, folder: &str, files: &Files) -> Result<bool> {
        let own = self.files.0.iter().chain(&files.0).filter(|(name, _)| path::parent(name) == folder);
        let own: BTreeMap<_, _> = own.map(|(name, edit)| (path::file_name(name), &edit.new)).collect();
        let own: Vec<_> = own
            .into_iter()
            .map(|(name, text)| File { name: name.to_owned(), content: text.clone().into_bytes() })
            .collect();
        let Ok(built) = self.loader.build_with(&Path::new(".").join(folder), &own) else { return Ok(false) };
        let by_id: FxHashMap<_, _> = built.documents.iter().map(|document| (document.id(), document)).collect();
        let (unit, limits) = (candidate.unit, self.reader.limits());
        for (pair, git) in unit
            .pairs
            .iter()
            .filter_map(|pair| Some((pair, pair.git?)))
            .filter(|(_, git)| git.origin() == candidate.git.origin())
        {
            let Some(rebuilt) = by_id.get(&git.id()) else { return Ok(false) };
            if !git.same_as(rebuilt)? {
                let (Ok(before), Ok(after)) =
                    (Edits::of(unit, pair, git, limits)?, Edits::of(unit, pair, rebuilt, limits)?)
                else {
                    return Ok(false);
                };
                if !after.keeps_pending(&before) || after.by_hand.len() > before.by_hand.len() {
                    return Ok(false);
                }
            }
        }
        self.settles(candidate, &built.documents)
    }
}

/// A kustomization is one document, which may follow comments and a `---`.
fn rewrite_only_document(text: &str, wanted: &Value, limits: &Limits) -> Option<String> {
    let range = yaml::documents(text).next()?.range;
    Some([&text[..range.start], &yaml::rewrite(&text[range.clone()], wanted, limits)?, &text[range.end..]].concat())
}
