//! `dependsOn.readyExpr`: a CEL expression on `self` and `dep`, which replaces the test that a dependency is Ready.

use serde_json::{Value, json};

use super::hiding::edit_texts;
use super::manifest::Manifest;
use crate::lang::cel::{Budget, EvalResult, Program, Schema, Scope, Stop, Val, unknown_value};
use crate::object::{Limits, Lookup, hidden};

pub enum Readiness {
    /// It is true whatever becomes of the dependency.
    Always,
    /// It is true as long as the status in the dump lasts.
    Now,
    /// How it fails, as the rest of a sentence. No sync changes that.
    Never(String),
    Unknown(String),
}

/// One of the two objects: as Git will have made it, as the dump has it, or both.
pub struct Operand<'a> {
    pub git: Option<&'a Manifest>,
    pub live: Option<Value>,
}

impl Operand<'_> {
    /// What a controller writes is taken from the dump `with_status`, and is otherwise not known.
    fn object(&self, with_status: bool) -> Value {
        let Some(git) = self.git else { return self.live.clone().unwrap_or_default() };
        let mut object = git.document.revealed().unwrap_or(&git.object).clone();
        edit_texts(&mut object, &mut |text| {
            if hidden::occurs_in(text) {
                *text = unknown_value("a value that no file shows").text(&[]).to_owned();
            }
        });
        let live = self.live.as_ref().filter(|_| with_status);
        let written =
            |path: &[&str]| live.and_then(|it| it.at(path)).cloned().unwrap_or(unknown_value("the next status"));
        let mut filled = json!({"metadata": {"namespace": git.key.id.namespace}, "status": written(&["status"])});
        for field in ["generation", "resourceVersion", "uid", "creationTimestamp", "finalizers"] {
            filled["metadata"][field] = written(&["metadata", field]);
        }
        // Labels and annotations that others wrote stay.
        for map in ["labels", "annotations"] {
            let others = self.live.iter().flat_map(|live| live["metadata"][map].as_object()).flatten();
            for (key, value) in others.filter(|(key, _)| object.at(&["metadata", map, key]).is_none()) {
                filled["metadata"][map][key] = live.map_or(unknown_value("metadata that Git lacks"), |_| value.clone());
            }
        }
        json_patch::merge(&mut object, &filled);
        object
    }
}

struct Operands<'a>([&'a Value; 2]);

impl<'a> Scope<'a> for Operands<'a> {
    fn variable(&self, name: &str) -> Option<EvalResult<'a>> {
        ["self", "dep"].iter().position(|known| *known == name).map(|at| Val::of(self.0[at], Schema::NONE))
    }
}

pub fn readiness(expression: &str, own: &Operand, dependency: &Operand, limits: &Limits) -> Readiness {
    let program = Program::compile(expression);
    if let Some(why) = program.syntax_error() {
        return Readiness::Never(format!("cannot be read ({why})"));
    }
    let evaluate = |with_status: bool| {
        let objects = [own, dependency].map(|operand| operand.object(with_status));
        match program.evaluate(&Operands(objects.each_ref()), &Budget::new(limits)) {
            Ok(Val::Bool(true)) => Readiness::Always,
            Ok(Val::Bool(false)) => Readiness::Never("is false".to_owned()),
            Ok(_) => Readiness::Never("is neither true nor false".to_owned()),
            // The reason could quote a value from a Secret.
            Err(Stop::Error(_)) => Readiness::Never("fails".to_owned()),
            Err(Stop::Unknown(what)) => Readiness::Unknown(format!("needs {what}")),
            Err(Stop::Limit(why)) => Readiness::Unknown(format!("was stopped: {why}")),
        }
    };
    match evaluate(false) {
        Readiness::Unknown(_) => match evaluate(true) {
            Readiness::Always | Readiness::Now => Readiness::Now,
            Readiness::Never(how) => Readiness::Unknown(format!("{how} on the dump, and the sync may change that")),
            unknown @ Readiness::Unknown(_) => unknown,
        },
        settled => settled,
    }
}
