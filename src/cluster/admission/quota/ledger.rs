//! How much of each quota is in use.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::usage::{Traits, Usage, counts};
use super::{QUOTA, hard};
use crate::cluster::admission::resources::{self, Amounts, amounts, shown};
use crate::cluster::admission::review::Refusal;
use crate::cluster::admission::timeline::{Entry, Moment, Timeline};
use crate::cluster::admission::workload::{Workload, template_keys};
use crate::kube::apply::RejectedBy;

pub struct Ledger<'t, 'a> {
    timeline: &'t Timeline<'a>,
    /// By namespace, and then by the quota's name.
    accounts: FxHashMap<String, BTreeMap<&'a str, Account<'t>>>,
}

struct Account<'t> {
    /// Any version of the quota, as its scopes cannot change.
    quota: &'t Value,
    /// It falls below zero where the status is behind, and then counts as zero.
    used: Amounts,
}

/// The quota that something does not fit into.
#[derive(Clone)]
pub struct Excess {
    words: String,
    change: Option<usize>,
}

impl Excess {
    pub fn refusal(&self, lead: &str) -> Refusal {
        Refusal::new(RejectedBy::Quota, format!("{lead}{}", self.words)).caused_by(self.change)
    }
}

impl<'t, 'a> Ledger<'t, 'a> {
    pub fn new(timeline: &'t Timeline<'a>) -> Self {
        Self { timeline, accounts: FxHashMap::default() }
    }

    /// Counts `times` more of `usage`, or fewer, whatever the quotas allow.
    pub fn add(&mut self, namespace: &str, usage: &Usage, times: i64) {
        if times != 0 && !usage.amounts.is_empty() {
            self.accounts(namespace).values_mut().for_each(|account| account.add(usage, times));
        }
    }

    /// Counts as many of `wanted` as fit at the more generous of two moments. Says how many, and what stops the next.
    pub fn take(&mut self, namespace: &str, usage: &Usage, wanted: i64, moments: [Moment; 2]) -> (i64, Option<Excess>) {
        let [first, second] = moments.map(|moment| self.room(namespace, usage, wanted, moment));
        let (taken, excess) = if first.0 > second.0 { first } else { second };
        self.add(namespace, usage, taken);
        (taken, excess)
    }

    /// What is in use beyond the last version of a quota, if anything is.
    pub fn exceeded(&mut self, namespace: &str, name: &str) -> Option<String> {
        let view = self.timeline.at(Moment::End);
        let allowed = hard(view, view.get("", QUOTA, namespace, name)?);
        let used = &self.accounts(namespace).get(name)?.used;
        allowed.iter().find_map(|(resource, most)| {
            let used = used.get(resource).filter(|used| *used > most)?;
            Some(format!("used: {resource}={}, limited: {resource}={}", shown(resource, *used), shown(resource, *most)))
        })
    }

    fn room(&mut self, namespace: &str, usage: &Usage, wanted: i64, moment: Moment) -> (i64, Option<Excess>) {
        let (view, mut room) = (self.timeline.at(moment), (wanted, None));
        let accounts = self.accounts(namespace);
        for quota in view.list("", QUOTA, Some(namespace)).filter(|quota| usage.traits.are_in_scope(view.value(quota)))
        {
            for (name, most) in hard(view, quota) {
                let Some(&each) = usage.amounts.get(&name).filter(|each| **each > 0) else { continue };
                let used = accounts[quota.name].used.get(&name).map_or(0, |used| *used.max(&0));
                let fitting = most.saturating_sub(used).max(0) / each;
                if fitting < room.0.into() {
                    let [each, used, most] = [each, used + fitting * each, most].map(|amount| shown(&name, amount));
                    let words = format!(
                        "{quota} refuses it: exceeded quota, requested: {name}={each}, used: {name}={used}, limited: {name}={most}"
                    );
                    room = (fitting as i64, Some(Excess { words, change: quota.change }));
                }
            }
        }
        room
    }

    fn accounts(&mut self, namespace: &str) -> &mut BTreeMap<&'a str, Account<'t>> {
        let timeline = self.timeline;
        self.accounts.entry(namespace.to_owned()).or_insert_with(|| open(timeline, namespace))
    }
}

impl Account<'_> {
    fn add(&mut self, usage: &Usage, times: i64) {
        if usage.traits.are_in_scope(self.quota) {
            let all = usage.amounts.iter().map(|(name, each)| (name.clone(), each.saturating_mul(times.into())));
            resources::add(&mut self.used, &all.collect());
        }
    }
}

/// A quota's status says what is in use. For a resource that it lacks, the dump shows the least that is.
fn open<'t, 'a>(timeline: &'t Timeline<'a>, namespace: &str) -> BTreeMap<&'a str, Account<'t>> {
    let (live, quotas) = (timeline.at(Moment::Live), || timeline.versions("", QUOTA, Some(namespace)));
    let reported = |name| {
        live.get("", QUOTA, namespace, name).map(|it| amounts(live.value(it), &["status", "used"])).unwrap_or_default()
    };
    let is_reported =
        |quota: &Entry<'a>| hard(live, quota).keys().all(|resource| reported(quota.name).contains_key(resource));
    let seen = if quotas().all(is_reported) { Vec::new() } else { in_dump(timeline, namespace) };
    let account = |quota: &'t Entry<'a>| {
        let mut account = Account { quota: timeline.value(quota), used: Amounts::new() };
        seen.iter().for_each(|(usage, times)| account.add(usage, *times));
        account.used.extend(reported(quota.name));
        (quota.name, account)
    };
    quotas().map(account).collect()
}

/// Where the dump has no Pods, its workloads say how many run.
fn in_dump(timeline: &Timeline, namespace: &str) -> Vec<(Usage, i64)> {
    let (live, mut seen) = (timeline.at(Moment::Live), Vec::new());
    let has_pods = live.list("", "Pod", Some(namespace)).any(Entry::is_owned);
    for (group, kind) in timeline.kinds() {
        for entry in live.list(group, kind, Some(namespace)) {
            let plural = timeline.plural(group, kind);
            seen.push(match (group, kind) {
                ("", "Pod" | "Service" | "PersistentVolumeClaim") => (Usage::of(&timeline.parse(entry), &plural), 1),
                _ => (Usage { amounts: counts(group, &plural), traits: Traits::None }, 1),
            });
            if !has_pods && template_keys(group, kind).is_some() && !(kind == "ReplicaSet" && entry.is_owned()) {
                let object = timeline.parse(entry);
                let workload = Workload::of(&object, &object, false);
                seen.extend(workload.map(|it| (Usage::of(&it.old_pod(timeline), "pods"), it.rollout.running)));
            }
        }
    }
    seen
}
