//! Finds the check for an object, in Argo CD's order, and runs it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::built_in::{self, Verdict};
use super::catalog::{self, Catalog};
use super::lua::{Answer, Mask, Sandbox, Script};
use super::{CheckSource, Health, Status, argocd_checks, causes, ready_condition};
use crate::cluster::Dump;
use crate::lang::Parts;
use crate::object::{Code, GroupKind, Lookup, Object, Release, Result, Warning};
use crate::source::{Document, Reader};

/// Argo CD holds a hook with it while reading the hook's result, so that deletion says nothing of health.
const HOOK_FINALIZER: &str = "argocd.argoproj.io/hook-finalizer";

/// The checks that the user adds to those of argocd-cm.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Earlier ones beat later ones.
    pub folders: Vec<PathBuf>,
    /// Judges every object, whatever its kind.
    pub script: Option<PathBuf>,
    pub assume_ready_condition: bool,
}

pub struct Checker {
    only_script: Option<Arc<Script>>,
    configured: Catalog,
    folders: Vec<Catalog>,
    bundled: Catalog,
    assume_ready_condition: bool,
    sandbox: Sandbox,
}

/// The outcome for one object.
#[derive(Debug, Default)]
pub struct Judgement {
    /// `None` where there is no check, or a script gave no status.
    pub health: Option<Health>,
    pub warning: Option<Warning>,
    /// Argo CD has a check for the object, and there is none here.
    pub is_unchecked: bool,
}

impl From<Option<Health>> for Judgement {
    fn from(health: Option<Health>) -> Self {
        Self { health, ..Self::default() }
    }
}

enum Check<'a> {
    Script(&'a Arc<Script>),
    BuiltIn(built_in::Check),
}

impl Checker {
    pub fn new(
        options: &Options,
        configured: Catalog,
        release: Release,
        now: Timestamp,
        mask: Mask,
        reader: &Reader,
    ) -> Result<Self> {
        let folders = options.folders.iter().map(|folder| Catalog::of_folder(folder, reader));
        Ok(Self {
            only_script: options.script.as_ref().map(|file| catalog::read_single_script(file, reader)).transpose()?,
            configured,
            folders: folders.collect::<Result<_>>()?,
            bundled: Catalog::bundled()?,
            assume_ready_condition: options.assume_ready_condition,
            sandbox: Sandbox { release, now, limits: *reader.limits(), mask },
        })
    }

    pub fn has_check(&self, kind: &GroupKind) -> bool {
        self.check_for(kind).is_some()
    }

    /// Whether Argo CD has a script for the kind, and there is none here.
    pub fn lacks_check(&self, kind: &GroupKind) -> bool {
        argocd_checks::first_to_check(&kind.to_string()).is_some_and(|first| first <= self.sandbox.release)
            && !self.has_check(kind)
    }

    /// Says what to do about a kind that [`Self::lacks_check`].
    pub fn lack_of_check(&self, kind: &GroupKind) -> String {
        format!(
            "Argo CD {} checks the health of {kind} and driftcheck does not, so it may be Degraded; \
             --print-missing prints the commands that fetch Argo CD's scripts for --health-dir",
            self.sandbox.release
        )
    }

    /// Whether the kind has a built-in check, or a script that argocd-cm names it for without a wildcard.
    pub fn has_named_check(&self, kind: &GroupKind) -> bool {
        built_in::check_for(kind, self.sandbox.release).is_some() || self.configured.names_exactly(&kind.to_string())
    }

    /// Those of `kinds` that have no check, in order.
    pub fn unchecked(&self, kinds: impl Iterator<Item = GroupKind>) -> Vec<GroupKind> {
        kinds.collect::<BTreeSet<_>>().into_iter().filter(|kind| !self.has_check(kind)).collect()
    }

    /// A warning for each script that seems meant for one of `kinds`, and that Argo CD would never run on it.
    pub fn misnamed_scripts(&self, kinds: impl Iterator<Item = GroupKind>) -> Vec<Warning> {
        kinds.collect::<BTreeSet<_>>().iter().flat_map(|kind| self.near_misses(kind)).collect()
    }

    fn near_misses(&self, kind: &GroupKind) -> Vec<Warning> {
        let near_misses = self.catalogs().flat_map(|catalog| catalog.near_misses(kind));
        let warning = |script: &Script| {
            let name = match script.source {
                CheckSource::ArgocdCm => {
                    format!("resource.customizations.health.{}", kind.to_string().replace('/', "_"))
                }
                _ => format!("{kind}/{}", catalog::SCRIPT_FILE),
            };
            Code::ScriptMisnamed.warn(format!("{} never runs on {kind}; to fix that, name it {name}", script.place))
        };
        near_misses.map(warning).collect()
    }

    /// Judges a live object, and looks in `dump` for the cause if it is unwell.
    pub fn judge(&self, document: &Document, dump: &Dump) -> Result<Judgement> {
        let kind = document.group_kind();
        let check = self.check_for(&kind);
        let object = match check {
            Some(Check::Script(_)) => document.parse()?,
            None if !self.assume_ready_condition && !document.is_being_deleted() => {
                return Ok(self.without_check(&kind));
            }
            _ => document.parse_parts(built_in::PARTS)?,
        };
        let has_check = check.is_some();
        let mut judgement = self.run(check, object);
        if !has_check && judgement.health.is_none() {
            return Ok(self.without_check(&kind));
        }
        if let Some(health) = &mut judgement.health
            && matches!(health.status, Status::Progressing | Status::Degraded)
        {
            health.causes = causes::below(document, dump)?;
        }
        Ok(judgement)
    }

    fn without_check(&self, kind: &GroupKind) -> Judgement {
        let warning = self.lacks_check(kind).then(|| Code::HealthUnchecked.warn(self.lack_of_check(kind)));
        Judgement { health: None, is_unchecked: warning.is_some(), warning }
    }

    /// Whether a manifest makes its object Suspended, which is all that can be said of health before it is applied.
    pub fn is_paused(&self, manifest: &Document) -> Result<bool> {
        const SWITCHES: Parts =
            Parts::Only(&[("spec", Parts::Only(&[("paused", Parts::All), ("suspend", Parts::All)]))]);
        let kind = manifest.group_kind();
        let Some(check) = self.check_for(&kind) else { return Ok(false) };
        let spec = &manifest.parse_parts(SWITCHES)?["spec"];
        if spec["paused"] != true && spec["suspend"] != true {
            return Ok(false);
        }
        // A Job's check reads the condition that its controller derives from `suspend`.
        if matches!(check, Check::BuiltIn(_)) && kind.group == "batch" {
            return Ok(spec["suspend"] == true);
        }
        // Some checks wait for the controller's first word before they look at the spec.
        let mut object = manifest.parse()?;
        object["status"] = json!({"conditions": []});
        Ok(self.run(Some(check), object).health.is_some_and(|health| health.status == Status::Suspended))
    }

    /// As Flux would, unless the user has a script of their own for the kind.
    pub fn judge_by(&self, kstatus: &super::Kstatus, document: &Document, dump: &Dump) -> Result<Judgement> {
        let kind = document.group_kind().to_string();
        if self.only_script.is_some() || self.folders.iter().any(|folder| folder.script_for(&kind).is_some()) {
            return self.judge(document, dump);
        }
        Ok(Some(kstatus.judge(document, dump, &self.sandbox.limits)?).into())
    }

    fn catalogs(&self) -> impl Iterator<Item = &Catalog> {
        [&self.configured].into_iter().chain(&self.folders)
    }

    fn check_for(&self, kind: &GroupKind) -> Option<Check<'_>> {
        let name = kind.to_string();
        let listed = || self.catalogs().find_map(|catalog| catalog.script_for(&name));
        let release = self.sandbox.release;
        // A kind has no health in the releases before Argo CD came to check it.
        let is_due = || argocd_checks::first_to_check(&name).is_none_or(|first| first <= release);
        let bundled = || self.bundled.script_for(&name).filter(|_| is_due());
        let script = self.only_script.as_ref().or_else(listed).or_else(bundled).map(Check::Script);
        script.or_else(|| built_in::check_for(kind, release).map(Check::BuiltIn))
    }

    fn run(&self, check: Option<Check>, object: Value) -> Judgement {
        match (deletion(&object), check) {
            (Some(deletion), _) => Some(deletion).into(),
            (None, Some(Check::Script(script))) => self.run_script(script, object),
            (None, Some(Check::BuiltIn(check))) => run_built_in(check, &object),
            (None, None) => {
                let assumed = ready_condition::check(&object).transpose().filter(|_| self.assume_ready_condition);
                assumed.map(|verdict| health_of(verdict, CheckSource::ReadyCondition)).into()
            }
        }
    }

    fn run_script(&self, script: &Arc<Script>, object: Value) -> Judgement {
        let health = match self.sandbox.run(script, object).answer {
            Answer::Verdict(status, message) => Health::new(status, message, script.source),
            Answer::InvalidStatus(_) => Health::new(Status::Unknown, Answer::INVALID_STATUS, script.source),
            Answer::Failed(cause) => Health::failure(cause, script.source),
            Answer::Nothing => return Judgement::default(),
            Answer::Unreadable(fault) => {
                let message = format!("{}: {fault}, which Argo CD treats as no health at all", script.place);
                return Judgement { warning: Some(Code::ScriptResultIgnored.warn(message)), ..Judgement::default() };
            }
        };
        Some(health).into()
    }
}

fn run_built_in(check: built_in::Check, object: &Value) -> Judgement {
    let health = health_of(built_in::run(check, object), CheckSource::BuiltIn);
    // The server gives every workload a status. Without one, nothing is counted, so nothing falls short.
    let is_baseless = health.status == Status::Healthy && object.group() == "apps" && object["status"].is_null();
    let warning = is_baseless.then(|| {
        let kind = object.kind();
        Code::NoStatus.warn(format!("a {kind} has no status, so Healthy means nothing; is it a manifest, not a dump?"))
    });
    Judgement { health: Some(health), warning, is_unchecked: false }
}

fn health_of(verdict: Result<Verdict>, source: CheckSource) -> Health {
    match verdict {
        Ok((status, message)) => Health::new(status, message, source),
        Err(error) => Health::failure(error.to_string(), source),
    }
}

fn deletion(object: &Value) -> Option<Health> {
    object.at(&["metadata", "deletionTimestamp"])?;
    let finalizers: Vec<_> = object.items(&["metadata", "finalizers"]).iter().filter_map(Value::as_str).collect();
    let message = match finalizers.as_slice() {
        [] => "it is being deleted".to_owned(),
        held if held.contains(&HOOK_FINALIZER) => return None,
        held => format!("it is being deleted, and waits for {}", held.join(", ")),
    };
    Some(Health::new(Status::Progressing, message, CheckSource::BuiltIn))
}
