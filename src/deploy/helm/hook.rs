//! Helm's hooks, as an upgrade runs them.

use crate::object::Object;
use crate::report::{DeletePolicy, Hook, Phase};

const EVENTS: [&str; 10] = [
    "pre-install",
    "post-install",
    "pre-upgrade",
    "post-upgrade",
    "pre-rollback",
    "post-rollback",
    "pre-delete",
    "post-delete",
    "test",
    "test-success",
];

/// One that only another command runs, such as `pre-install` or `test`, has no phase.
pub fn hook_of(object: &impl Object) -> Option<Hook> {
    let events = object.annotation("helm.sh/hook")?;
    let has = |list: &str, name: &str| list.split(',').any(|item| item.trim().eq_ignore_ascii_case(name));
    // Helm drops a manifest that names any event which it does not know.
    let is_known = events.split(',').all(|event| EVENTS.iter().any(|known| has(event, known)));
    let events = if is_known { events } else { "" };
    let phases = [("pre-upgrade", Phase::PreSync), ("post-upgrade", Phase::PostSync)];
    let policies = [
        ("before-hook-creation", DeletePolicy::BeforeHookCreation),
        ("hook-succeeded", DeletePolicy::HookSucceeded),
        ("hook-failed", DeletePolicy::HookFailed),
    ];
    let stated = object.annotation("helm.sh/hook-delete-policy").unwrap_or(policies[0].0);
    // Deleting a CRD would delete all its objects, so Helm never does.
    let stated = if object.kind() == "CustomResourceDefinition" { "" } else { stated };
    Some(Hook {
        phases: phases.into_iter().filter(|(name, _)| has(events, name)).map(|(_, phase)| phase).collect(),
        delete_policies: policies.into_iter().filter(|(name, _)| has(stated, name)).map(|(_, it)| it).collect(),
    })
}

pub fn weight(hook: &impl Object) -> i64 {
    hook.annotation("helm.sh/hook-weight").and_then(|weight| weight.parse().ok()).unwrap_or(0)
}
