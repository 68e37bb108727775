//! A server-side apply that does not force, and would change what another manager owns.

use super::{Draft, Write};
use crate::deploy::OnConflict;
use crate::kube::apply::{Reason, Rejection, Request, conflicts};
use crate::object::{Action, Code, SyncStatus, words};

pub fn check_conflicts(write: &Write, request: &Request, draft: &mut Draft) {
    let differs = !draft.differences.changes.is_empty() || !draft.differences.ignored.is_empty();
    if write.policy.on_conflict == OnConflict::Force || write.policy.replace || !differs {
        return;
    }
    let found = conflicts(request);
    let Some(first) = found.first() else { return };
    let named: Vec<_> = found.iter().map(|conflict| format!("{} with {}", conflict.path, conflict.owner)).collect();
    if write.policy.on_conflict == OnConflict::Warn {
        draft.warnings.push(Code::ApplyConflict.warn(format!(
            "a server-side apply is refused unless it has --force-conflicts: it conflicts on {}",
            words::some_of(&named)
        )));
    } else if draft.verdict.rejected.is_none() {
        let more = if named.len() > 1 { format!(", as do {}", words::some_of(&named[1..])) } else { String::new() };
        let complaint =
            format!("conflicts with its owner, {}{more}; only --force-conflicts takes it over", first.owner);
        draft.verdict.rejected = Some(Rejection::new(Reason::Invalid, first.path.clone(), &complaint));
        (draft.verdict.sync, draft.verdict.action) = (Some(SyncStatus::OutOfSync), Action::Update);
    }
}
