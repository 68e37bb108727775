//! The health of live objects alone, with no manifests.

use std::mem;

use jiff::Timestamp;
use rayon::prelude::*;

use super::{Clock, Engine, Reporting};
use crate::cluster::{Dump, Selection};
use crate::deploy::argocd::{Settings, health_scripts};
use crate::health::{Checker, Judgement, Options};
use crate::object::{Error, Object, Result};
use crate::report::{Contents, Report, Resource, mask_object};
use crate::source::{Document, Role, Source};

impl Engine {
    /// A checker whose scripts see no Secret's values, even where the report is to show them.
    pub(super) fn checker(&self, options: &Options, settings: &Settings, now: Timestamp) -> Result<Checker> {
        Checker::new(options, health_scripts(settings)?, now, mask_object, &self.reader)
    }

    pub fn live_health(
        &self,
        sources: &[Source],
        argocd_cm: &[Source],
        options: &Options,
        clock: Clock,
        selection: &Selection,
        reporting: &Reporting,
    ) -> Result<Report> {
        let mut batch = self.read(sources, Role::Loose)?;
        if let Some(folder) = sources.iter().find(|source| source.is_folder()).filter(|_| batch.documents.is_empty()) {
            return Err(Error::new(format!("{folder}: it holds no objects")));
        }
        // A dump keeps one object of each name, and a script's sample inputs often share theirs.
        let (mut documents, mut warnings) = (batch.documents.clone(), mem::take(&mut batch.warnings));
        warnings.extend(selection.narrow(&mut documents)?);
        documents.sort_by_cached_key(Document::id);
        let dump = Dump::new(batch, &mut Vec::new());
        let (settings, settings_used) = self.read_settings(argocd_cm, None)?;
        let checker = self.checker(options, &settings, clock.now([&dump])?)?;

        let judged = self.count("Checking health", documents.len());
        let judgements: Vec<_> =
            documents.par_iter().map(|live| checker.judge(live, &dump)).inspect(|_| judged()).collect();
        let mut resources = Vec::new();
        for (live, judgement) in documents.iter().zip(judgements) {
            let Judgement { health, warning } = judgement?;
            warnings.extend(warning);
            let (id, source) = (live.id(), Some(live.origin().clone()));
            resources.push(Resource { id, source, health: Some(health), ..Resource::default() });
        }
        warnings.extend(checker.misnamed_scripts(documents.iter().map(Document::group_kind)));
        let without_health = resources.iter().filter(|resource| resource.known_health().is_none());
        Ok(reporting.report(Contents {
            health: resources.iter().filter_map(Resource::counted_health).max(),
            kinds_without_check: Some(checker.unchecked(without_health.map(|resource| resource.id.group_kind()))),
            resources,
            settings: settings_used,
            warnings,
            ..Contents::default()
        }))
    }
}
