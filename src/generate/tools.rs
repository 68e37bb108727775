//! What all runs of Helm and Kustomize share: a closed environment, the chart cache, and what is missing from it.

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use super::Downloads;
use super::helm::ChartCache;
use super::quotations::Inputs;
use crate::object::{Error, Limits, Result};
use crate::source::leftovers::TempFolder;
use crate::source::process;

/// What a program needs to start, also through a version manager.
const INHERITED: [&str; 4] = ["PATH", "HOME", "USERPROFILE", "SYSTEMROOT"];

/// No port has this number, so a download that inspection missed fails before any look-up or connection.
const DEAD_PROXY: &str = "http://offline.invalid:99999";

/// Go programs that live for a moment spend a fifth of it collecting garbage. The soft limit keeps a large render in check.
const RARER_COLLECTION: [(&str, &str); 2] = [("GOGC", "400"), ("GOMEMLIMIT", "1GiB")];

pub struct Tools {
    pub charts: ChartCache,
    pub downloads: Downloads,
    /// Whether the repository's own programs may run, with the user's environment.
    pub allow_plugins: bool,
    pub limits: Limits,
    home: OnceLock<Result<TempFolder>>,
    helm_major: OnceLock<Option<u64>>,
}

/// What a chart sees of its cluster.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    pub kube_version: Option<String>,
    /// `GROUP/VERSION` and `GROUP/VERSION/KIND`.
    pub api_versions: Vec<String>,
    /// Whether `api_versions` is more than the built-in kinds.
    pub knows_extensions: bool,
}

impl Capabilities {
    /// These, but for what a source states.
    pub fn overridden(&self, kube_version: &str, api_versions: &[String]) -> Self {
        let states_apis = !api_versions.is_empty();
        Self {
            kube_version: (!kube_version.is_empty()).then(|| kube_version.to_owned()).or(self.kube_version.clone()),
            api_versions: if states_apis { api_versions } else { &self.api_versions }.to_vec(),
            knows_extensions: states_apis || self.knows_extensions,
        }
    }
}

impl Tools {
    pub fn new(chart_cache: Option<PathBuf>, allow_plugins: bool, limits: &Limits) -> Self {
        let charts = ChartCache::new(chart_cache, limits);
        Self {
            charts,
            downloads: Downloads::default(),
            allow_plugins,
            limits: *limits,
            home: OnceLock::new(),
            helm_major: OnceLock::new(),
        }
    }

    /// The major version of the Helm on PATH, if it says.
    pub fn helm_major(&self) -> Option<u64> {
        *self.helm_major.get_or_init(|| {
            let printed = self
                .output(self.confined("helm").ok()?.args(["version", "--short"]), Inputs::default, str::to_owned)
                .ok()?;
            str::from_utf8(&printed).ok()?.strip_prefix('v')?.split('.').next()?.parse().ok()
        })
    }

    /// `program`, with no way to the network, the user's cluster, Helm plugins or the secrets of a CI job.
    pub(super) fn confined(&self, program: &str) -> Result<Command> {
        let home = self.home.get_or_init(TempFolder::new).as_ref().map_err(Error::clone)?.path();
        let mut command = Command::new(program);
        command.env_clear().envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
        for name in ["HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "KUSTOMIZE_PLUGIN_HOME", "TMPDIR"] {
            command.env(name, home);
        }
        command.env("KUBECONFIG", home.join("no-cluster")).env("KUBERC", "off").env("GIT_ALLOW_PROTOCOL", "none");
        command.env("HTTP_PROXY", DEAD_PROXY).env("HTTPS_PROXY", DEAD_PROXY).envs(RARER_COLLECTION);
        Ok(command)
    }

    /// The output of `command`. `reword` puts the user's names for temporary ones in its message.
    pub(super) fn output(
        &self,
        command: &mut Command,
        inputs: impl FnOnce() -> Inputs,
        reword: impl FnOnce(&str) -> String,
    ) -> Result<Vec<u8>> {
        let mut finished = process::run_renderer(command, &self.limits)?;
        if !finished.succeeded {
            finished.stderr = trimmed_message(&inputs().mask_in(&reword(&finished.stderr)));
        }
        finished.output()
    }
}

/// A program's message without its notices, cut off where it may begin to quote a Secret.
fn trimmed_message(stderr: &str) -> String {
    const NOTICES: [&str; 3] = ["# Warning: ", "level=", "Use --debug flag"];
    const QUOTES: [&str; 6] = ["\"data\":", "\"stringData\":", "data:", "stringData:", "literal source", "literals:"];
    let lines =
        stderr.lines().filter(|line| !line.is_empty() && !NOTICES.iter().any(|notice| line.starts_with(notice)));
    // kubectl puts the time and its process id before a failure.
    let lines = lines.map(|line| line.split_once("] \"command failed\" err=").map_or(line, |(_, cause)| cause));
    let message = lines.collect::<Vec<_>>().join("\n");
    let starts_word = |at: &usize| !message[..*at].ends_with(|c: char| c.is_alphanumeric());
    let quotes = QUOTES.iter().flat_map(|quote| message.match_indices(quote).map(|(at, _)| at));
    match quotes.filter(starts_word).min() {
        Some(at) => format!("{}[the rest is left out: it may quote a Secret]", &message[..at]),
        None => message,
    }
}
