//! The desired side: what was named, as units with their manifests.

use super::argocd::note_removed_applications;
use super::given::{Given, Rendered};
use super::inputs::Inputs;
use super::unfollowed::unfollowed;
use super::unread::unread_changes;
use super::{Base, Deployer, Loader, RandomValues, Unit};
use super::{DesiredRequest, Options, helm};
use crate::cluster::Dumps;
use crate::generate::Change;
use crate::kube::apply::Mode;
use crate::object::words::some_of;
use crate::object::{Code, Destination, Origin, Result, Warning};
use crate::source::{Batch, Document, Source};

#[derive(Clone, Default)]
pub struct Desired {
    /// The release that the dump shows the chart of `--git` to be installed as.
    pub(super) chart_release: Option<helm::ReleaseId>,
    pub units: Vec<Unit>,
    /// Those of all named Applications, also of the skipped ones.
    pub destinations: Vec<Destination>,
    /// What `--app` holds beside the definitions of units, such as their projects.
    pub beside: Vec<Document>,
    /// Those of `beside` that are meant for a cluster, and that no unit deploys.
    pub undeployed: Vec<Document>,
    /// How many Applications `--changed-since` or `--shard` left out.
    pub skipped: usize,
    pub warnings: Vec<Warning>,
    /// Files that hold no objects.
    pub skipped_files: Vec<Origin>,
    /// In the head, with a base.
    pub random: RandomValues,
    /// A chart had a part in it that may give other values the next time.
    pub may_be_random: bool,
}

/// The desired state before and after a change.
#[derive(Default)]
pub struct Revisions {
    pub base: Desired,
    pub head: Desired,
}

impl Revisions {
    /// With the units of another deployer.
    pub(super) fn join(self, other: Self) -> Self {
        Self { base: self.base.join(other.base), head: self.head.join(other.head) }
    }

    /// Gives a folder to the deployer that its live objects show, unless the user has said how it is applied.
    pub fn find_deployer(&mut self, request: &DesiredRequest, options: &Options, dumps: &Dumps) {
        let is_open = options.mode == Mode::Auto && self.head.units.iter().all(|it| it.deployer == Deployer::Kubectl);
        if let Some(dump) = dumps.own().filter(|_| is_open) {
            helm::claim(self, request, dump);
        }
    }

    /// For two inputs that are named outright, and so one unit each. `again` loads both once more.
    pub fn settle_random(&mut self, again: impl FnOnce() -> [Result<Desired>; 2]) {
        let rendered = |desired: &Desired| -> Rendered {
            let documents = desired.units.iter().flat_map(Unit::known_manifests).cloned().collect();
            Ok(Batch { documents, may_be_random: desired.may_be_random, ..Batch::default() })
        };
        let (mut older, newer) = (rendered(&self.base), rendered(&self.head));
        self.head.settle_random(&mut older, &newer, || again().map(|side| rendered(&side?)));
        if let [unit] = &mut self.base.units[..]
            && unit.manifests.is_ok()
        {
            unit.manifests = older.map(|batch| batch.documents);
        }
    }

    /// Makes the head say what becomes of each unit that only the base has.
    pub fn note_removed_units(&mut self, dumps: &Dumps) {
        note_removed_applications(self, dumps);
        super::flux::note_removed_units(self, dumps);
    }
}

impl Loader<'_> {
    /// One input that is named outright.
    pub fn load_named(&self, source: &Source) -> Result<Desired> {
        let mut desired = Desired::default();
        desired.add(Unit::folder(self.deployer()), Given::new(source, false, self)?.at(None, self)?);
        desired.warnings.extend(self.warnings());
        Ok(desired)
    }

    /// The desired state, and the same at `base`. A render whose inputs are alike in both is made once.
    pub fn load(&self, base: Option<&Base>) -> Result<Revisions> {
        let mut inputs = self.inputs(base)?;
        let base = base.map(|base| inputs.settle(base)).transpose()?;
        let base = base.as_ref();
        let revision = base.filter(|base| self.is_revision(base)).and_then(Base::revision);
        revision.iter().try_for_each(|revision| inputs.note_removed(revision))?;
        let mut both = self.deployer().find_units(&inputs, base)?;
        let unread = revision.map(|revision| unread_changes(&inputs, revision, &both.head)).transpose()?;
        both.head.warnings.extend(unread.into_iter().flatten());
        both.head.warnings.extend(unfollowed(&both.head));
        both.head.chart_release = self.chart_release.get().cloned();
        both.head.warn_of_empty_applications();
        both.head.warnings.extend(self.warnings());
        for desired in [&mut both.base, &mut both.head] {
            desired.warnings.sort();
            desired.warnings.dedup();
        }
        Ok(both)
    }

    /// The inputs of a run that holds them against `base`.
    pub(super) fn inputs(&self, base: Option<&Base>) -> Result<Inputs<'_>> {
        let (head, since) = (self.request.revision.clone(), self.request.changed_since.clone());
        let base = base.filter(|base| self.is_revision(base)).and_then(Base::revision).map(str::to_owned);
        let has_revisions = head.is_some() || since.is_some() || base.is_some();
        self.repos.review(Change { head, base, since });
        Inputs::new(self, has_revisions)
    }

    pub(super) fn deployer(&self) -> Deployer {
        Deployer::of(self.request, self.settings)
    }

    /// With Applications to render, `REV:PATH` can only mean the whole repository at `REV`.
    pub(super) fn is_revision(&self, base: &Base) -> bool {
        match base {
            Base::Revision(_) | Base::Branch(_) => true,
            Base::Source(source) => self.request.git.is_empty() && matches!(source, Source::Revision { .. }),
        }
    }
}

impl Desired {
    fn join(self, mut other: Self) -> Self {
        let start = other.units.len();
        other
            .units
            .extend(self.units.into_iter().map(|unit| Unit { parent: unit.parent.map(|it| it + start), ..unit }));
        other.undeployed.extend(self.undeployed);
        other.destinations.extend(self.destinations);
        other.warnings.extend(self.warnings);
        other.skipped += self.skipped;
        Self { random: other.random.join(self.random), ..other }
    }

    /// A source that selects no file is valid, but more often a mistake.
    fn warn_of_empty_applications(&mut self) {
        let is_empty =
            |unit: &&Unit| unit.deployer != Deployer::Flux && unit.manifests.as_ref().is_ok_and(Vec::is_empty);
        let empty = self.units.iter().filter(is_empty);
        let names: Vec<_> = empty.filter_map(Unit::name).collect();
        if !names.is_empty() {
            self.warnings.push(Code::NoManifests.warn(format!(
                "{} renders no manifest, so a sync prunes all that it tracks; subfolders need directory.recurse, and -v lists the skipped files",
                some_of(&names)
            )));
        }
    }

    pub(super) fn add(&mut self, unit: Unit, rendered: Rendered) {
        rendered.iter().for_each(|batch| self.take_notes(batch));
        let rendered_again = rendered.as_ref().map(|batch| batch.rendered_again.clone()).unwrap_or_default();
        self.units.push(Unit { rendered_again, manifests: rendered.map(|batch| batch.documents), ..unit });
    }

    /// For the head: see [`RandomValues::settle`].
    pub(super) fn settle_random(
        &mut self,
        base: &mut Rendered,
        head: &Rendered,
        again: impl FnOnce() -> [Rendered; 2],
    ) {
        if let (Ok(base), Ok(head)) = (base, head) {
            self.note_random(RandomValues::settle(base, head, again));
        }
    }

    pub(super) fn note_random(&mut self, mut random: RandomValues) {
        self.warnings.append(&mut random.warnings);
        self.random = random;
    }

    pub(super) fn take_notes(&mut self, batch: &Batch) {
        self.may_be_random |= batch.may_be_random;
        self.warnings.extend_from_slice(&batch.warnings);
        self.skipped_files.extend_from_slice(&batch.skipped_files);
    }
}
