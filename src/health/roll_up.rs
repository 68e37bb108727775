//! An Application's health, from that of its own resources.

use super::Status;

/// What one resource means to its Application. Hooks and skipped resources are no members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    /// In Git, and not in the cluster.
    Absent {
        has_named_check: bool,
    },
    /// Live, and without a say: it has no health, opts out, or is the Application itself.
    Silent,
    Judged(Status),
    ChildApplication(Status),
}

/// With `counts_missing`, one absent resource that has a named check makes the whole Missing.
pub fn roll_up(members: &[Member], counts_missing: bool) -> Status {
    let say = |member: &Member| match *member {
        Member::Absent { has_named_check } => (has_named_check && counts_missing).then_some(Status::Missing),
        Member::Silent | Member::ChildApplication(Status::Missing | Status::Unknown) => None,
        Member::Judged(status) | Member::ChildApplication(status) => Some(status),
    };
    let nothing_is_live = !members.is_empty() && members.iter().all(|member| matches!(member, Member::Absent { .. }));
    if nothing_is_live { Status::Missing } else { members.iter().filter_map(say).max().unwrap_or(Status::Healthy) }
}
