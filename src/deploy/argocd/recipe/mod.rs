//! How to render one Application. Making a recipe finds and checks its files, and runs neither Helm nor Kustomize.

mod directory;
mod files;
mod prepare;
mod values;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::bytes::RegexSet;

use self::directory::Directory;
use crate::deploy::Loader;
use crate::deploy::argocd::NEWEST_RELEASE;
use crate::generate::helm::{Chart, Release};
use crate::generate::kustomize::Build;
use crate::generate::plugin::PluginRun;
use crate::generate::{Capabilities, Standing, helm};
use crate::object::{self, Code, Limits, Result};
use crate::source::Batch;
use crate::source::tree::{File, Footprint, Visit};

pub struct Recipe {
    /// Or why it cannot be rendered.
    steps: Result<Vec<Step>>,
    visits: Vec<(Standing, Rc<Visit>)>,
    /// Whether it reads a file by URL.
    reads_downloads: bool,
    /// As written, since inline values can hold whole manifests.
    spec: String,
}

/// The rendering of one source.
enum Step {
    Directory(Directory),
    Plugin(Rc<Visit>, PluginRun),
    Helm(Chart, Release),
    Kustomize(Rc<Visit>, Build, Capabilities),
}

/// What a render depends on, besides its Application.
#[derive(Clone, Debug)]
pub struct Dependencies {
    /// In the main repository.
    footprints: Vec<Footprint>,
    /// Whether it can also change with no change there, or not all that it reads is known.
    pub floats: bool,
}

impl Dependencies {
    pub fn are_touched_by(&self, changed: &BTreeSet<String>) -> bool {
        self.footprints.iter().any(|footprint| footprint.is_touched_by(changed))
    }
}

/// The API group of an Application, and a `kind` that is or may become one.
static SIGNS_OF_APPLICATIONS: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSet::new([r"argoproj\.io/v1", r#"(?-u)kind\\?["']?\s*:\s*\\?["']?(Application|\{\{)"#])
        .expect("the patterns are valid")
});

impl Recipe {
    pub fn is_usable(&self) -> bool {
        self.steps.is_ok()
    }

    pub fn dependencies(&self) -> Dependencies {
        let in_main = self.visits.iter().filter(|(standing, _)| *standing == Standing::Main);
        let floats = |step: &Step| match step {
            Step::Directory(_) => false,
            Step::Plugin(..) => true,
            Step::Helm(chart, _) => chart.floats,
            Step::Kustomize(_, build, _) => build.floats(),
        };
        Dependencies {
            footprints: in_main.map(|(_, visit)| visit.footprint()).collect(),
            floats: self.reads_downloads
                || self.visits.iter().any(|(standing, _)| *standing == Standing::Floating)
                || self.steps.as_ref().map_or(true, |steps| steps.iter().any(floats)),
        }
    }

    /// Whether `file`, of the main repository, goes into its manifests.
    pub fn reads(&self, file: &str) -> bool {
        let selects = |step: &Step| match step {
            Step::Directory(directory) if !directory.runs_jsonnet() => directory.paths.iter().any(|path| path == file),
            _ => true,
        };
        let is_selected = self.steps.as_ref().map_or(true, |steps| steps.iter().any(selects));
        let mut in_main = self.visits.iter().filter(|(standing, _)| *standing == Standing::Main);
        is_selected && in_main.any(|(_, visit)| visit.depends_on(file))
    }

    /// Whether its inputs could render to Applications or ApplicationSets, which only a render would then reveal.
    pub fn may_define_applications(&self, limits: &Limits) -> bool {
        let runs_a_program = |step: &Step| match step {
            Step::Directory(directory) => directory.runs_jsonnet(),
            Step::Plugin(..) => true,
            Step::Helm(..) | Step::Kustomize(..) => false,
        };
        if self.steps.iter().flatten().any(runs_a_program) {
            return true;
        }
        let mut signs = [false; 2];
        let mut look = |text: &[u8]| SIGNS_OF_APPLICATIONS.matches(text).iter().for_each(|sign| signs[sign] = true);
        look(self.spec.as_bytes());
        let mut look_at = |files: &[File]| helm::archive::each_file(files, limits, &mut |file| look(&file.content));
        let all_read = self.steps.iter().flatten().try_for_each(|step| match step {
            Step::Directory(directory) => look_at(&directory.visit.read_all(directory.paths.clone())?),
            Step::Plugin(..) => Ok(()),
            Step::Helm(chart, release) => {
                [chart.files(), &release.values, &release.set_file].into_iter().try_for_each(&mut look_at)
            }
            Step::Kustomize(visit, build, _) => {
                look_at(&visit.files_read()?).and_then(|()| look_at(&build.added_files()))
            }
        });
        all_read.is_err() || signs == [true; 2]
    }

    pub fn render(self, loader: &Loader) -> Result<Batch> {
        let (tools, reader) = (&loader.tools, loader.reader);
        let render = |step: Step| match step {
            Step::Directory(directory) => directory.read(loader),
            Step::Plugin(visit, plugin) => plugin.run(&visit, tools, reader),
            Step::Helm(chart, release) => {
                check_helm_version(loader);
                helm::template(&chart, &release, tools, reader)
            }
            Step::Kustomize(visit, build, capabilities) => {
                if build.runs_helm() {
                    check_helm_version(loader);
                }
                build.run(&visit, &capabilities, tools, reader)
            }
        };
        self.steps?.into_iter().map(render).collect()
    }
}

/// Helm 3 and 4 treat nulls in values differently.
fn check_helm_version(loader: &Loader) {
    const FIRST_WITH_HELM_4: object::Release = object::Release(3, 5);
    let release = loader.request.argocd_release.unwrap_or(NEWEST_RELEASE);
    let shipped = if release < FIRST_WITH_HELM_4 { 3 } else { 4 };
    if let Some(found) = loader.tools.helm_major().filter(|found| *found != shipped) {
        loader.notes.add(Code::HelmVersion.warn(format!(
            "Argo CD {release} renders with Helm {shipped}, and Helm {found} is on PATH; install the other, or set --argocd-version"
        )));
    }
}
