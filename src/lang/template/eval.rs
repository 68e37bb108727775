//! Runs a parsed template.

use std::mem;

use super::MissingKey;
use super::budget::{Budget, STEP};
use super::functions::{Arguments, Function};
use super::parser::{BlockKind, Node, Operand, Pipeline, Template, check_depth};
use super::value::Value;
use crate::object::{Error, Result};

pub fn run(template: &Template, data: &Value, missing_key: MissingKey, budget: &Budget) -> Result<String> {
    let mut run =
        Run { template, missing_key, budget, variables: vec![("", data.clone())], depth: 0, output: String::new() };
    match run.nodes(&template.body, data)? {
        Flow::Next => Ok(run.output),
        Flow::Break | Flow::Continue => Err(Error::new("break and continue need a range")),
    }
}

#[derive(PartialEq, Eq)]
enum Flow {
    Next,
    Break,
    Continue,
}

struct Run<'a> {
    template: &'a Template<'a>,
    missing_key: MissingKey,
    budget: &'a Budget,
    /// Innermost last. `$` has the empty name.
    variables: Vec<(&'a str, Value)>,
    depth: usize,
    output: String,
}

impl<'a> Run<'a> {
    fn nodes(&mut self, nodes: &'a [Node], dot: &Value) -> Result<Flow> {
        self.depth += 1;
        check_depth(self.depth)?;
        let (scope, mut flow) = (self.variables.len(), Flow::Next);
        for node in nodes {
            self.budget.spend(STEP)?;
            flow = self.node(node, dot)?;
            if flow != Flow::Next {
                break;
            }
        }
        self.variables.truncate(scope);
        self.depth -= 1;
        Ok(flow)
    }

    fn node(&mut self, node: &'a Node, dot: &Value) -> Result<Flow> {
        match node {
            Node::Text(text) => self.print(&Value::from(*text))?,
            Node::Action(pipeline) => {
                let value = self.pipeline(pipeline, dot)?;
                if pipeline.variables.is_empty() {
                    self.print(&value)?;
                }
            }
            Node::Block { kind, head, body, otherwise } => {
                let scope = self.variables.len();
                let value = self.pipeline(head, dot)?;
                let flow = match kind {
                    BlockKind::Range if matches!(value, Value::Text(_) | Value::Bool(_) | Value::Float(_)) => {
                        Err(Error::new(format!("range cannot iterate over a {}", value.kind())))
                    }
                    _ if !value.is_true() => self.nodes(otherwise, dot),
                    BlockKind::If => self.nodes(body, dot),
                    BlockKind::With => self.nodes(body, &value),
                    BlockKind::Range => self.range(&head.variables, &value, body),
                };
                self.variables.truncate(scope);
                return flow;
            }
            Node::Call(name, argument) => self.call(name, argument.as_ref(), dot)?,
            Node::Break => return Ok(Flow::Break),
            Node::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Next)
    }

    fn print(&mut self, value: &Value) -> Result<()> {
        value.weigh(self.budget)?;
        self.output.push_str(&if *value == Value::Nil { "<no value>".to_owned() } else { value.to_string() });
        Ok(())
    }

    fn range(&mut self, names: &[&str], over: &Value, body: &'a [Node]) -> Result<Flow> {
        over.weigh(self.budget)?;
        let rounds: Box<dyn Iterator<Item = (Value, Value)>> = match over {
            Value::List(items) => Box::new((0..).map(Value::Int).zip(items.iter().cloned())),
            Value::Map(map) => Box::new(map.pairs().into_iter().map(|(key, value)| (key.into(), value))),
            Value::Int(count) => Box::new((0..*count).map(|number| (number.into(), number.into()))),
            _ => Box::new(std::iter::empty()),
        };
        for (key, item) in rounds {
            for (name, value) in names.iter().rev().zip([item.clone(), key]) {
                *self.variable(name)? = value;
            }
            if self.nodes(body, &item)? == Flow::Break {
                break;
            }
        }
        Ok(Flow::Next)
    }

    fn call(&mut self, name: &str, argument: Option<&'a Pipeline>, dot: &Value) -> Result<()> {
        self.budget.spend(name.len())?;
        let body = self.template.defined.get(name).ok_or_else(|| Error::new(format!("no template is named {name}")))?;
        let value = argument.map(|argument| self.pipeline(argument, dot)).transpose()?.unwrap_or_default();
        let outer = mem::replace(&mut self.variables, vec![("", value.clone())]);
        self.nodes(body, &value)?;
        self.variables = outer;
        Ok(())
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Value) -> Result<Value> {
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(match (command.as_slice(), piped) {
                ([Operand::Function(name, function), operands @ ..], piped) => {
                    self.apply(name, *function, operands, piped, dot)?
                }
                ([only], None) => self.operand(only, dot)?,
                _ => return Err(Error::new("only a function takes arguments")),
            });
        }
        let value = piped.unwrap_or_default();
        for name in &pipeline.variables {
            if pipeline.declares {
                self.variables.push((name, value.clone()));
            } else {
                *self.variable(name)? = value.clone();
            }
        }
        Ok(value)
    }

    fn apply(
        &mut self,
        name: &str,
        function: Function,
        operands: &'a [Operand],
        piped: Option<Value>,
        dot: &Value,
    ) -> Result<Value> {
        let mut values = Vec::new();
        for operand in operands {
            let value = self.operand(operand, dot)?;
            // These two stop at the operand that settles them.
            if (name == "and" && !value.is_true()) || (name == "or" && value.is_true()) {
                return Ok(value);
            }
            values.push(value);
        }
        values.extend(piped);
        values.iter().try_for_each(|value| value.weigh(self.budget))?;
        let result = function.call(&Arguments { values, budget: self.budget }).map_err(|error| error.within(name))?;
        result.weigh(self.budget)?;
        Ok(result)
    }

    fn operand(&mut self, operand: &'a Operand, dot: &Value) -> Result<Value> {
        self.budget.spend(STEP)?;
        let (start, fields) = match operand {
            Operand::Literal(value) => return Ok(value.clone()),
            Operand::Function(name, function) => return self.apply(name, *function, &[], None, dot),
            Operand::Dot(fields) => (dot.clone(), fields),
            Operand::Variable(name, fields) => (self.variable(name)?.clone(), fields),
            Operand::Nested(pipeline, fields) => (self.pipeline(pipeline, dot)?, fields),
        };
        self.fields(start, fields)
    }

    fn fields(&self, mut value: Value, fields: &[&str]) -> Result<Value> {
        for (place, field) in fields.iter().enumerate() {
            self.budget.spend(STEP + field.len())?;
            let path = || format!(".{}", fields[..=place].join("."));
            value = match (&value, self.missing_key) {
                (Value::Map(map), missing_key) => match (map.get(field), missing_key) {
                    (Some(found), _) => found,
                    (None, _) if map.is_record => return Err(Error::new(format!("{}: this is not supported", path()))),
                    (None, MissingKey::Invalid) => return Ok(Value::Nil),
                    (None, MissingKey::Zero) => map.zero(),
                    (None, MissingKey::Error) => {
                        return Err(Error::new(format!("{}: map has no entry for key {field:?}", path())));
                    }
                },
                (Value::Nil, MissingKey::Invalid | MissingKey::Zero) if place == 0 => return Ok(Value::Nil),
                (Value::Nil, _) => return Err(Error::new(format!("{}: nil has no fields", path()))),
                (other, _) => return Err(Error::new(format!("{}: a {} has no fields", path(), other.kind()))),
            };
        }
        Ok(value)
    }

    fn variable(&mut self, name: &str) -> Result<&mut Value> {
        self.budget.spend(self.variables.len() * (name.len() + 1))?;
        let found = self.variables.iter_mut().rfind(|(known, _)| *known == name);
        found.map(|(_, value)| value).ok_or_else(|| Error::new(format!("the variable ${name} is not defined")))
    }
}
