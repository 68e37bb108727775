//! The desired side: what was named, as the manifests of each Application.

use super::Base;
use super::given::{Given, Rendered};
use super::inputs::Inputs;
use super::loader::Loader;
use crate::argocd::Application;
use crate::object::words::some_of;
use crate::object::{Code, Destination, Error, Origin, Result, Warning};
use crate::source::{Batch, Document, Source};

#[derive(Default)]
pub struct Desired {
    pub targets: Vec<Target>,
    /// Those of all named Applications, also of the skipped ones.
    pub destinations: Vec<Destination>,
    /// How many Applications `--changed-since` or `--shard` left out.
    pub skipped: usize,
    pub warnings: Vec<Warning>,
    /// Files that hold no objects.
    pub passed_over: Vec<Origin>,
}

pub struct Target {
    /// `None` for `--git` alone.
    pub application: Option<Application>,
    /// The place of the target that rendered this one's Application.
    pub parent: Option<usize>,
    /// Or why they are not known.
    pub manifests: Result<Vec<Document>>,
    /// With a base: its Application is the same there, and so is every file that its render is known to read.
    pub is_untouched: bool,
}

/// The desired state before and after a change.
pub struct Revisions {
    pub base: Desired,
    pub head: Desired,
}

impl Loader<'_> {
    /// Two inputs that are named outright, of which one may be empty.
    pub fn load_both(&self, old: &Source, new: &Source) -> Result<Revisions> {
        let load = |source| -> Result<Desired> {
            let mut desired = Desired::default();
            desired.add(None, None, Given::new(source, false, self)?.at(None, self)?, false);
            Ok(desired)
        };
        let (base, head) = (load(old)?, load(new)?);
        if base.targets.iter().chain(&head.targets).all(|target| target.manifests.as_ref().is_ok_and(Vec::is_empty)) {
            return Err(Error::new(format!("neither {old} nor {new} holds a manifest")));
        }
        Ok(Revisions { base, head })
    }

    /// The shell commands that fetch the charts and repositories that are missing.
    pub fn missing_downloads(&self) -> Result<Vec<String>> {
        let inputs = Inputs::new(self, self.request.revision.is_some())?;
        let revision = self.request.revision.as_deref();
        if inputs.git.is_empty() {
            inputs.discover(&inputs.walker(revision)?)?;
        }
        inputs.git.iter().try_for_each(|given| given.at(revision, self).map(drop))?;
        Ok(self.tools.downloads.commands())
    }

    /// The desired state, and the same at `base`. A render whose inputs are alike in both is made once.
    pub fn load(&self, base: Option<&Base>) -> Result<Revisions> {
        let request = self.request;
        let has_revisions = request.revision.is_some()
            || request.changed_since.is_some()
            || base.is_some_and(|base| self.is_revision(base));
        let inputs = Inputs::new(self, has_revisions)?;
        let base = base.map(|base| inputs.settle(base)).transpose()?;
        let base = base.as_ref();
        let mut both = if inputs.git.is_empty() { inputs.render(base)? } else { inputs.read(base)? };
        both.head.warn_of_empty_applications();
        both.head.warnings.extend(self.warnings());
        for desired in [&mut both.base, &mut both.head] {
            desired.warnings.sort();
            desired.warnings.dedup();
        }
        Ok(both)
    }

    /// With Applications to render, `REV:PATH` can only mean the whole repository at `REV`.
    fn is_revision(&self, base: &Base) -> bool {
        match base {
            Base::Revision(_) | Base::Branch(_) => true,
            Base::Source(source) => self.request.git.is_empty() && matches!(source, Source::Revision { .. }),
        }
    }
}

impl Desired {
    /// A source that selects no file is valid, but more often a slip.
    fn warn_of_empty_applications(&mut self) {
        let is_empty = |target: &&Target| target.manifests.as_ref().is_ok_and(Vec::is_empty);
        let empty = self.targets.iter().filter(is_empty).filter_map(|target| target.application.as_ref());
        let names: Vec<_> = empty.map(|application| &application.name).collect();
        if !names.is_empty() {
            self.warnings.push(Code::NoManifests.warn(format!(
                "{} renders no manifest, so a sync prunes all that it tracks; subfolders need directory.recurse, and -v lists the files passed over",
                some_of(&names)
            )));
        }
    }

    pub(super) fn add(
        &mut self,
        application: Option<Application>,
        parent: Option<usize>,
        rendered: Rendered,
        is_untouched: bool,
    ) {
        rendered.iter().for_each(|batch| self.take_notes(batch));
        self.targets.push(Target {
            application,
            parent,
            manifests: rendered.map(|batch| batch.documents),
            is_untouched,
        });
    }

    pub(super) fn take_notes(&mut self, batch: &Batch) {
        self.warnings.extend_from_slice(&batch.warnings);
        self.passed_over.extend_from_slice(&batch.passed_over);
    }
}
