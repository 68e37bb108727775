//! Which of the fields that a sync leaves alone were set by hand.

use serde_json::Value;

use crate::kube::apply::Unmanaged;
use crate::kube::apply::managers::Actor;
use crate::kube::apply::method::Method;
use crate::kube::fieldset::Entry;
use crate::object::FieldPath;

/// `value` is in live at `path`, where Git has nothing and the default is something else.
pub fn hand_edit(path: FieldPath, value: &Value, is_routine: bool, method: &Method) -> Option<Unmanaged> {
    let could_be_default = !method.has_schema() && !path.starts_with(&["metadata"]);
    let is_routine = is_routine || could_be_default;
    if method.ownership.is_empty() {
        return (!is_routine).then(|| Unmanaged::new(path, value, None));
    }
    let is_by_hand = |entry: &&Entry| match method.actor(entry) {
        Actor::Editor => true,
        Actor::Kubectl | Actor::Unknown => !is_routine && !method.is_sync(entry),
        Actor::DeployTool | Actor::Controller => false,
    };
    let author = method.ownership.owners(&path).into_iter().filter(is_by_hand).max_by_key(|entry| entry.time)?;
    Some(Unmanaged::new(path, value, Some(author)))
}
