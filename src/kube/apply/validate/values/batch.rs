//! Jobs and CronJobs.

use super::Table;
use super::pods::containers;
use super::workloads::selector_matches_template;
use crate::kube::apply::validate::cron;
use crate::kube::apply::validate::format::{Format, made_of};
use crate::kube::apply::validate::node::{Check, Node};
use crate::kube::apply::validate::rule::Rule::*;

/// It becomes a label of the Job's pods.
const JOB_NAME: Format = Format::new("at most 63 characters", |name| name.len() <= 63);

/// The names of its Jobs are 11 characters longer.
const CRON_JOB_NAME: Format = Format::new("at most 52 characters", |name| name.len() <= 52);

/// Which zones exist depends on the server's database, so only the form is checked.
const TIME_ZONE: Format = Format::new("a zone such as \"Europe/Paris\"", |zone| {
    let is_part = |part: &str| (1..=14).contains(&part.len()) && made_of(part, "._+-");
    zone.starts_with(|c: char| c.is_ascii_uppercase()) && zone.split('/').all(is_part) && zone != "Local"
});

const FOR_INDEXED_JOBS: &[&str] = &["backoffLimitPerIndex", "maxFailedIndexes", "successPolicy"];

pub const RULES: Table = &[
    (
        "batch/v1/Job",
        &[
            Without("spec.manualSelector", &[Text("metadata.name", JOB_NAME)]),
            When("spec.completionMode", &["Indexed"], &[Text("metadata.name", Format::DNS_LABEL)]),
            In("spec", &[Without("manualSelector", &[Custom(leaves_selector_to_server)])]),
            In("spec", &[With("manualSelector", &[Required(&["selector"]), Custom(selector_matches_template)])]),
        ],
    ),
    (
        "batch/v1/JobSpec",
        &[
            AtLeast("parallelism", 0),
            AtLeast("completions", 0),
            AtLeast("activeDeadlineSeconds", 0),
            AtLeast("backoffLimit", 0),
            AtLeast("backoffLimitPerIndex", 0),
            AtLeast("maxFailedIndexes", 0),
            AtLeast("ttlSecondsAfterFinished", 0),
            Filled("managedBy"),
            Text("managedBy", Format::PREFIXED_PATH),
            OneOf("template.spec.restartPolicy", &["OnFailure", "Never"]),
            When("completionMode", &["Indexed"], &[Required(&["completions"]), Between("parallelism", 0, 100_000)]),
            Unless("completionMode", &["Indexed"], &[Forbidden(FOR_INDEXED_JOBS)]),
            With(
                "maxFailedIndexes",
                &[Required(&["backoffLimitPerIndex"]), Ordered("maxFailedIndexes", "completions")],
            ),
            With(
                "podFailurePolicy",
                &[OneOf("template.spec.restartPolicy", &["Never"]), OneOf("podReplacementPolicy", &["Failed"])],
            ),
            Custom(failure_rules_fit_job),
        ],
    ),
    ("batch/v1/PodFailurePolicy", &[MaxItems("rules", 20)]),
    ("batch/v1/PodFailurePolicyRule", &[ExactlyOne(&["onExitCodes", "onPodConditions"])]),
    ("batch/v1/PodFailurePolicyOnExitCodesRequirement", &[Required(&["values"]), Custom(exit_codes_ascend)]),
    (
        "batch/v1/PodFailurePolicyOnPodConditionsPattern",
        &[Needs("type", Format::QUALIFIED_NAME), OneOf("status", &["True", "False", "Unknown"])],
    ),
    ("batch/v1/SuccessPolicy", &[Required(&["rules"]), MaxItems("rules", 20)]),
    (
        "batch/v1/SuccessPolicyRule",
        &[
            AtLeastOne(&["succeededIndexes", "succeededCount"]),
            AtLeast("succeededCount", 0),
            Text("succeededIndexes", INDEXES),
        ],
    ),
    ("batch/v1/CronJob", &[Text("metadata.name", CRON_JOB_NAME)]),
    (
        "batch/v1/CronJobSpec",
        &[
            Required(&["schedule"]),
            Custom(schedule_is_valid),
            Filled("timeZone"),
            Text("timeZone", TIME_ZONE),
            AtLeast("startingDeadlineSeconds", 0),
            AtLeast("successfulJobsHistoryLimit", 0),
            AtLeast("failedJobsHistoryLimit", 0),
            Forbidden(&["jobTemplate.spec.selector", "jobTemplate.spec.manualSelector"]),
        ],
    ),
];

const INDEXES: Format =
    Format::new("indexes such as \"1,3-5\"", |list| list.split([',', '-']).all(|index| index.parse::<u32>().is_ok()));

/// A manifest exported from a cluster has the selector of the Job that it was. The live Job has its own in the same
/// place, so this passes for an update.
fn leaves_selector_to_server(job: Node) -> Check {
    let mut keys = job.get("selector.matchLabels").entries().map(|(key, _)| key);
    job.get("selector").ensure(keys.all(|key| key.ends_with("job-name")), "must not be set")
}

fn schedule_is_valid(spec: Node) -> Check {
    let schedule = spec.get("schedule");
    cron::problem(schedule.text())
        .map_or(Ok(()), |problem| Err(schedule.violation(format!("is {}, which {problem}", schedule.quoted()))))
}

fn failure_rules_fit_job(job: Node) -> Check {
    job.get("podFailurePolicy.rules").items().take(20).try_for_each(|rule| {
        let (action, name) = (rule.get("action"), rule.get("onExitCodes.containerName"));
        let is_possible = !action.is("FailIndex") || job.get("backoffLimitPerIndex").is_set();
        action.ensure(is_possible, "is \"FailIndex\", which needs backoffLimitPerIndex")?;
        let exists = containers(job.get("template.spec")).any(|container| container.get("name").value == name.value);
        name.must_be(exists || !name.is_present(), "the name of a container")
    })
}

fn exit_codes_ascend(requirement: Node) -> Check {
    let codes = requirement.get("values");
    codes.ensure(codes.items().map(Node::int).is_sorted_by(|a, b| a < b), "must ascend, with no code twice")?;
    let has_success = requirement.get("operator").is("In") && codes.items().any(|code| code.int() == Some(0));
    codes.ensure(!has_success, "must not contain 0 when operator is \"In\"")
}
