//! The flags that name the live state and Argo CD's settings.

use std::ffi::OsStr;

use super::context::Context;
use super::parse::assignment;
use crate::argocd::Settings;
use crate::load::{Clusters, Dump};
use crate::object::{Error, Object, Result, Warning};
use crate::pipeline::SettingsUsed;
use crate::source::{Document, Filter, Role, Source};

#[derive(clap::Args)]
#[command(next_help_heading = "Live state")]
pub struct LiveArgs {
    /// The output of `kubectl get -o yaml`, or a snapshot
    #[arg(long, value_name = "SRC")]
    pub live: Vec<Source>,
    /// The dump of one destination, by name or server URL
    #[arg(long = "cluster", value_name = "NAME=SRC", value_parser = assignment)]
    clusters: Vec<(String, String)>,
}

impl LiveArgs {
    pub fn is_given(&self) -> bool {
        !self.live.is_empty() || !self.clusters.is_empty()
    }

    pub fn load(&self, context: &Context, warnings: &mut Vec<Warning>) -> Result<Clusters> {
        let mut read = |sources: &[Source]| -> Result<Dump> {
            let mut batch = context.read(sources, Role::Dump, &Filter::default())?;
            warnings.append(&mut batch.warnings);
            Ok(Dump::new(batch))
        };
        let live = (!self.live.is_empty()).then(|| read(&self.live)).transpose()?;
        let mut named: Vec<(String, Dump)> = Vec::new();
        for (name, _) in &self.clusters {
            if named.iter().all(|(earlier, _)| earlier != name) {
                let own = self.clusters.iter().filter(|(other, _)| other == name);
                let sources: Vec<_> = own.map(|(_, source)| Source::parse(OsStr::new(source))).collect();
                named.push((name.clone(), read(&sources)?));
            }
        }
        Clusters::new(live, named)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Argo CD")]
pub struct SettingsArgs {
    /// Argo CD's settings; with --app, an argocd-cm in --live serves too
    #[arg(long, value_name = "SRC")]
    argocd_cm: Vec<Source>,
}

impl SettingsArgs {
    /// The settings that `--argocd-cm` names, else those in `dump`, else none.
    pub fn load(&self, context: &Context, dump: Option<&Dump>) -> Result<(Settings, Option<SettingsUsed>)> {
        let Some(first) = self.argocd_cm.first() else {
            let found =
                dump.and_then(|dump| dump.of_kind("", "ConfigMap").find(|map| map.name() == Settings::CONFIG_MAP));
            return found.map_or(Ok(Default::default()), |found| parse(found, true, context));
        };
        let batch = context.read(&self.argocd_cm, Role::Loose, &Filter::default())?;
        let maps: Vec<_> = batch.documents.iter().filter(|document| document.is("", "ConfigMap")).collect();
        let named = maps.iter().rfind(|map| map.name() == Settings::CONFIG_MAP);
        match named.or(maps.first().filter(|_| maps.len() == 1)) {
            Some(config_map) => parse(config_map, false, context),
            None => Err(Error::new(format!("{first}: --argocd-cm holds no ConfigMap named {}", Settings::CONFIG_MAP))),
        }
    }
}

fn parse(config_map: &Document, from_live: bool, context: &Context) -> Result<(Settings, Option<SettingsUsed>)> {
    let settings = Settings::parse(&config_map.parse()?, config_map.origin(), context.reader.limits())?;
    Ok((settings, Some(SettingsUsed { name: Settings::CONFIG_MAP, source: config_map.origin().clone(), from_live })))
}
