//! One thing that a report has to say. The gate and every format read these, and work out none of their own.

use super::stage::{StageHealth, StageReport};
use super::{ApplicationReport, Condition, Contents, resource_findings};
use crate::object::{Code, FieldPath, Origin, SyncStatus, Warning, words};

#[derive(Clone, Debug)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub subject: Subject,
    /// The field that it is about.
    pub path: Option<FieldPath>,
    /// Empty where the code says it all.
    pub message: String,
    /// The conditions of `--fail-on` under which it fails the gate.
    pub meets: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Notice,
    Warning,
    Error,
}

/// What a finding is about, by its place in the report's list of such things. In the order in which the gate names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Subject {
    Application(usize),
    Resource(usize),
    Edit(usize),
    HandMade(usize),
    Stage(usize),
    Sync(usize),
    Problem(usize),
    /// Manifests that belong to no Application.
    Rendering,
    Warning(usize),
}

impl Subject {
    pub fn name(self, report: &Contents) -> String {
        match self {
            Self::Application(index) => {
                format!("{} {}", report.applications[index].noun(), report.applications[index].name)
            }
            Self::Resource(index) => report.resources[index].to_string(),
            Self::Edit(index) => report.edits[index].to_string(),
            Self::HandMade(index) => report.hand_made[index].id.to_string(),
            Self::Stage(index) => report.stages.as_deref().unwrap_or_default()[index].title(),
            Self::Sync(index) => match &report.syncs.as_deref().unwrap_or_default()[index].application {
                Some(name) => format!("Sync of {name}"),
                None => "Sync".to_owned(),
            },
            Self::Problem(index) => {
                let chain = &report.problems.as_deref().unwrap_or_default()[index].chain;
                chain.iter().find(|link| link.id.kind != "Stage").unwrap_or(&chain[0]).id.to_string()
            }
            Self::Rendering => "Rendering".to_owned(),
            Self::Warning(index) => report.warnings[index].code.to_string(),
        }
    }

    pub fn source(self, report: &Contents) -> Option<&Origin> {
        match self {
            Self::Application(index) => report.applications[index].source.as_ref(),
            Self::Resource(index) => report.resources[index].source.as_ref(),
            Self::Edit(index) => Some(&report.edits[index].source),
            Self::Stage(index) => Some(&report.stages.as_ref()?[index].source),
            Self::HandMade(_) | Self::Sync(_) | Self::Rendering => None,
            Self::Problem(index) => report.problems.as_ref()?[index].source.as_ref(),
            Self::Warning(index) => report.warnings[index].source.as_ref(),
        }
    }

    /// Whether it is more than one resource, and no warning.
    pub fn is_group(self) -> bool {
        !matches!(self, Self::Resource(_) | Self::Edit(_) | Self::HandMade(_) | Self::Warning(_))
    }
}

impl Finding {
    pub(super) fn new(code: Code, severity: Severity, subject: Subject) -> Self {
        Self { code, severity, subject, path: None, message: String::new(), meets: Vec::new() }
    }

    pub(super) fn saying(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }

    pub(super) fn at(self, path: &FieldPath) -> Self {
        Self { path: Some(path.clone()), ..self }
    }

    pub(super) fn meeting(mut self, conditions: impl IntoIterator<Item = Condition>) -> Self {
        self.meets.extend(conditions);
        self
    }

    pub(super) fn all_in(report: &Contents) -> Vec<Self> {
        let resources = report.resources.iter().enumerate();
        let resources =
            resources.flat_map(|(index, resource)| resource_findings::of(resource, Subject::Resource(index)));
        let applications = report.applications.iter().enumerate().filter_map(of_application);
        let rendering = report.message.iter().map(|message| {
            Self::new(Code::RenderFailed, Severity::Error, Subject::Rendering)
                .saying(message)
                .meeting(Condition::NOT_JUDGED)
        });
        let is_unchecked = report.is_dump_alone && report.sync == Some(SyncStatus::Unknown) && report.health.is_none();
        let rendering = rendering.chain(is_unchecked.then(|| {
            Self::new(Code::Unknown, Severity::Error, Subject::Rendering)
                .saying("the dump does not show whether its objects have drifted")
                .meeting(Condition::NOT_JUDGED)
        }));
        let syncs = report.failing_syncs().map(|(index, sync)| {
            Self::new(Code::SyncFails, Severity::Error, Subject::Sync(index)).saying(format!(
                "{}: {}",
                sync.verdict(),
                words::some_of(&sync.reasons)
            ))
        });
        let stages = report.stages.iter().flatten().enumerate().filter_map(of_stage);
        let stages = stages.chain(report.stages.iter().flatten().enumerate().filter_map(of_verification));
        let stages = stages.chain(report.problems.iter().flatten().enumerate().filter_map(|(at, it)| it.finding(at)));
        let warnings = report.warnings.iter().enumerate().map(|(index, warning)| {
            Self::new(warning.code, Severity::Warning, Subject::Warning(index))
                .saying(&warning.message)
                .meeting([Condition::Warning])
                .meeting(MAY_HIDE_A_CHANGE.contains(&warning.code).then_some(Condition::Change))
                .meeting(new_obstacle(warning, report))
        });
        let hand_made = report.hand_made.iter().enumerate().map(|(index, made)| made.finding(index));
        let edits = report.edits.iter().enumerate().map(|(index, edit)| edit.finding(index));
        let resources = resources.chain(edits).chain(hand_made);
        resources.chain(applications).chain(rendering).chain(syncs).chain(stages).chain(warnings).collect()
    }
}

/// Warnings that say that a part of the change was not judged.
const MAY_HIDE_A_CHANGE: [Code; 2] = [Code::BaseNotRendered, Code::ChangedFileNotRead];

/// The condition that a warning meets if it says that a unit is not applied at all, and the base did not say so too.
fn new_obstacle(warning: &Warning, report: &Contents) -> Option<Condition> {
    let condition = match warning.code {
        Code::DependencyCycle | Code::DependencyNotReady => Condition::Rejected,
        // It may come from another repository.
        Code::DependencyMissing => Condition::Unknown,
        _ => return None,
    };
    report.base_warnings.iter().all(|older| older.message != warning.message).then_some(condition)
}

fn of_application((index, application): (usize, &ApplicationReport)) -> Option<Finding> {
    let message = application.message.as_ref()?;
    let (code, severity, conditions): (_, _, &[_]) = match (application.sync?, application.touched) {
        // No file that it is known to read has changed, but only a render would show all that it reads.
        (SyncStatus::Unknown, Some(false)) if !application.is_rendered => {
            (Code::NotRendered, Severity::Notice, &[Condition::Change])
        }
        (SyncStatus::Synced, _) | (_, Some(false)) => return None,
        (SyncStatus::Unknown, _) => (Code::ApplicationUnknown, Severity::Error, &Condition::NOT_JUDGED),
        (SyncStatus::OutOfSync, _) => (Code::ApplicationOutOfSync, Severity::Error, &[Condition::Change]),
    };
    Some(Finding::new(code, severity, Subject::Application(index)).saying(message).meeting(conditions.iter().copied()))
}

fn of_stage((index, stage): (usize, &StageReport)) -> Option<Finding> {
    let condition = match stage.health? {
        StageHealth::Healthy => return None,
        StageHealth::Progressing => None,
        StageHealth::Unknown => Some(Condition::Unknown),
        StageHealth::Unhealthy => Some(Condition::Degraded),
    };
    let finding = Finding::new(Code::StageUnhealthy, Severity::Error, Subject::Stage(index));
    Some(finding.saying(stage.issues.join("\n")).meeting(condition))
}

fn of_verification((index, stage): (usize, &StageReport)) -> Option<Finding> {
    let finding = Finding::new(Code::VerificationFailed, Severity::Warning, Subject::Stage(index));
    Some(
        finding
            .saying(format!("its verification failed: {}", stage.failed_verification.as_ref()?))
            .meeting([Condition::Verification]),
    )
}
