//! The check that an `argocd-update` step records: Applications, each at its desired revisions.

mod application;
mod authorization;
mod rules;
mod warnings;

use std::fmt;

use application::Application;
use authorization::authorized;
use jiff::Timestamp;
use rules::AppCheck;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::health::{Check, StageName};
use super::model::view;
use super::releases::HealthTrust;
use super::{Computed, Request};
use crate::health::Status;
use crate::object::{ARGO_GROUP, Object, Release, Result, typed};
use crate::report::stage::{Basis, JudgedApplication, Observed, Rule, StageFinding};
use crate::source::Document;

const DEFAULT_NAMESPACE: &str = "argocd";

pub struct ArgocdUpdate<'a> {
    /// By namespace and name. Dumps of several clusters may each hold one of a name.
    applications: FxHashMap<(&'a str, &'a str), Vec<Known<'a>>>,
    /// The Applications that authorize each Stage.
    authorizing: FxHashMap<StageName<'a>, Vec<&'a Document>>,
    /// A namespace in which each name is found.
    namespaces: FxHashMap<&'a str, &'a str>,
    release: Release,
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
        let replaced = request.dump.replaced().iter().filter(|document| document.is(ARGO_GROUP, "Application"));
        let documents: Vec<_> = request.dump.of_kind(ARGO_GROUP, "Application").chain(replaced).collect();
        let all = super::parse_all(&documents, application::PARTS, |document, object| {
            let key = key(document.namespace(), document.name());
            (key, Known { document, application: view(object), computed: computed.get(&key).copied() })
        })?;
        let (applications, authorizing, namespaces) = Default::default();
        let mut check = Self { applications, authorizing, namespaces, release: request.release, now: request.now };
        for ((namespace, name), known) in all {
            for stage in authorized(known.document, request.release).unwrap_or_default() {
                check.authorizing.entry(stage).or_default().push(known.document);
            }
            check.namespaces.entry(name).and_modify(|other| *other = namespace.min(other)).or_insert(namespace);
            check.applications.entry((namespace, name)).or_default().push(known);
        }
        Ok(check)
    }

    /// The Applications that let the Stage update them.
    pub fn authorizing(&self, stage: StageName) -> Vec<Document> {
        let authorizing: &FxHashMap<StageName, Vec<&Document>> = &self.authorizing;
        authorizing.get(&stage).into_iter().flatten().map(|&document| document.clone()).collect()
    }

    /// The Applications that the Stage may mean: of several with one name, those that authorize it.
    fn find<'s>(&'s self, wanted: &'s Wanted, stage: StageName) -> Vec<&'s Known<'s>> {
        let applications: &FxHashMap<(&str, &str), Vec<Known<'_>>> = &self.applications;
        let namesakes = applications.get(&(or_default(&wanted.namespace), &wanted.name)).into_iter().flatten();
        let (own, others): (Vec<_>, Vec<_>) = namesakes
            .partition(|known| authorized(known.document, self.release).is_ok_and(|stages| stages.contains(&stage)));
        if own.is_empty() { others } else { own }
    }

    fn judge(&self, wanted: &Wanted, stage: StageName) -> StageFinding {
        let found = self.find(wanted, stage);
        let mut findings: Vec<_> = found.iter().map(|known| self.judge_one(wanted, Some(known))).collect();
        findings.sort_by(|a, b| a.message.cmp(&b.message));
        if findings.iter().all(|finding| finding.health == findings[0].health) {
            return findings.into_iter().next().unwrap_or_else(|| self.judge_one(wanted, None));
        }
        let mut places: Vec<_> = found.iter().map(|known| known.document.origin().to_string()).collect();
        places.sort();
        let message =
            format!("{wanted} is in the dumps more than once, with different verdicts: {}", places.join(", "));
        StageFinding::new(Rule::ApplicationAmbiguous, message)
    }

    fn judge_one(&self, wanted: &Wanted, known: Option<&Known>) -> StageFinding {
        let (namespace, name) = (or_default(&wanted.namespace).to_owned(), wanted.name.clone());
        let document = known.map(|known| known.document.clone());
        let mut judged = JudgedApplication { namespace, name, document, ..JudgedApplication::default() };
        let (rule, verdict) = match known {
            None => (Rule::ApplicationNotFound, format!("is not in the dump{}", self.hint_for(wanted))),
            Some(Known { application: Err(error), .. }) => (Rule::Unreadable, format!("cannot be read: {error}")),
            Some(Known { application: Ok(application), computed, .. }) => {
                let (health, desired_revisions) = (health(application, *computed), &wanted.desired_revisions);
                let trust = HealthTrust::of(self.release);
                let app_check = AppCheck { application, health: &health, desired_revisions, trust, now: self.now };
                let decision = app_check.decide();
                judged.trusted_from = app_check.trusted_from();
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

    fn run(&self, config: &Value, stage: StageName) -> Result<Vec<StageFinding>> {
        Ok(Wanted::all_in(config)?.iter().map(|wanted| self.judge(wanted, stage)).collect())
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
