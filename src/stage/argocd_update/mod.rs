//! The check that an `argocd-update` step records: Applications, each at its desired revisions.

mod application;
mod rules;
mod warnings;

use std::fmt;

use application::Application;
use jiff::Timestamp;
use rules::Case;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::era::Era;
use super::health::Check;
use super::model::view;
use super::{Computed, Request};
use crate::health::Status;
use crate::object::{ARGO_GROUP, Object, Result, typed};
use crate::report::stage::{Basis, JudgedApplication, Observed, Rule, StageFinding};
use crate::source::Document;

const DEFAULT_NAMESPACE: &str = "argocd";

pub struct ArgocdUpdate<'a> {
    /// By namespace and name.
    applications: FxHashMap<(&'a str, &'a str), Known<'a>>,
    /// A namespace in which each name is found.
    namespaces: FxHashMap<&'a str, &'a str>,
    era: Era,
    now: Timestamp,
}

struct Known<'a> {
    document: &'a Document,
    application: Result<Application>,
    computed: Option<&'a Computed>,
}

/// One entry of the check's `apps`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Wanted {
    name: String,
    #[serde(default)]
    namespace: String,
    /// One for each source; empty where any will do.
    #[serde(default)]
    desired_revisions: Vec<String>,
}

impl Wanted {
    fn all_in(config: &Value) -> Result<Vec<Self>> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Config {
            apps: Vec<Wanted>,
        }
        Ok(typed::<Option<Config>>(config)?.unwrap_or_default().apps)
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Application {}/{}", or_default(&self.namespace), self.name)
    }
}

fn or_default(namespace: &str) -> &str {
    if namespace.is_empty() { DEFAULT_NAMESPACE } else { namespace }
}

impl<'a> ArgocdUpdate<'a> {
    pub fn new(request: &Request<'a>) -> Result<Self> {
        let key = |namespace: &'a str, name: &'a str| (or_default(namespace), name);
        let computed: FxHashMap<_, _> =
            request.computed.iter().map(|computed| (key(&computed.namespace, &computed.name), computed)).collect();
        let documents: Vec<_> = request.dump.of_kind(ARGO_GROUP, "Application").collect();
        let applications = super::parse_all(&documents, application::PARTS, |document, object| {
            let key = key(document.namespace(), document.name());
            (key, Known { document, application: view(object), computed: computed.get(&key).copied() })
        })?;
        Ok(Self {
            namespaces: applications.iter().map(|((namespace, name), _)| (*name, *namespace)).collect(),
            applications: applications.into_iter().collect(),
            era: Era::of(request.release),
            now: request.now,
        })
    }

    fn find<'s>(&'s self, wanted: &'s Wanted) -> Option<&'s Known<'s>> {
        let applications: &FxHashMap<(&str, &str), Known<'_>> = &self.applications;
        applications.get(&(or_default(&wanted.namespace), &wanted.name))
    }

    fn judge(&self, wanted: &Wanted) -> StageFinding {
        let (namespace, name) = (or_default(&wanted.namespace).to_owned(), wanted.name.clone());
        let mut judged = JudgedApplication { namespace, name, ..JudgedApplication::default() };
        let (rule, verdict) = match self.find(wanted) {
            None => (Rule::ApplicationNotFound, format!("is not in the dump{}", self.hint_for(wanted))),
            Some(Known { application: Err(error), .. }) => (Rule::Unreadable, format!("cannot be read: {error}")),
            Some(Known { application: Ok(application), computed, .. }) => {
                let (health, desired_revisions) = (health(application, *computed), &wanted.desired_revisions);
                let case = Case { application, health: &health, desired_revisions, era: self.era, now: self.now };
                let decision = case.decide();
                judged.trusted_from = case.trusted_from();
                judged.sync = Some(sync(application, *computed)).filter(|sync| !sync.status.is_empty());
                judged.health = Some(health).filter(|health| !health.status.is_empty());
                decision
            }
        };
        StageFinding { application: Some(judged), ..StageFinding::new(rule, format!("{wanted} {verdict}")) }
    }

    fn hint_for(&self, missing: &Wanted) -> String {
        match self.namespaces.get(missing.name.as_str()) {
            Some(namespace) => format!("; one of that name is in the namespace {namespace}"),
            None if self.applications.is_empty() => {
                ", which has no Application at all; add: kubectl get applications.argoproj.io -A -o yaml".to_owned()
            }
            None => String::new(),
        }
    }
}

impl Check for ArgocdUpdate<'_> {
    fn name(&self) -> &'static str {
        "argocd-update"
    }

    fn run(&self, config: &Value) -> Result<Vec<StageFinding>> {
        Ok(Wanted::all_in(config)?.iter().map(|wanted| self.judge(wanted)).collect())
    }
}

fn health(application: &Application, computed: Option<&Computed>) -> Observed {
    let dumped = &application.status.health.status;
    // A part of the resources can show an Application to be worse than it says, but never better.
    let is_no_better = |computed: &Computed| computed.health >= dumped.parse().unwrap_or(Status::Progressing);
    match computed.filter(|computed| computed.saw_everything || is_no_better(computed)) {
        Some(computed) => Observed { status: computed.health.to_string(), source: Basis::Computed },
        None => Observed { status: dumped.clone(), source: Basis::Dumped },
    }
}

fn sync(application: &Application, computed: Option<&Computed>) -> Observed {
    match computed {
        Some(computed) => Observed { status: computed.sync.to_string(), source: Basis::Computed },
        None => Observed { status: application.status.sync.status.clone(), source: Basis::Dumped },
    }
}
