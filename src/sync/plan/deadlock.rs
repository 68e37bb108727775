//! Orders that cannot work: a wave that waits for something which only a later wave brings.

use rustc_hash::{FxHashMap, FxHashSet};

use super::needs::{needs, starts_pods};
use super::order::Placed;
use super::task::{Task, Work};
use crate::cluster::Dump;
use crate::object::{Action, Code, Lookup, Object, ResourceId, Result, Warning};
use crate::report::{DeletePolicy, Phase};
use crate::source::Document;

const STORAGE_GROUP: &str = "storage.k8s.io";

#[derive(Default)]
pub struct Deadlocks {
    /// Why the step at each of these places never gets ready.
    pub stuck: FxHashMap<usize, String>,
    pub warnings: Vec<Warning>,
}

pub fn find(placed: &[Placed<'_>], dump: Option<&Dump>) -> Result<Deadlocks> {
    let mut found = Deadlocks::default();
    let is_one_wave = placed.first().map(|first| first.slot) == placed.last().map(|last| last.slot);
    if is_one_wave && !placed.iter().any(|each| each.task.is_prune() || each.task.is_hook()) {
        return Ok(found);
    }
    // Reversed, so that a hook of several phases is found at its first.
    let places: FxHashMap<_, _> = placed.iter().enumerate().rev().map(|(index, each)| (&each.task.id, index)).collect();
    let mut seen = FxHashSet::default();
    for (user_index, user) in placed.iter().enumerate() {
        for need in needs_of(user.task)? {
            let Some(&index) = places.get(&need) else { continue };
            let (needed, is_first_use) = (&placed[index], seen.insert(index));
            let (user_title, needed_title) = (&user.task.title, &needed.task.title);
            if needed.task.is_deleted_on(DeletePolicy::HookSucceeded) && !user.task.is_hook() {
                let message = format!("{user_title} needs {needed_title}, a hook that is deleted on HookSucceeded");
                found.warnings.push(warning(Code::PrunedWhileNeeded, message, user.task));
            }
            if needed.task.action() == Action::Prune {
                let message = format!("{user_title} needs {needed_title}, which this sync prunes");
                found.warnings.push(warning(Code::PrunedWhileNeeded, message, user.task));
            } else if needed.slot > user.slot && is_absent(needed.task) {
                let (early, late) = (user.slot, needed.slot);
                let message = format!("{user_title} in {early} needs {needed_title}, which only {late} creates");
                found.add(user_index, user.task, message);
            } else if is_first_use && holds_up(needed, user) && binds_late(needed.task, placed, &places, dump)? {
                let (early, late) = (needed.slot, user.slot);
                let message = format!(
                    "{needed_title} in {early} binds only to a Pod (WaitForFirstConsumer), \
                     and {user_title} does not start one until {late}"
                );
                found.add(index, needed.task, message);
            }
        }
    }
    Ok(found)
}

impl Deadlocks {
    fn add(&mut self, index: usize, task: &Task<'_>, message: String) {
        let fix = format!("{message}; put both in one phase and wave, or the one that is needed first");
        self.warnings.push(warning(Code::UnworkableOrder, fix, task));
        self.stuck.entry(index).or_insert(message);
    }
}

fn warning(code: Code, message: String, task: &Task<'_>) -> Warning {
    Warning { source: task.document.map(|document| document.origin().clone()), ..code.warn(message) }
}

fn needs_of(task: &Task<'_>) -> Result<Vec<ResourceId>> {
    let workload = task.document.filter(|_| starts_pods(&task.id) && !task.is_prune()).map(Document::parse);
    Ok(workload.transpose()?.iter().flat_map(|workload| needs(workload, &task.id.namespace)).collect())
}

fn is_absent(task: &Task<'_>) -> bool {
    !task.is_live && !matches!(task.work, Work::Unknown(_))
}

fn holds_up(needed: &Placed<'_>, user: &Placed<'_>) -> bool {
    needed.slot < user.slot && user.slot.phase != Phase::SyncFail && matches!(needed.task.work, Work::Create)
}

/// Whether `task` is a claim that stays Pending until a Pod uses it, by a StorageClass that the files hold.
fn binds_late(
    task: &Task<'_>,
    placed: &[Placed<'_>],
    places: &FxHashMap<&ResourceId, usize>,
    dump: Option<&Dump>,
) -> Result<bool> {
    let Some(claim) = task.document.filter(|_| task.id.is("", "PersistentVolumeClaim")) else { return Ok(false) };
    let claim = claim.parse()?;
    let class = match claim.at(&["spec", "storageClassName"]).and_then(|name| name.as_str()) {
        Some(name) => {
            let id = ResourceId::new(STORAGE_GROUP, "StorageClass", "", name);
            places.get(&id).and_then(|&index| placed[index].task.document).or_else(|| dump?.get(&id))
        }
        None => (dump.into_iter().flat_map(|dump| dump.of_kind(STORAGE_GROUP, "StorageClass")))
            .find(|class| class.annotation("storageclass.kubernetes.io/is-default-class") == Some("true")),
    };
    let class = class.filter(|_| claim.text(&["spec", "volumeName"]).is_empty()).map(Document::parse).transpose()?;
    Ok(class.is_some_and(|class| class.text(&["volumeBindingMode"]) == "WaitForFirstConsumer"))
}
