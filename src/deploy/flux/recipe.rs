//! All that one unit is rendered from, with its references resolved. Two equal recipes give the same manifests.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::artifact::Reading;
use super::build;
use super::catalog::Catalog;
use super::chart::{self, ChartFacts, ChartSource};
use super::fields::Unjudged;
use super::manifest::Manifest;
use super::source::Source;
use super::values::Values;
use super::variables::Variables;
use crate::deploy::Loader;
use crate::object::{Error, Lookup, Result};
use crate::source::Batch;
use crate::source::tree::Footprint;

#[derive(Debug)]
enum Inputs {
    Kustomization(Source, Variables),
    Release(ChartSource, Values),
}

/// What is rendered first may define what the rest refers to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    AllInGit,
    NeedsMore,
    Release,
}

pub struct Recipe {
    inputs: Result<Inputs>,
    pub turn: Turn,
    /// It may hold secret values.
    pub fingerprint: String,
    /// In its own spec, and in those of its sources.
    pub unjudged: Vec<Unjudged>,
}

pub struct Rendering {
    pub manifests: Result<Batch>,
    pub chart: Option<ChartFacts>,
    /// In the main repository.
    footprints: Vec<Footprint>,
    /// Whether it can change with no change there.
    pub floats: bool,
}

impl Rendering {
    pub fn is_touched_by(&self, changed: &BTreeSet<String>) -> bool {
        self.footprints.iter().any(|footprint| footprint.is_touched_by(changed))
    }

    pub fn reads(&self, file: &str) -> bool {
        self.footprints.iter().any(|footprint| footprint.covers(file))
    }
}

impl Recipe {
    pub fn of(manifest: &Manifest, depth: usize, catalog: &Catalog, loader: &Loader) -> Self {
        let (misses, limit) = (catalog.misses.get(), loader.reader.limits().app_depth);
        let inputs = || {
            if depth >= limit {
                Err(Error::new(format!("it is nested more than {limit} deep; --max-app-depth raises the limit")))
            } else if manifest.is_kustomization() {
                let source = Source::of(&manifest.key, &manifest.spec()["sourceRef"], catalog, loader)?;
                Ok(Inputs::Kustomization(source, Variables::of(manifest, catalog)?))
            } else {
                Ok(Inputs::Release(ChartSource::of(manifest, catalog, loader)?, Values::of(manifest, catalog, loader)?))
            }
        };
        let inputs = inputs();
        let turn = match (manifest.is_kustomization(), catalog.misses.get() == misses) {
            (true, true) => Turn::AllInGit,
            (true, false) => Turn::NeedsMore,
            (false, _) => Turn::Release,
        };
        let mut unjudged = Unjudged::all_in(&manifest.key.id, manifest.spec(), manifest.document.origin());
        unjudged.extend(catalog.unjudged.take());
        let fields: Vec<_> = unjudged.iter().map(|field| (&field.owner, &field.path)).collect();
        let fingerprint = format!("{:?} {} {inputs:?} {fields:?}", manifest.key, manifest.revealed_spec());
        Self { inputs, turn, fingerprint, unjudged }
    }

    fn source(&self) -> Option<&Source> {
        match self.inputs.as_ref().ok()? {
            Inputs::Kustomization(source, _) => Some(source),
            Inputs::Release(chart, _) => chart.source(),
        }
    }

    /// Its uses of Git repositories, in the form from which a checkout's URL is learnt.
    pub fn claims(&self, manifest: &Manifest) -> Vec<Value> {
        let urls = self.source().map(Source::urls).unwrap_or_default();
        urls.into_iter().map(|url| json!({"repoURL": url, "path": manifest.spec().text(&["path"])})).collect()
    }

    /// `revision` is that of the main repository.
    pub fn render<'a>(&self, manifest: &Manifest, revision: Option<&'a str>, loader: &'a Loader<'a>) -> Rendering {
        let (reading, mut chart) = (Reading::new(loader, revision), None);
        let mut manifests = self.inputs.as_ref().map_err(Error::clone).and_then(|inputs| match inputs {
            Inputs::Kustomization(source, variables) => build::render(manifest, source, variables, &reading),
            Inputs::Release(source, values) => {
                chart::render(manifest, source, values, &reading).map(|(batch, facts)| {
                    chart = Some(facts);
                    batch
                })
            }
        });
        manifests.iter_mut().for_each(|batch| batch.warnings.extend(self.source().and_then(Source::assumption)));
        let (footprints, floats) = reading.dependencies();
        Rendering { floats: floats || manifests.is_err(), manifests, chart, footprints }
    }
}
