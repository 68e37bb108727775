//! The health of live objects alone, with no manifests.

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;

use jiff::Timestamp;
use rayon::prelude::*;

use super::{Clock, Engine, Reporting};
use crate::cluster::{Dump, Selection};
use crate::deploy::argocd::{Settings, health_scripts};
use crate::health::{Checker, Judgement, Options, fetch_commands};
use crate::object::{Error, GroupKind, Object, Release, Result};
use crate::report::{Contents, Report, Resource, mask_object};
use crate::source::{Document, Role, Source};

/// The objects that `health` judges, and by which checks.
pub struct HealthRequest<'a> {
    pub sources: &'a [Source],
    pub argocd_cm: &'a [Source],
    pub options: Options,
    pub release: Release,
}

impl Engine {
    /// A checker whose scripts see no Secret's values, even where the report is to show them.
    pub(super) fn checker(
        &self,
        options: &Options,
        settings: &Settings,
        release: Release,
        now: Timestamp,
    ) -> Result<Checker> {
        Checker::new(options, health_scripts(settings)?, release, now, mask_object, &self.reader)
    }

    /// The commands that fetch Argo CD's own scripts: into a `--health-dir` that is not there yet, or else into a new
    /// folder if one of `kinds` needs them.
    pub(super) fn missing_checks(
        &self,
        kinds: &BTreeSet<GroupKind>,
        options: &Options,
        settings: &Settings,
        release: Release,
    ) -> Result<Vec<String>> {
        if let Some(absent) = options.folders.iter().find(|folder| !Source::Path(folder.into()).is_folder()) {
            return Ok(fetch_commands(release, absent));
        }
        let checker = self.checker(options, settings, release, Timestamp::UNIX_EPOCH)?;
        if !kinds.iter().any(|kind| checker.lacks_check(kind)) {
            return Ok(Vec::new());
        }
        let folder = PathBuf::from(format!("argocd-{release}-checks"));
        let advice = format!("# Argo CD's own health checks. Pass them with --health-dir {}", folder.display());
        Ok([vec![advice], fetch_commands(release, &folder)].concat())
    }

    /// What `health --print-missing` prints.
    pub fn missing_for_health(&self, request: &HealthRequest) -> Result<Vec<String>> {
        let HealthRequest { sources, argocd_cm, ref options, release } = *request;
        let kinds = self.read(sources, Role::Loose)?.documents.iter().map(Document::group_kind).collect();
        self.missing_checks(&kinds, options, &self.read_settings(argocd_cm, None)?.0, release)
    }

    pub fn live_health(
        &self,
        request: &HealthRequest,
        clock: Clock,
        selection: &Selection,
        reporting: &Reporting,
    ) -> Result<Report> {
        let HealthRequest { sources, argocd_cm, ref options, release } = *request;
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
        let checker = self.checker(options, &settings, release, clock.now([&dump])?)?;

        let judged = self.count("Checking health", documents.len());
        let judgements: Vec<_> =
            documents.par_iter().map(|live| checker.judge(live, &dump)).inspect(|_| judged()).collect();
        let mut resources = Vec::new();
        for (live, judgement) in documents.iter().zip(judgements) {
            let Judgement { health, warning, is_unchecked } = judgement?;
            warnings.extend(warning);
            let (id, source) = (live.id(), Some(live.origin().clone()));
            resources.push(Resource {
                id,
                source,
                health: Some(health),
                health_unchecked: is_unchecked,
                ..Resource::default()
            });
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
