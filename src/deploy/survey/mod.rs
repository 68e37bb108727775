//! A first look at a repository: what to name as desired state, and which flags its renders need.

mod contents;
mod environments;

use std::collections::BTreeMap;

pub(super) use contents::{Contents, Overlay};
pub use environments::Environment;
pub(super) use environments::Root;

use super::{DesiredRequest, Loader, argocd};
use crate::generate::Generator;
use crate::object::{Error, Result};
use crate::source::Source;

#[derive(Default)]
pub struct Survey {
    /// Whether the roots define units, as `--app` takes them. If not, they are manifests for `--git`.
    pub defines_units: bool,
    /// Whether Applications are among those.
    pub has_argocd: bool,
    pub has_flux: bool,
    /// A single one has no name.
    pub environments: Vec<Environment>,
    /// Roots that seem to be examples, tests or leftovers.
    pub left_out: Vec<String>,
    pub plugins: BTreeMap<String, Plugin>,
    /// The flags of `kustomize build` that the repository sets or needs.
    pub kustomize_options: String,
}

#[derive(Clone, Default)]
pub struct Plugin {
    /// The generator, where its command is no more than a call of that.
    pub wraps: Option<Generator>,
    /// As the repository defines it.
    pub command: Option<String>,
}

impl Survey {
    /// `request`, with the flags that renders need.
    pub fn with_flags(&self, request: &DesiredRequest) -> DesiredRequest {
        let plugins = self.plugins.iter().filter_map(|(name, plugin)| Some((name.clone(), plugin.wraps?)));
        DesiredRequest {
            plugins: plugins.collect(),
            kustomize_options: self.kustomize_options.clone(),
            ..request.clone()
        }
    }

    /// The same, and with the inputs of `environment`.
    pub fn request(&self, environment: &Environment, request: &DesiredRequest) -> DesiredRequest {
        let mut request = self.with_flags(request);
        let inputs = if self.defines_units { &mut request.apps } else { &mut request.git };
        inputs.extend(environment.roots.iter().map(|root| Source::Path(root.into())));
        request.values.extend(environment.values.iter().map(Into::into));
        request
    }
}

impl Loader<'_> {
    /// Looks at the main repository.
    pub fn survey(&self) -> Result<Survey> {
        let main = self.repos.main().ok_or_else(|| Error::new("there is no repository to search"))?;
        let contents = Contents::read(main)?;
        let mut survey = Survey::default();
        argocd::survey_settings(&contents, &mut survey);
        if contents.uses_helm_charts() && !survey.kustomize_options.contains("--enable-helm") {
            survey.kustomize_options = format!("--enable-helm {}", survey.kustomize_options).trim().to_owned();
        }

        let request = survey.with_flags(self.request);
        let loader = &Loader::new(&request, self.reader, self.settings, self.dumps, self.progress)?;
        let mut roots = argocd::survey_roots(&contents, &mut survey, loader);
        survey.has_argocd = !roots.is_empty();
        for root in super::flux::survey_roots(&contents, loader)? {
            survey.has_flux = true;
            root.add_to(&mut roots);
        }
        survey.defines_units = !roots.is_empty();
        if roots.is_empty() {
            let plain;
            (plain, survey.left_out) = contents.plain_roots(loader);
            roots = plain.into_iter().map(|path| Root { path, defines: Vec::new() }).collect();
        }
        if roots.is_empty() {
            return Err(Error::new(
                "this folder holds no Application, ApplicationSet, Flux Kustomization, chart, kustomization or manifest",
            ));
        }
        let (environments, left_out) = environments::group(roots, &contents, survey.defines_units);
        survey.environments = environments;
        survey.left_out.extend(left_out);
        Ok(survey)
    }
}
