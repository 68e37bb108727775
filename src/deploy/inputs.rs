//! The command line's inputs at one revision or two.

use super::given::{Given, Rendered};
use super::{Base, Desired, Loader, Revisions, Unit};
use crate::object::words::some_of;
use crate::object::{Code, Error, Origin, Result};
use crate::source::{Batch, Memo, Source, WorkTree};

pub struct Inputs<'a> {
    pub loader: &'a Loader<'a>,
    pub git: Vec<Given>,
    pub apps: Vec<Given>,
    roots: Memo<Option<String>, Result<Rendered>>,
}

impl<'a> Inputs<'a> {
    pub fn new(loader: &'a Loader<'a>, has_revisions: bool) -> Result<Self> {
        let given = |sources: &[Source]| -> Result<Vec<_>> {
            sources.iter().map(|source| Given::new(source, has_revisions, loader)).collect()
        };
        let (git, apps) =
            (given(&loader.request.git)?, given(&loader.request.apps).map_err(|error| with_hint(error, loader))?);
        let inputs = Self { loader, git, apps, roots: Memo::default() };
        if has_revisions && inputs.work_tree().is_none() {
            return Err(Error::new("a revision is named, but no input is in a Git repository"));
        }
        // It would be the same at every revision, and so no change would show.
        if let Some((source, _)) =
            loader.request.git.iter().zip(&inputs.git).find(|(_, given)| has_revisions && given.work_tree().is_none())
        {
            return Err(Error::new(format!(
                "--git {source} is not in the Git repository, so it has no other revision"
            )));
        }
        Ok(inputs)
    }

    /// The repository that revisions are of.
    pub fn work_tree(&self) -> Option<&WorkTree> {
        let main = self.loader.repos.main().filter(|_| self.git.is_empty());
        main.or_else(|| self.git.iter().chain(&self.apps).find_map(Given::work_tree))
    }

    /// `base`, with a branch replaced by the revision that it stands for.
    pub fn settle(&self, base: &Base) -> Result<Base> {
        match (base, self.work_tree()) {
            (Base::Branch(branch), Some(work_tree)) => {
                let fork = work_tree.fork_point(branch, self.loader.request.revision.as_deref())?;
                if fork.is_none() {
                    let fix = if work_tree.is_shallow() {
                        "the clone is shallow: run git fetch --unshallow"
                    } else {
                        "they share no commit"
                    };
                    self.loader.notes.add(Code::NoMergeBase.warn(format!(
                        "there is no merge base with {branch}, so newer commits on that branch may count as part of this change; {fix}"
                    )));
                }
                Ok(Base::Revision(fork.unwrap_or_else(|| branch.clone())))
            }
            _ => Ok(base.clone()),
        }
    }

    /// An input that the change deletes holds nothing. One that `base` lacks too stays an error.
    pub fn note_removed(&mut self, base: &str) -> Result<()> {
        self.git.iter_mut().chain(&mut self.apps).try_for_each(|given| given.note_if_removed(base))
    }

    /// What `--app` names. It is read once for each revision.
    pub fn roots(&self, revision: Option<&str>) -> Result<Rendered> {
        let is_head = revision == self.loader.request.revision.as_deref();
        let hinted = |error| if is_head { with_hint(error, self.loader) } else { error };
        self.roots.get(revision.map(str::to_owned), || self.joined(&self.apps, revision).map_err(hinted))
    }

    pub fn joined(&self, inputs: &[Given], revision: Option<&str>) -> Result<Rendered> {
        let each = inputs.iter().map(|given| given.at(revision, self.loader)).collect::<Result<Vec<_>>>()?;
        Ok(each.into_iter().collect())
    }

    /// `--git`, as the manifests of the one unit that `unit_at` gives for a revision.
    pub fn read(&self, base: Option<&'a Base>, unit_at: &dyn Fn(Option<&'a str>) -> Result<Unit>) -> Result<Revisions> {
        let request = self.loader.request;
        let revision = request.revision.as_deref();
        let rendered = self.joined(&self.git, revision)?;
        if let Ok(batch) = &rendered
            && batch.documents.is_empty()
            && !self.git.iter().any(Given::is_removed)
        {
            return Err(no_objects(&request.git, batch));
        }
        let unit = unit_at(revision)?;
        let desired = |unit: Unit, rendered| {
            let mut desired = Desired::default();
            desired.destinations.extend(unit.definition.as_ref().map(|_| unit.destination.clone()));
            desired.add(unit, rendered);
            desired
        };
        let Some(base) = base else { return Ok(Revisions { base: Desired::default(), head: desired(unit, rendered) }) };
        let (old_unit, mut older) = match base {
            Base::Source(source) => (unit.clone(), Given::base(source, self.loader)?),
            // A definition that the change adds lends its rules to both sides.
            Base::Revision(rev) | Base::Branch(rev) => {
                // The change may be the one that repairs a file.
                let older = self
                    .joined(&self.git, Some(rev))
                    .or_else(|error| if error.is_syntax() { Ok(Err(error)) } else { Err(error) })?;
                (unit_at(Some(rev)).unwrap_or_else(|_| unit.clone()), older)
            }
        };
        let anew = |revision: Option<&str>| -> Rendered {
            let render = |source| Given::new(source, revision.is_some(), self.loader)?.at(revision, self.loader)?;
            request.git.iter().map(render).collect()
        };
        let again = || match base {
            Base::Source(source) => [Given::base(source, self.loader).flatten(), anew(revision)],
            Base::Revision(rev) | Base::Branch(rev) => [anew(Some(rev)), anew(revision)],
        };
        let mut head = desired(unit, rendered.clone());
        head.settle_random(&mut older, &rendered, again);
        Ok(Revisions { base: desired(old_unit, older), head })
    }
}

/// A whole repository holds templates and patches, which are no manifests.
fn with_hint(error: Error, loader: &Loader) -> Error {
    const HINT: &str = "if --app names a whole repository, run driftcheck init there to find what --app should name";
    match error.origin().filter(|_| loader.request.apps.iter().any(Source::is_folder)) {
        Some(origin) if !error.is_not_fetched() => Error::at(origin, format!("{}; {HINT}", error.message())),
        _ => error,
    }
}

pub fn listed(sources: &[Source]) -> String {
    some_of(&sources.iter().map(Source::to_string).collect::<Vec<_>>())
}

fn no_objects(sources: &[Source], batch: &Batch) -> Error {
    let files: Vec<_> = batch.skipped_files.iter().map(Origin::to_string).collect();
    let skipped_files = if files.is_empty() { String::new() } else { format!("; skipped: {}", some_of(&files)) };
    Error::new(format!("--git {}: there is no object there{skipped_files}", listed(sources)))
}
