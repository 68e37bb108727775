//! ResourceQuotas, summed over the syncs of a cluster.

mod ledger;
mod usage;

use ledger::{Excess, Ledger};
use serde_json::Value;
use usage::Usage;

use super::Ruling;
use super::request::{Operation, Request};
use super::resources::{self, amounts};
use super::review::{Check, Refusal};
use super::timeline::{Entry, Moment, Timeline, View};
use super::workload::{Made, Rollout, Workload};
use crate::kube::apply::RejectedBy;
use crate::object::{Code, FieldPath, Lookup};

pub const QUOTA: &str = "ResourceQuota";
/// A rollout of more steps than this is judged by where it ends.
const MOST_STEPS: usize = 1_000;

/// What one change takes and gives back. It is empty in a namespace that has no quota.
#[derive(Default)]
pub struct Demand(Option<Box<Amounts>>);

#[derive(Default)]
struct Amounts {
    new: Usage,
    old: Usage,
    pods: Option<Pods>,
}

struct Pods {
    rollout: Rollout,
    new: Usage,
    old: Usage,
    /// For each Pod that is added.
    claims: Vec<Usage>,
}

impl Demand {
    pub fn has_pods(&self) -> bool {
        self.0.as_ref().is_some_and(|amounts| amounts.pods.is_some())
    }

    pub fn of_write(timeline: &Timeline, request: &Request, old: &Value) -> Self {
        let has_quota = timeline.versions("", QUOTA, Some(&request.id.namespace)).next().is_some();
        let usage = |object| Usage::of(object, &request.plural);
        Self(has_quota.then(|| Amounts { new: usage(&request.object), old: usage(old), pods: None }.into()))
    }

    pub fn add_pods(&mut self, timeline: &Timeline, workload: &Workload, made: Option<Made>) {
        let Some(amounts) = &mut self.0 else { return };
        let (Made { pod, claims }, rollout) = (made.unwrap_or_default(), workload.rollout);
        let old = if rollout.running > 0 { Usage::of(&workload.old_pod(timeline), "pods") } else { Usage::default() };
        let claims = claims.iter().map(|claim| Usage::of(claim, "persistentvolumeclaims")).collect();
        amounts.pods = Some(Pods { rollout, new: Usage::of(&pod, "pods"), old, claims });
    }
}

/// What a quota allows. The server goes by the status, to which a controller copies the spec.
fn hard(view: View, quota: &Entry) -> resources::Amounts {
    let quota = view.timeline.value(quota);
    amounts(quota, if quota.at(&["status", "hard"]).is_some() { &["status", "hard"] } else { &["spec", "hard"] })
}

/// A quota on processors or memory can count only Pods whose containers all say what they need.
pub fn require_resources(view: View, request: &Request) -> Check {
    let pod = &request.object;
    let has_own = ["requests", "limits"].iter().any(|section| pod.at(&["spec", "resources", section]).is_some());
    if !request.is("", "Pod") || request.operation != Operation::Create || has_own {
        return Ok(());
    }
    for quota in view.list("", QUOTA, Some(&request.id.namespace)) {
        for name in hard(view, quota).keys().filter(|_| usage::Traits::of(pod).are_in_scope(view.value(quota))) {
            let (section @ ("requests" | "limits"), resource @ ("cpu" | "memory")) =
                name.split_once('.').unwrap_or(("requests", name))
            else {
                continue;
            };
            let lacking: Vec<_> = resources::containers(pod)
                .filter(|(.., it)| it.at(&["resources", section, resource]).is_none())
                .collect();
            let Some((list, index, _)) = lacking.first() else { continue };
            let names: Vec<_> = lacking.iter().map(|(.., container)| container.text(&["name"])).collect();
            let refusal =
                Refusal::from(quota, RejectedBy::Quota, format!("must specify {name} for: {}", names.join(", ")));
            return Err(refusal.at(FieldPath::of(&["spec", list]).index(*index).field("resources")));
        }
    }
    Ok(())
}

/// Refuses the writes and the Pods that do not fit beside those before them.
pub fn sum(timeline: &Timeline, rulings: &mut [Ruling]) {
    let mut ledger = Ledger::new(timeline);
    sum_objects(&mut ledger, timeline, rulings);
    sum_pods(&mut ledger, timeline, rulings);
    for (index, change) in timeline.changes.iter().enumerate().filter(|(_, change)| change.id.is("", QUOTA)) {
        let exceeded = ledger.exceeded(&change.id.namespace, &change.id.name);
        let warning =
            |words| Code::WouldBeRefused.warn(format!("it allows less than is in use, so nothing more fits: {words}"));
        rulings[index].notes.warnings.extend(exceeded.map(warning));
    }
}

fn sum_objects(ledger: &mut Ledger, timeline: &Timeline, rulings: &mut [Ruling]) {
    let changes = timeline.changes;
    let demanding: Vec<_> = (0..changes.len()).filter(|index| rulings[*index].demand.0.is_some()).collect();
    let freed = |ledger: &mut Ledger, ruling: &Ruling, index: usize, sign| {
        let Some(amounts) = &ruling.demand.0 else { return };
        ledger.add(&changes[index].id.namespace, &amounts.old.beyond(&amounts.new), sign);
    };
    // Another sync may run first, so what it gives back is free from the start.
    demanding.iter().for_each(|&index| freed(ledger, &rulings[index], index, -1));
    for sync in demanding.chunk_by(|a, b| changes[*a].sync == changes[*b].sync) {
        sync.iter().for_each(|&index| freed(ledger, &rulings[index], index, 1));
        for &index in sync {
            let Some(amounts) = &rulings[index].demand.0 else { continue };
            let (namespace, more) = (&changes[index].id.namespace, amounts.new.beyond(&amounts.old));
            match ledger.take(namespace, &more, 1, [Moment::Before(index), Moment::AfterOthers(index)]) {
                (_, Some(excess)) => {
                    (rulings[index].rejected, rulings[index].pods_rejected) = (Some(excess.refusal("")), None);
                }
                (_, None) => freed(ledger, &rulings[index], index, -1),
            }
        }
    }
}

/// Controllers keep trying, so Pods that do not fit yet get another turn whenever others have made room.
fn sum_pods(ledger: &mut Ledger, timeline: &Timeline, rulings: &mut [Ruling]) {
    let admitted = rulings.iter().enumerate().filter(|(_, ruling)| ruling.rejected.is_none());
    let mut pending: Vec<_> = admitted
        .filter_map(|(index, ruling)| {
            let namespace = &timeline.changes[index].id.namespace;
            Some(Progress::start(index, namespace, ruling.demand.0.as_ref()?.pods.as_ref()?, ledger))
        })
        .collect();
    // A Job's Pod needs room only for a while, so it has its turn both before the others grow and after.
    pending.sort_by_key(|progress| !progress.pods.rollout.is_batch);
    let mut slowed = Vec::new();
    for _ in 0..MOST_STEPS {
        let mut has_freed = false;
        pending.retain_mut(|progress| {
            has_freed |= progress.advance(ledger);
            let is_done = progress.excess.is_none();
            slowed.extend(progress.first_excess.take_if(|_| is_done).map(|excess| (progress.index, excess)));
            !is_done
        });
        if !has_freed {
            break;
        }
    }
    let stuck: Vec<_> = pending.into_iter().filter_map(|it| Some((it.index, it.refusal()?))).collect();
    for (index, excess) in slowed {
        let words = excess.refusal("").rejection.message;
        let message = format!("its rollout has no room to surge, so it continues only as old Pods stop: {words}");
        rulings[index].notes.warnings.push(Code::NoRoomToSurge.warn(message));
    }
    stuck.into_iter().for_each(|(index, refusal)| rulings[index].pods_rejected = Some(refusal));
}

/// How far one workload has got.
struct Progress<'p> {
    index: usize,
    namespace: &'p str,
    pods: &'p Pods,
    /// The old Pods that have yet to go, and the new ones that are there.
    old: i64,
    new: i64,
    claimed: bool,
    /// What holds it up now, and what first slowed a rollout.
    excess: Option<Excess>,
    first_excess: Option<Excess>,
}

impl<'p> Progress<'p> {
    fn start(index: usize, namespace: &'p str, pods: &'p Pods, ledger: &mut Ledger) -> Self {
        let Rollout { running, wanted, wanted_before, replaces, is_batch, .. } = pods.rollout;
        let kept = if is_batch && replaces { 0 } else { running.min(wanted) };
        ledger.add(namespace, &pods.old, kept - running);
        let (old, new) = if replaces { (kept, 0) } else { (0, wanted_before.max(running).min(wanted)) };
        Self { index, namespace, pods, old, new, claimed: false, excess: None, first_excess: None }
    }

    /// Goes as far as the quotas allow, and says whether any Pod ended.
    fn advance(&mut self, ledger: &mut Ledger) -> bool {
        let Pods { rollout, new, old, claims } = self.pods;
        let (moments, old_at_first) = ([Moment::Before(self.index), Moment::End], self.old);
        if !self.claimed {
            let added = rollout.wanted - rollout.wanted_before;
            self.excess = claims.iter().find_map(|claim| ledger.take(self.namespace, claim, added, moments).1);
            self.claimed = self.excess.is_none();
        }
        for step in (0..=MOST_STEPS).filter(|_| self.claimed) {
            let allowed = (rollout.wanted - self.new).min(rollout.wanted + rollout.surge - self.old - self.new);
            let (made, excess) = ledger.take(self.namespace, new, allowed.max(0), moments);
            self.new += made;
            if rollout.is_batch {
                ledger.add(self.namespace, new, -made);
            }
            if self.first_excess.is_none() && self.old > 0 {
                self.first_excess.clone_from(&excess);
            }
            self.excess = excess;
            let spare = if step + 1 == MOST_STEPS {
                self.old
            } else {
                (self.old + self.new - rollout.wanted).saturating_add(rollout.unavailable)
            };
            let ended = spare.clamp(0, self.old);
            ledger.add(self.namespace, old, -ended);
            self.old -= ended;
            if ended == 0 {
                break;
            }
        }
        self.old < old_at_first
    }

    fn refusal(&self) -> Option<Refusal> {
        let Rollout { wanted, is_batch, .. } = self.pods.rollout;
        let state = match self.old {
            _ if !self.claimed => "the claims of its new Pods do not fit: ".to_owned(),
            _ if is_batch || (wanted == 1 && self.old == 0) => String::new(),
            0 => format!("only {} of its {wanted} Pods fit: ", self.new),
            old => format!("its rollout stops at {} of {wanted} new Pods, with {old} old ones left: ", self.new),
        };
        Some(self.excess.as_ref()?.refusal(&state).at(FieldPath::of(&["spec"])))
    }
}
