//! Webhooks and mutating policies. They cannot run offline, so those that match a request are named.

use serde_json::Value;

use super::matching::{Match, Matcher};
use super::scope::{Arguments, Inputs};
use super::{Binding, GROUP, programs};
use crate::cluster::admission::request::Request;
use crate::cluster::admission::review::Review;
use crate::lang::cel::{Budget, Program};
use crate::object::{Code, Lookup};

pub const WEBHOOKS: [&str; 2] = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];
const MUTATING_POLICY: &str = "MutatingAdmissionPolicy";

struct Hook {
    name: String,
    matcher: Matcher,
    conditions: Vec<Program>,
}

impl Hook {
    fn new(holder: &Value, matching: &Value) -> Self {
        let conditions = programs(holder, "matchConditions", "expression");
        Self { name: holder.text(&["name"]).to_owned(), matcher: Matcher::of(matching), conditions }
    }

    fn of_configuration(configuration: &Value) -> Vec<Self> {
        configuration.items(&["webhooks"]).iter().map(|hook| Self::new(hook, hook)).collect()
    }

    fn of_policy(policy: &Value) -> Self {
        Self::new(&policy["spec"], &policy["spec"]["matchConstraints"])
    }

    fn may_match(&self, review: &Review, inputs: &Inputs) -> bool {
        let budget = Budget::new(review.context.limits);
        self.matcher.has_rules()
            && self.matcher.matches(inputs) != Match::No
            && !matches!(Arguments::new(inputs, None, &[], &budget).conditions(&self.conditions), Ok(false))
    }
}

pub fn name_webhooks(review: &mut Review, request: &Request) {
    // No webhook is asked about the objects that configure admission.
    if request.id.group == GROUP {
        return;
    }
    let (view, inputs) = (review.view, Inputs::new(review.view, request));
    let mut matched = Vec::new();
    for (kind, mutates) in WEBHOOKS.into_iter().zip([true, false]) {
        for configuration in view.list(GROUP, kind, None) {
            let hooks = view.timeline.compiled(configuration, Hook::of_configuration).iter();
            let hooks = hooks.filter(|hook| hook.may_match(review, &inputs));
            matched.extend(hooks.map(|hook| (format!("the webhook {} of {configuration}", hook.name), mutates)));
        }
    }
    for binding in view.list(GROUP, "MutatingAdmissionPolicyBinding", None) {
        let bound = view.timeline.compiled(binding, Binding::of);
        let policy = view.get(GROUP, MUTATING_POLICY, "", &bound.policy).filter(|policy| {
            bound.matcher.matches(&inputs) != Match::No
                && view.timeline.compiled(policy, Hook::of_policy).may_match(review, &inputs)
        });
        matched.extend(policy.map(|policy| (policy.to_string(), true)));
    }
    for (name, mutates) in matched {
        let may = if mutates { "change or refuse" } else { "refuse" };
        review.notes.warnings.push(Code::WebhookNotRun.warn(format!("{name} cannot run offline, and may {may} it")));
        review.mutators.extend(mutates.then(|| name.clone()));
        review.notes.unchecked.push(name);
    }
}
