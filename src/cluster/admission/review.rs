//! The steps that one request goes through, in the server's order, and what they say about it.

use std::fmt::Display;

use super::request::{Operation, Request};
use super::timeline::{Entry, View};
use super::{Context, claims, crd_rules, expressions, limit_range, namespace, pod, pod_security, policy, quota};
use crate::kube::apply::{Reason, RejectedBy, Rejection};
use crate::lang::cel::Stop;
use crate::object::{Code, FieldPath, Warning};

pub type Check = Result<(), Refusal>;

#[derive(Clone)]
pub struct Refusal {
    pub rejection: Rejection,
    /// The changes that wrote or deleted what refuses.
    pub causes: Vec<usize>,
    /// The server answers Invalid, which is when a forced write deletes the object and creates it again.
    pub is_invalid: bool,
}

impl Refusal {
    pub fn new(by: RejectedBy, message: String) -> Self {
        let rejection = Rejection { message, ..Rejection::new(Reason::Invalid, FieldPath::default(), "").by(by) };
        Self { rejection, causes: Vec::new(), is_invalid: false }
    }

    /// `LimitRange team (live.yaml:40) refuses it: …`
    pub fn from(rule: &Entry, by: RejectedBy, words: impl Display) -> Self {
        Self::new(by, format!("{rule} refuses it: {words}")).caused_by(rule.change)
    }

    #[must_use]
    pub fn at(mut self, path: FieldPath) -> Self {
        self.rejection.path = path;
        self
    }

    #[must_use]
    pub fn caused_by(mut self, changes: impl IntoIterator<Item = usize>) -> Self {
        self.causes.extend(changes);
        self
    }

    #[must_use]
    pub fn invalid(self, is_invalid: bool) -> Self {
        Self { is_invalid, ..self }
    }
}

/// What is said beside a verdict.
#[derive(Default)]
pub struct Notes {
    /// They speak of "this object".
    pub warnings: Vec<Warning>,
    /// What has a say and could not be asked.
    pub unchecked: Vec<String>,
    /// Why there is no verdict.
    pub unknown: Option<String>,
}

impl Notes {
    pub fn append(&mut self, mut other: Self) {
        self.warnings.append(&mut other.warnings);
        self.unchecked.append(&mut other.unchecked);
        self.unknown = self.unknown.take().or(other.unknown);
    }
}

pub struct Review<'t, 'a> {
    pub context: &'t Context<'a>,
    pub view: View<'t, 'a>,
    pub notes: Notes,
    /// What may change the object before it is checked.
    pub mutators: Vec<String>,
}

impl<'t, 'a> Review<'t, 'a> {
    pub fn new(context: &'t Context<'a>, view: View<'t, 'a>) -> Self {
        Self { context, view, notes: Notes::default(), mutators: Vec::new() }
    }

    /// `request` is left as the server's own plugins have changed it.
    pub fn admit(&mut self, request: &mut Request) -> Check {
        self.mutators.clear();
        policy::name_webhooks(self, request);
        self.steps(request).map_err(|mut refusal| {
            if let Some(mutator) = self.mutators.first() {
                refusal.rejection.message += &format!(" (unless {mutator} changes it first)");
            }
            refusal
        })
    }

    fn steps(&mut self, request: &mut Request) -> Check {
        if request.operation == Operation::Delete {
            return policy::check(self, request);
        }
        namespace::check(self.view, request)?;
        request.take_default_class(self.view);
        pod::complete(self, request)?;
        crd_rules::check(self, request)?;
        expressions::check(request)?;
        self.context.node_ports.check(self.view, request)?;
        limit_range::check(self.view, request)?;
        pod_security::check(self, request)?;
        claims::check_growth(self, request)?;
        policy::check(self, request)?;
        quota::require_resources(self.view, request)
    }

    /// Says that `rule` could not be checked, and why.
    pub fn cannot_check(&mut self, rule: impl Display, why: impl Display) {
        self.notes.warnings.push(Code::AdmissionNotChecked.warn(format!("{rule} was not checked: {why}")));
        self.notes.unchecked.push(format!("{rule}: {why}"));
    }

    /// Takes an expression of `rule` that has no value. Gives its error, if the server would meet one too.
    pub fn stopped(&mut self, rule: impl Display, stop: Stop) -> Option<String> {
        match stop {
            Stop::Error(message) => return Some(message),
            Stop::Unknown(what) => self.cannot_check(rule, format_args!("it needs {what}")),
            Stop::Limit(why) => {
                self.notes.unknown.get_or_insert(format!("an expression of {rule} stopped: {why}"));
            }
        }
        None
    }
}
