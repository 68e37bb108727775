//! The inputs that `--git` and `--app` name: read if they are manifests, and otherwise rendered.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::Deployer;
use super::Loader;
use super::helm::{Installed, release_of_chart};
use super::plain;
use crate::generate::helm::archive::is_archive;
use crate::generate::helm::{Chart, Release};
use crate::generate::kustomize::Build;
use crate::generate::{Generator, helm, is_chart_or_kustomization, jsonnet};
use crate::object::Code;
use crate::object::Result;
use crate::source::tree::{File, Found, Tree, Visit, path};
use crate::source::{Batch, Placed, Role, Source, WorkTree, place_at_revision};

/// What was read, or why a render failed. An input that cannot be read at all is an error around this.
pub type Rendered = Result<Batch>;

/// One input of the command line.
pub enum Given {
    /// The same at every revision. It is read once, since it may be a pipe.
    Constant(Rendered),
    Versioned(Box<Versioned>),
    /// `REV:PATH`, which at any other revision is that path there.
    Committed {
        rendered: Rendered,
        path: String,
        work_tree: Box<WorkTree>,
    },
}

/// A path in the repository that the command line's revisions are of.
pub struct Versioned {
    named: PathBuf,
    in_repository: String,
    work_tree: WorkTree,
    /// The base has it, and the work tree does not.
    is_removed: bool,
}

impl Versioned {
    fn of(path: &Path, loader: &Loader) -> Result<Option<Self>> {
        let placed = Placed::of(path)?;
        let work_tree = WorkTree::new(&placed.top, loader.reader.limits());
        // With no `--repo`, a revision is one of the repository that the input is in.
        let is_versioned = work_tree.is_clone() && loader.repos.main().is_none_or(|main| main.top() == work_tree.top());
        Ok(is_versioned.then(|| Self {
            named: path.to_owned(),
            in_repository: placed.path,
            work_tree,
            is_removed: false,
        }))
    }

    /// What does not exist at a revision is empty there.
    fn at(&self, revision: &str, loader: &Loader) -> Result<Rendered> {
        let visit = Visit::new(&self.work_tree.tree(Some(revision))?);
        let (path, reader) = (&self.in_repository, loader.reader);
        if let Some(rendered) = render(&visit, path, Some(revision), loader) {
            return Ok(rendered);
        }
        Ok(Ok(reader.read_tree(&visit, path, Role::Manifests, &loader.request.filter)?.unwrap_or_default()))
    }
}

impl Given {
    /// `has_revisions` says whether it will be asked for at any revision.
    pub fn new(source: &Source, has_revisions: bool, loader: &Loader) -> Result<Self> {
        if let (Source::Path(path), true) = (source, has_revisions)
            && let Some(versioned) = Versioned::of(path, loader)?
        {
            return Ok(Self::Versioned(Box::new(versioned)));
        }
        let rendered = as_named(source, loader)?;
        Ok(match source {
            Source::Revision { path, .. } => {
                let work_tree = Box::new(WorkTree::new(Path::new("."), loader.reader.limits()));
                Self::Committed { rendered, path: path.clone(), work_tree }
            }
            _ => Self::Constant(rendered),
        })
    }

    pub fn work_tree(&self) -> Option<&WorkTree> {
        match self {
            Self::Constant(_) => None,
            Self::Committed { work_tree, .. } => Some(work_tree),
            Self::Versioned(versioned) => Some(&versioned.work_tree),
        }
    }

    pub fn note_if_removed(&mut self, base: &str) -> Result<()> {
        if let Self::Versioned(versioned) = self
            && !crate::source::exists(&versioned.named)
        {
            let visit = Visit::new(&versioned.work_tree.tree(Some(base))?);
            versioned.is_removed = visit.find(&versioned.in_repository)? != Found::Nothing;
        }
        Ok(())
    }

    pub fn is_removed(&self) -> bool {
        matches!(self, Self::Versioned(versioned) if versioned.is_removed)
    }

    /// Its path from the folder of `work_tree`, if it is in there.
    pub fn path_in(&self, work_tree: &WorkTree) -> Option<String> {
        let Self::Versioned(versioned) = self else { return None };
        let inside = Path::new(&versioned.in_repository).strip_prefix(Placed::of(&work_tree.folder).ok()?.path).ok()?;
        Some(inside.to_string_lossy().into_owned())
    }

    /// A base, which is empty where its revision does not have it yet.
    pub fn base(source: &Source, loader: &Loader) -> Result<Rendered> {
        if let Source::Revision { rev, path } = source
            && let Ok((visit, path)) = place_at_revision(rev, path, loader.reader.limits())
            && visit.find(&path)? == Found::Nothing
        {
            return Ok(Ok(Batch::default()));
        }
        as_named(source, loader)
    }

    pub fn at(&self, revision: Option<&str>, loader: &Loader) -> Result<Rendered> {
        match (self, revision) {
            (Self::Committed { path, .. }, Some(rev)) if revision != loader.request.revision.as_deref() => {
                Self::base(&Source::Revision { rev: rev.to_owned(), path: path.clone() }, loader)
            }
            (Self::Constant(rendered) | Self::Committed { rendered, .. }, _) => Ok(rendered.clone()),
            (Self::Versioned(versioned), None) if versioned.is_removed => Ok(Ok(Batch::default())),
            (Self::Versioned(versioned), None) => as_named(&Source::Path(versioned.named.clone()), loader),
            (Self::Versioned(versioned), Some(revision)) => versioned.at(revision, loader),
        }
    }
}

fn as_named(source: &Source, loader: &Loader) -> Result<Rendered> {
    let limits = loader.reader.limits();
    let place = match source {
        Source::Path(path) if is_chart_or_kustomization(path) || is_rendered_file(&path.to_string_lossy()) => {
            let placed = Placed::of(path)?;
            Some((Visit::new(&WorkTree::new(&placed.top, limits).tree(None)?), placed.path))
        }
        // Whatever is wrong with the name, the reader says so below.
        Source::Revision { rev, path } => place_at_revision(rev, path, limits).ok(),
        _ => None,
    };
    if let Some(rendered) = place.as_ref().and_then(|(visit, folder)| render(visit, folder, None, loader)) {
        return Ok(rendered);
    }
    if let Source::Path(path) = source {
        return plain::read(path, loader);
    }
    let (reader, filter) = (loader.reader, &loader.request.filter);
    match (reader.read(source, Role::Manifests, filter), place) {
        // Only what this visit misses is known to `--print-missing`.
        (Err(error), Some((visit, path))) if error.is_not_fetched() => {
            Ok(reader.read_tree(&visit, &path, Role::Manifests, filter).and(Err(error)))
        }
        (read, _) => read.map(Ok),
    }
}

fn is_rendered_file(name: &str) -> bool {
    is_archive(name) || jsonnet::is_program(name)
}

/// `None` unless `path` is a chart, a kustomization or a Jsonnet program. `revision` is that of the files of `--values`.
pub(super) fn render(visit: &Visit, path: &str, revision: Option<&str>, loader: &Loader) -> Option<Rendered> {
    loader.tools.downloads.watch(visit.tree());
    if is_archive(path)
        && let Ok(Some(content)) = visit.read(path)
    {
        let chart = Chart::unpack(&File { name: visit.tree().name(path), content }, visit.limits());
        return Some(chart.and_then(|chart| template(&chart, revision, loader)));
    }
    if jsonnet::is_program(path) && visit.has_file(path) == Ok(true) {
        let options = jsonnet::Options::beside(path);
        let checked = options.check(visit, &[path.to_owned()]);
        return Some(checked.and_then(|()| options.run(visit, path, &loader.tools, loader.reader)));
    }
    let folder = visit.folder(path).ok()?;
    match Generator::detect(visit, &folder) {
        Ok(Generator::Helm) => {
            Some(Chart::gather(visit, &folder, &loader.tools).and_then(|chart| template(&chart, revision, loader)))
        }
        Ok(Generator::Kustomize) => Some(build(visit, &folder, revision, loader)),
        Ok(Generator::Jsonnet | Generator::Directory | Generator::Plugin) => None,
        Err(error) => Some(Err(error)),
    }
}

impl Loader<'_> {
    /// What the kustomization in `folder` would build with `files` put in that folder. It works on a copy.
    pub fn build_with(&self, folder: &Path, files: &[File]) -> Result<Batch> {
        let (placed, limits) = (Placed::of(folder)?, self.reader.limits());
        let visit = Visit::new(&WorkTree::new(&placed.top, limits).tree(None)?);
        // This reads all that the build needs, and the copy holds what was read.
        let prepared = Build::prepare(
            &visit,
            &placed.path,
            |_| Ok(()),
            self.build_options("")?,
            &self.tools,
            &self.remotes(None),
        )?;
        let mut instead = prepared.added_files();
        instead.extend(files.iter().map(|file| File { name: path::child(&placed.path, &file.name), ..file.clone() }));
        let copy = Tree::temporary(visit.copy(&instead)?, String::new(), limits);
        build(&Visit::new(&copy), &placed.path, None, self)
    }
}

fn build(visit: &Visit, folder: &str, revision: Option<&str>, loader: &Loader) -> Rendered {
    let build =
        Build::prepare(visit, folder, |_| Ok(()), loader.build_options("")?, &loader.tools, &loader.remotes(revision))?;
    build.run(visit, &loader.capabilities(None), &loader.tools, loader.reader)
}

fn template(chart: &Chart, revision: Option<&str>, loader: &Loader) -> Rendered {
    let request = loader.request;
    loader.has_seen_chart.store(true, Ordering::Relaxed);
    let own_name = chart.own_name(loader.reader.limits())?;
    let installed = installed_release(&own_name, loader);
    let (name, namespace) = installed.clone().map(|it| (it.release.name, it.release.namespace)).unzip();
    if let Some(installed) = installed.as_ref().filter(|it| it.is_certain && request.git.len() == 1) {
        loader.chart_release.get_or_init(|| installed.release.clone());
    }
    let release = Release {
        name: request.release_name.clone().or(name).unwrap_or(own_name),
        set: request.set.clone(),
        namespace: request.namespace.clone().or(namespace).unwrap_or_default(),
        capabilities: loader.capabilities(None).as_ref().clone(),
        values: loader.values.iter().map(|file| values_at(file, revision, loader)).collect::<Result<_>>()?,
        is_upgrade: installed.is_some(),
        ..Release::default()
    };
    let render = || helm::template(chart, &release, &loader.tools, loader.reader);
    let mut batch = render()?;
    if installed.is_some() && batch.used_lookup {
        batch.warnings.push(Code::LookupNotRun.warn(format!(
            "the chart {} calls lookup, which finds nothing without a cluster; random values in its Secrets are assumed to stay as they are",
            chart.own_name(loader.reader.limits())?
        )));
        if batch.may_be_random {
            batch.rendered_again = render()?.documents;
        }
    }
    Ok(batch)
}

/// The release that Helm made of a chart that `--git` names, as the dump shows it.
fn installed_release(chart: &str, loader: &Loader) -> Option<Installed> {
    let request = loader.request;
    let dump = loader.dumps.own().filter(|_| Deployer::of(request, loader.settings) == Deployer::Kubectl)?;
    let found = release_of_chart(chart, request.release_name.as_deref(), request.namespace.as_deref(), dump);
    found.map_err(|warning| loader.notes.add(warning)).ok()?
}

fn values_at(on_disk: &File, revision: Option<&str>, loader: &Loader) -> Result<File> {
    match revision.zip(Versioned::of(Path::new(&on_disk.name), loader)?) {
        Some((revision, file)) => {
            let visit = Visit::new(&file.work_tree.tree(Some(revision))?);
            let content = visit.read(&file.in_repository)?.unwrap_or_default();
            Ok(File { name: visit.tree().name(&file.in_repository), content })
        }
        None => Ok(on_disk.clone()),
    }
}
