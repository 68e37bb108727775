//! `init`: what a repository holds, and how much of it renders.

use std::collections::BTreeSet;

use super::{Engine, Rendered, Request};
use crate::cluster::Dumps;
use crate::deploy::argocd::Settings;
use crate::deploy::{DesiredRequest, Survey};
use crate::generate::{Checkout, PROPOSED_CACHE};
use crate::object::{Error, Result};

/// What came of rendering all that a survey found.
#[derive(Default)]
pub struct Trial {
    pub rendered: usize,
    /// How many units lack only what `downloads` fetch.
    pub waiting: usize,
    /// The others, by name.
    pub failures: Vec<(String, Error)>,
    pub downloads: BTreeSet<String>,
}

impl Engine {
    /// Looks at the current folder.
    pub fn survey(&self) -> Result<(Survey, Trial)> {
        let here = DesiredRequest {
            repos: vec![Checkout { url: None, folder: ".".into() }],
            chart_cache: Some(PROPOSED_CACHE.into()),
            ..DesiredRequest::default()
        };
        let survey = self.with_loader(&here, &Settings::default(), &Dumps::default(), |loader| loader.survey())?;
        let mut trial = Trial::default();
        for environment in &survey.environments {
            let request = Request { desired: survey.request(environment, &here), ..Request::default() };
            let rendered = self.render(&request, &mut Vec::new());
            let rendered =
                rendered.unwrap_or_else(|error| vec![Rendered { name: None, noun: "", manifests: Err(error) }]);
            if rendered.iter().any(|unit| unit.manifests.is_err()) {
                // What stops it has stopped the render too, and is reported from there.
                trial.downloads.extend(self.missing_downloads(&request).unwrap_or_default());
            }
            for Rendered { name, manifests, .. } in rendered {
                match manifests {
                    Ok(_) => trial.rendered += 1,
                    Err(error) if trial.downloads.iter().any(|command| error.message().contains(command)) => {
                        trial.waiting += 1
                    }
                    Err(error) => {
                        let name = match (name, &environment.name) {
                            (Some(name), Some(environment)) => format!("{name} in {environment}"),
                            (name, _) => name.unwrap_or_else(|| environment.roots.join(", ")),
                        };
                        trial.failures.push((name, error));
                    }
                }
            }
        }
        Ok((survey, trial))
    }
}
