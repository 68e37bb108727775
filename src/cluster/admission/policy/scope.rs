//! The variables that the expressions of a policy or a webhook see.

use std::cell::{OnceCell, RefCell};

use serde_json::{Value, json};

use crate::cluster::admission::request::{Operation, Request};
use crate::cluster::admission::timeline::{Entry, View};
use crate::kube::normalize::convert;
use crate::lang::cel::{Budget, EvalResult, Program, Schema, Scope, Stop, Val, unknown_value};
use crate::object::Object;

/// What all the policies on one request share.
pub struct Inputs<'t, 'a> {
    view: View<'t, 'a>,
    pub request: &'t Request,
    pub version: &'t str,
    /// The version that the request was sent in.
    sent_version: &'t str,
    namespace: Option<&'t Entry<'a>>,
    described: OnceCell<Value>,
}

impl<'t, 'a> Inputs<'t, 'a> {
    pub fn new(view: View<'t, 'a>, request: &'t Request) -> Self {
        let (namespace, version) = (view.get("", "Namespace", "", &request.id.namespace), request.subject().version());
        Self { view, request, version, sent_version: version, namespace, described: OnceCell::new() }
    }

    pub fn namespace(&self) -> Option<&'t Value> {
        self.namespace.map(|namespace| self.view.value(namespace))
    }

    pub fn namespace_change(&self) -> Option<usize> {
        self.namespace?.change
    }

    pub fn is_served(&self, version: &str) -> bool {
        let versions = self.view.timeline.cluster.registry.versions(&self.request.id.group, &self.request.id.kind);
        versions.iter().any(|schema| schema.served && schema.api_version.rsplit('/').next() == Some(version))
    }

    /// `None` where only a webhook can convert it.
    pub fn converted(&self, version: &str) -> Option<Request> {
        let mut request = self.request.clone();
        let api_version = format!("{}/{version}", request.id.group);
        for side in [&mut request.object, &mut request.old].into_iter().filter(|side| !side.is_null()) {
            let converted = convert(side.take(), &api_version, &self.view.timeline.cluster.registry);
            *side = converted.exact.then_some(converted.object)?;
        }
        Some(request)
    }

    pub fn for_version<'r>(&self, converted: &'r Request) -> Inputs<'r, 'a>
    where
        't: 'r,
    {
        Inputs { sent_version: self.version, ..Inputs::new(self.view, converted) }
    }

    /// The variable `request`.
    fn describe(&self) -> Value {
        let Request { id, plural, operation, .. } = self.request;
        let kind = |version| json!({"group": id.group, "version": version, "kind": id.kind});
        let resource = |version| json!({"group": id.group, "version": version, "resource": plural});
        let mut described = json!({
            "kind": kind(self.version), "requestKind": kind(self.sent_version),
            "resource": resource(self.version), "requestResource": resource(self.sent_version),
            "name": id.name, "operation": operation.name(), "dryRun": false,
            "userInfo": unknown_value("the user, request.userInfo"), "options": unknown_value("request.options"),
        });
        match (id.is("", "Namespace"), operation) {
            (true, Operation::Create) => described["namespace"] = unknown_value("request.namespace of a new Namespace"),
            (true, _) => described["namespace"] = json!(id.name),
            _ if id.namespace.is_empty() => {}
            _ => described["namespace"] = json!(id.namespace),
        }
        described
    }
}

/// What one policy sees, with one object of parameters.
pub struct Arguments<'v, 't, 'a> {
    inputs: &'v Inputs<'t, 'a>,
    params: Option<&'v Value>,
    variables: &'v [(String, Program)],
    values: RefCell<Vec<Option<EvalResult<'v>>>>,
    budget: &'v Budget<'v>,
}

impl<'v, 't, 'a> Arguments<'v, 't, 'a> {
    pub fn new(
        inputs: &'v Inputs<'t, 'a>,
        params: Option<&'v Value>,
        variables: &'v [(String, Program)],
        budget: &'v Budget<'v>,
    ) -> Self {
        Self { inputs, params, variables, values: vec![None; variables.len()].into(), budget }
    }

    /// Whether all `matchConditions` hold. One that is false settles it, whatever stops the others.
    pub fn conditions(&self, conditions: &'v [Program]) -> Result<bool, (&'v Program, Stop)> {
        let mut result = Ok(true);
        for condition in conditions {
            match (condition.evaluate(self, self.budget), &result) {
                (Ok(Val::Bool(false)), _) => return Ok(false),
                (Err(stop), Ok(_) | Err((_, Stop::Error(_)))) => result = Err((condition, stop)),
                _ => {}
            }
        }
        result
    }
}

impl<'v> Scope<'v> for Arguments<'v, '_, '_> {
    fn variable(&self, name: &str) -> Option<EvalResult<'v>> {
        let inputs = self.inputs;
        let value = match name {
            "object" => &inputs.request.object,
            "oldObject" => &inputs.request.old,
            "params" => self.params.unwrap_or(&Value::Null),
            "request" => inputs.described.get_or_init(|| inputs.describe()),
            "namespaceObject" => match inputs.namespace() {
                Some(namespace) => namespace,
                None if inputs.request.id.namespace.is_empty() => &Value::Null,
                None => return Some(Err(Stop::Unknown("the Namespace, which the dump lacks".to_owned()))),
            },
            _ => return None,
        };
        Some(Val::of(value, Schema::NONE))
    }

    fn lazy_field(&self, name: &str, field: &str) -> Option<EvalResult<'v>> {
        if name != "variables" {
            return None;
        }
        let index = self.variables.iter().position(|(own, _)| own == field)?;
        if let Some(known) = &self.values.borrow()[index] {
            return Some(known.clone());
        }
        let value = self.variables[index].1.evaluate(self, self.budget);
        self.values.borrow_mut()[index] = Some(value.clone());
        Some(value)
    }
}
