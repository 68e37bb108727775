//! ValidatingAdmissionPolicies, and the webhooks that are matched in the same way.

mod matching;
mod params;
mod scope;
mod webhooks;

use std::fmt;
use std::sync::OnceLock;

use matching::{Match, Matcher};
use scope::{Arguments, Inputs};
use serde_json::Value;
pub use webhooks::{WEBHOOKS, name_webhooks};

use super::request::Request;
use super::review::{Check, Refusal, Review};
use super::timeline::{Entry, Found, View};
use crate::kube::apply::RejectedBy;
use crate::lang::cel::{Budget, Program, Stop, Val};
use crate::object::{Code, Lookup};

pub const GROUP: &str = "admissionregistration.k8s.io";
pub const POLICY: &str = "ValidatingAdmissionPolicy";
pub const BINDING: &str = "ValidatingAdmissionPolicyBinding";

struct Policy {
    matcher: Matcher,
    fails_closed: bool,
    /// Compiled when a request first matches.
    expressions: OnceLock<Expressions>,
}

struct Expressions {
    conditions: Vec<Program>,
    variables: Vec<(String, Program)>,
    validations: Vec<Validation>,
    audit_values: Vec<Program>,
}

struct Validation {
    program: Program,
    message: String,
    message_expression: Option<Program>,
    is_invalid: bool,
}

struct Binding {
    policy: String,
    matcher: Matcher,
    denies: bool,
    warns: bool,
}

impl Policy {
    fn of(policy: &Value) -> Self {
        let (spec, expressions) = (&policy["spec"], OnceLock::new());
        Self {
            matcher: Matcher::of(&spec["matchConstraints"]),
            fails_closed: spec["failurePolicy"] != "Ignore",
            expressions,
        }
    }
}

impl Expressions {
    fn of(spec: &Value) -> Self {
        let variable = |it: &Value| (it.text(&["name"]).to_owned(), Program::compile(it.text(&["expression"])));
        let validation = |it: &Value| Validation {
            program: Program::compile(it.text(&["expression"])),
            message: it.text(&["message"]).trim().to_owned(),
            message_expression: it["messageExpression"].as_str().map(Program::compile),
            is_invalid: matches!(it.text(&["reason"]), "" | "Invalid"),
        };
        Self {
            conditions: programs(spec, "matchConditions", "expression"),
            variables: spec.items(&["variables"]).iter().map(variable).collect(),
            validations: spec.items(&["validations"]).iter().map(validation).collect(),
            audit_values: programs(spec, "auditAnnotations", "valueExpression"),
        }
    }
}

fn programs(owner: &Value, list: &str, field: &str) -> Vec<Program> {
    owner.items(&[list]).iter().map(|item| Program::compile(item.text(&[field]))).collect()
}

impl Binding {
    fn of(binding: &Value) -> Self {
        let spec = &binding["spec"];
        let does = |action: &str| spec.items(&["validationActions"]).iter().any(|listed| listed == action);
        let (policy, matcher) = (spec.text(&["policyName"]).to_owned(), Matcher::of(&spec["matchResources"]));
        Self { policy, matcher, denies: does("Deny"), warns: does("Warn") }
    }
}

/// Whether the rules of a policy name the kind, so that its objects are worth reading.
pub fn may_match(view: View, group: &str, plural: &str) -> bool {
    view.list(GROUP, POLICY, None).any(|policy| view.timeline.compiled(policy, Policy::of).matcher.names(group, plural))
}

pub fn takes_as_params(view: View, group: &str, kind: &str) -> bool {
    view.list(GROUP, POLICY, None).any(|policy| params::kind_of(view.value(policy)) == Some((group, kind)))
}

pub fn check(review: &mut Review, request: &Request) -> Check {
    // So that a policy can always be repaired.
    if request.id.group == GROUP && request.id.kind.contains("AdmissionPolicy") {
        return Ok(());
    }
    let view = review.view;
    let inputs = Inputs::new(view, request);
    let mut result = Ok(());
    for binding in view.list(GROUP, BINDING, None) {
        let bound = view.timeline.compiled(binding, Binding::of);
        match view.find(GROUP, POLICY, "", &bound.policy) {
            Found::Present(policy) => {
                let rules = view.timeline.compiled(policy, Policy::of);
                // Those after a refusal may still warn.
                result = result.and(Bound { policy, binding, rules, bound }.check(review, &inputs));
            }
            Found::NotCovered if bound.matcher.matches(&inputs) != Match::No => {
                review.cannot_check(binding, format_args!("the dump lacks its policy {}", bound.policy));
            }
            Found::NotCovered | Found::Absent(_) => {}
        }
    }
    result
}

/// A policy with one of its bindings.
struct Bound<'t, 'a> {
    policy: &'t Entry<'a>,
    binding: &'t Entry<'a>,
    rules: &'t Policy,
    bound: &'t Binding,
}

impl fmt::Display for Bound<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with the binding {}", self.policy, self.binding.name)
    }
}

/// What a policy has against a request.
struct Failure {
    words: String,
    is_invalid: bool,
    /// The policy itself is at fault, which refuses whatever the binding's actions are.
    always_denies: bool,
}

impl Failure {
    fn new(words: String) -> Self {
        Self { words, is_invalid: true, always_denies: false }
    }

    fn of_policy(words: String) -> Self {
        Self { always_denies: true, ..Self::new(words) }
    }
}

impl<'t, 'a> Bound<'t, 'a> {
    fn check(&self, review: &mut Review<'t, 'a>, inputs: &Inputs) -> Check {
        let (version, uncertainty) = match self.rules.matcher.matches(inputs).and(|| self.bound.matcher.matches(inputs))
        {
            Match::No => return Ok(()),
            Match::Yes { version, uncertainty } => (version, uncertainty),
        };
        let converted = version.map(|version| inputs.converted(version));
        let (inputs, uncertainty) = match &converted {
            Some(Some(request)) => (&inputs.for_version(request), uncertainty),
            Some(None) => {
                review.cannot_check(self, "it needs the object in another API version");
                return Ok(());
            }
            None => (inputs, uncertainty),
        };
        let conclude = |review: &mut Review, failure: Failure, params: Option<usize>| {
            self.conclude(review, failure, uncertainty)
                .map_err(|refusal| refusal.caused_by(params).caused_by(inputs.namespace_change()))
        };
        let found = params::collect(review.view, self.policy, self.binding, &inputs.request.id.namespace);
        match found {
            Ok(all) => all.into_iter().try_for_each(|params| match self.validate(review, inputs, params) {
                Some(failure) => conclude(review, failure, params.and_then(|params| params.change)),
                None => Ok(()),
            }),
            Err(params::NoParams::NotCovered(what)) => {
                review.cannot_check(self, format_args!("the dump does not cover its parameters, {what}"));
                Ok(())
            }
            Err(params::NoParams::Broken(words, cause)) if self.rules.fails_closed => {
                conclude(review, Failure::of_policy(words), cause)
            }
            Err(params::NoParams::Broken(..)) => Ok(()),
        }
    }

    /// `uncertainty` is why the policy may not apply at all.
    fn conclude(&self, review: &mut Review, failure: Failure, uncertainty: Option<&str>) -> Check {
        let Failure { words, is_invalid, always_denies } = failure;
        match (self.bound.denies || always_denies, uncertainty) {
            (true, None) => {
                let refusal = Refusal::new(RejectedBy::Policy, format!("{self} denies it: {words}"));
                return Err(refusal.caused_by(self.policy.change).caused_by(self.binding.change).invalid(is_invalid));
            }
            (true, Some(uncertainty)) => {
                review.cannot_check(self, format_args!("{uncertainty}; if it applies, it denies: {words}"))
            }
            (false, _) if self.bound.warns => {
                review.notes.warnings.push(Code::AdmissionWarning.warn(format!("{self} warns: {words}")));
            }
            (false, _) => {}
        }
        Ok(())
    }

    fn validate(&self, review: &mut Review<'t, 'a>, inputs: &Inputs, params: Option<&'t Entry<'a>>) -> Option<Failure> {
        let view = review.view;
        let expressions = self.rules.expressions.get_or_init(|| Expressions::of(&view.value(self.policy)["spec"]));
        let budget = Budget::new(review.context.limits);
        let scope = Arguments::new(inputs, params.map(|it| params::value(view, it)), &expressions.variables, &budget);
        let holds_secret = inputs.request.is("", "Secret") || params.is_some_and(|params| params.kind == "Secret");
        let error = |program: &Program, error: String| {
            let error = if holds_secret { "an error".to_owned() } else { format!("the error {error:?}") };
            self.rules.fails_closed.then(|| format!("{} gives {error}", program.source()))
        };

        let undecided = match scope.conditions(&expressions.conditions) {
            Ok(false) => return None,
            Ok(true) => None,
            Err((program, Stop::Error(cause))) => return error(program, cause).map(Failure::new),
            Err((_, stop)) => Some(stop),
        };
        let (mut failure, mut stops) = (None, Vec::new());
        for validation in expressions.validations.iter().filter(|_| self.bound.denies || self.bound.warns) {
            match validation.program.evaluate(&scope, &budget) {
                Ok(Val::Bool(true)) => {}
                Ok(_) => {
                    // An expression could put a Secret's value into the message.
                    let made = validation.message_expression.as_ref().filter(|_| !holds_secret);
                    let words = made.and_then(|it| it.message(&scope, &budget)).unwrap_or_else(|| validation.words());
                    failure = Some(Failure { is_invalid: validation.is_invalid, ..Failure::new(words) });
                }
                Err(Stop::Error(cause)) => failure = error(&validation.program, cause).map(Failure::new),
                Err(stop) => stops.push(stop),
            }
            if failure.is_some() {
                break;
            }
        }
        let failure = failure.or_else(|| {
            expressions.audit_values.iter().find_map(|program| match program.evaluate(&scope, &budget) {
                Err(Stop::Error(cause)) => error(program, cause).map(Failure::of_policy),
                _ => None,
            })
        });
        // Where every validation holds, it does not matter whether the conditions do.
        if failure.is_some() && undecided.is_none() {
            return failure;
        }
        let undecided = undecided.filter(|_| failure.is_some() || !stops.is_empty());
        undecided.into_iter().chain(stops).for_each(|stop| drop(review.stopped(self, stop)));
        None
    }
}

impl Validation {
    fn words(&self) -> String {
        if self.message.is_empty() {
            format!("failed expression: {}", self.program.source())
        } else {
            self.message.clone()
        }
    }
}
