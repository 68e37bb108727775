//! Reads what a request names.

use super::{Engine, LiveRequest};
use crate::cluster::{Dump, Dumps, check_crds};
use crate::deploy::argocd::Settings;
use crate::deploy::{Base, DesiredRequest, Loader, Revisions};
use crate::object::{Error, Object, Result, Warning};
use crate::report::SettingsUsed;
use crate::source::{Batch, Document, Filter, Role, Source};

impl Engine {
    /// Reads `sources` one after another, into one batch.
    pub fn read(&self, sources: &[Source], role: Role) -> Result<Batch> {
        let reading = self.observer.start("Reading");
        self.reader.survey(sources.iter())?;
        let read = |source| self.reader.read(source, role, &Filter::default());
        let batch: Batch = sources.iter().map(read).collect::<Result<_>>()?;
        drop(reading);
        self.observer.skipped(&batch.skipped_files);
        Ok(batch)
    }

    pub fn read_crds(&self, sources: &[Source]) -> Result<Batch> {
        let batch = self.read(sources, Role::Manifests)?;
        match sources.first() {
            Some(first) if !check_crds(&batch.documents)? => {
                Err(Error::new(format!("{first}: --crd holds no CustomResourceDefinition")))
            }
            _ => Ok(batch),
        }
    }

    pub(super) fn read_dumps(&self, request: &LiveRequest, warnings: &mut Vec<Warning>) -> Result<Dumps> {
        let mut read =
            |sources: &[Source]| -> Result<Dump> { Ok(Dump::new(self.read(sources, Role::Dump)?, warnings)) };
        if !request.clusters.is_empty() {
            self.reader.survey(request.live.iter().chain(request.clusters.iter().map(|(_, source)| source)))?;
        }
        let live = (!request.live.is_empty()).then(|| read(&request.live)).transpose()?;
        let mut named: Vec<(String, Dump)> = Vec::new();
        for (name, _) in &request.clusters {
            if named.iter().all(|(earlier, _)| earlier != name) {
                let own = request.clusters.iter().filter(|(other, _)| other == name);
                named.push((name.clone(), read(&own.map(|(_, source)| source.clone()).collect::<Vec<_>>())?));
            }
        }
        Dumps::new(live, named)
    }

    /// The settings that `sources` hold, else those in `dump`, else none.
    pub fn read_settings(&self, sources: &[Source], dump: Option<&Dump>) -> Result<(Settings, Option<SettingsUsed>)> {
        let parse = |config_map: &Document, from_live| {
            let settings = Settings::parse(&config_map.parse()?, config_map.origin(), self.reader.limits())?;
            let used = SettingsUsed { name: Settings::CONFIG_MAP, source: config_map.origin().clone(), from_live };
            Ok((settings, Some(used)))
        };
        let Some(first) = sources.first() else {
            let found =
                dump.and_then(|dump| dump.of_kind("", "ConfigMap").find(|map| map.name() == Settings::CONFIG_MAP));
            return found.map_or(Ok(Default::default()), |found| parse(found, true));
        };
        let batch = self.read(sources, Role::Loose)?;
        let maps: Vec<_> = batch.documents.iter().filter(|document| document.is("", "ConfigMap")).collect();
        let named = maps.iter().rfind(|map| map.name() == Settings::CONFIG_MAP);
        match named.or(maps.first().filter(|_| maps.len() == 1)) {
            Some(config_map) => parse(config_map, false),
            None => Err(Error::new(format!("{first}: --argocd-cm holds no ConfigMap named {}", Settings::CONFIG_MAP))),
        }
    }

    /// Runs `load` with a loader that shows its progress.
    pub(super) fn with_loader<T>(
        &self,
        request: &DesiredRequest,
        settings: &Settings,
        dumps: &Dumps,
        load: impl FnOnce(&Loader) -> Result<T>,
    ) -> Result<T> {
        load(&Loader::new(request, &self.reader, settings, dumps, &self.observer.start("Rendering"))?)
    }

    /// The desired state, and the same at `base`.
    pub(super) fn load(
        &self,
        request: &DesiredRequest,
        base: Option<&Base>,
        settings: &Settings,
        dumps: &Dumps,
    ) -> Result<Revisions> {
        let both = self.with_loader(request, settings, dumps, |loader| loader.load(base))?;
        self.observer.skipped(&both.head.skipped_files);
        Ok(both)
    }
}
