//! What is secret inside an object that is no Secret: the credentials of a URL, and a whole Secret, as Crossplane's
//! `Object` or a policy holds one.

use serde_json::Value;

use super::Concealment;
use super::placeholder::is_placeholder;
use crate::object::secret::{COPIES, is_secret};
use crate::object::{FieldPath, ItemKey, Lookup, Object, Result, Step, credentials};

impl Concealment {
    /// For a live object. Says whether there was anything.
    pub(super) fn conceal_embedded(&self, live: &mut Value) -> Result<bool> {
        let mut has_found = false;
        // A tool's copy of the object holds all that the object does, and perhaps what it once did.
        for key in COPIES {
            let Some(Value::String(text)) = live.at_mut(&["metadata", "annotations", key]) else { continue };
            let mut copy = serde_json::from_str(text).unwrap_or(Value::Null);
            if !self.embedded_in(&mut copy)?.is_empty() {
                (*text, has_found) = (format!("{copy}\n"), true);
            }
        }
        Ok(!self.embedded_in(live)?.is_empty() || has_found)
    }

    /// Conceals all of it, and returns its fields.
    pub(super) fn embedded_in(&self, object: &mut Value) -> Result<Vec<FieldPath>> {
        let mut found = Vec::new();
        self.visit(object, &mut found)?;
        Ok(found.into_iter().map(|steps| steps.into_iter().rev().collect()).collect())
    }

    /// Each path in `found` is built backwards, on the way out: most objects have none.
    fn visit(&self, value: &mut Value, found: &mut Vec<Vec<Step>>) -> Result<()> {
        match value {
            Value::String(text) if credentials::masked(text) != *text => {
                let placeholders = self.placeholders()?;
                let conceal =
                    |user_info: &str| match is_placeholder(user_info.rsplit(':').next().unwrap_or_default().as_bytes())
                    {
                        true => user_info.to_owned(),
                        false => format!("user:{}", placeholders.text("url", user_info.as_bytes())),
                    };
                *text = credentials::replace_in(text, &conceal).into_owned();
                found.push(Vec::new());
            }
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.enter(item, |item| Step::Item { index, key: ItemKey::of(item, &["name"]) }, found)?;
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.enter(field, |_| Step::Field(key.clone()), found)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(&self, child: &mut Value, step: impl Fn(&Value) -> Step, found: &mut Vec<Vec<Step>>) -> Result<()> {
        let before = found.len();
        if child.kind() == "Secret" && is_secret(&child.id()) {
            let fields = self.conceal_inner_secret(child)?;
            found.extend(fields.iter().map(|path| path.steps().iter().rev().cloned().collect()));
        }
        self.visit(child, found)?;
        found[before..].iter_mut().for_each(|steps| steps.push(step(child)));
        Ok(())
    }
}
