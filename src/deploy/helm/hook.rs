//! Helm's hooks, as an upgrade runs them.

use crate::object::Object;
use crate::report::{DeletePolicy, Hook, Phase};

/// One that only another command runs, such as `pre-install` or `test`, has no phase.
pub fn hook_of(object: &impl Object) -> Option<Hook> {
    let events = object.annotation("helm.sh/hook")?;
    let has = |list: &str, name: &str| list.split(',').any(|item| item.trim().eq_ignore_ascii_case(name));
    let phases = [("pre-upgrade", Phase::PreSync), ("post-upgrade", Phase::PostSync)];
    let policies = [
        ("before-hook-creation", DeletePolicy::BeforeHookCreation),
        ("hook-succeeded", DeletePolicy::HookSucceeded),
        ("hook-failed", DeletePolicy::HookFailed),
    ];
    let stated = object.annotation("helm.sh/hook-delete-policy").unwrap_or(policies[0].0);
    Some(Hook {
        phases: phases.into_iter().filter(|(name, _)| has(events, name)).map(|(_, phase)| phase).collect(),
        delete_policies: policies.into_iter().filter(|(name, _)| has(stated, name)).map(|(_, it)| it).collect(),
    })
}

pub fn weight(hook: &impl Object) -> i64 {
    hook.annotation("helm.sh/hook-weight").and_then(|weight| weight.parse().ok()).unwrap_or(0)
}
