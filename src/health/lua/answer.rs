//! What a script returned, read as Argo CD reads it: through JSON, into a status and a message.

use mlua::{LuaString, Table, Value};
use rustc_hash::FxHashSet;

use crate::health::Status;

/// A script could otherwise put hundreds of megabytes into the report, for each object.
const MAX_TEXT_BYTES: usize = 32 << 10;
/// Reading a result is outside the time limit, so its size is bounded.
const MAX_ENTRIES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Verdict(Status, String),
    /// A table whose status is none of the six. This says what it is instead.
    InvalidStatus(String),
    /// Nil or an empty table: the object has no health.
    Nothing,
    /// A table that Argo CD cannot read, and silently takes for no health. This says what is wrong with it.
    Unreadable(String),
    /// The script did not finish, or returned something that Argo CD reports as an error.
    Failed(String),
}

impl Answer {
    /// Argo CD's message for [`Answer::InvalidStatus`]. Tests of scripts expect it to the letter.
    pub const INVALID_STATUS: &str = "Lua returned an invalid health status";

    pub(super) fn read(value: &Value) -> mlua::Result<Self> {
        match value {
            Value::Nil => Ok(Self::Nothing),
            Value::Table(table) => Self::read_table(table),
            other => Ok(Self::Failed(format!("the script must return a table, not a {}", type_name(other)))),
        }
    }

    fn read_table(table: &Table) -> mlua::Result<Self> {
        if let Some(fault) = json_fault(table)? {
            return Ok(Self::Failed(format!("the returned table {fault}")));
        }
        if table.is_empty() {
            return Ok(Self::Nothing);
        }
        if table.raw_len() > 0 {
            return Ok(Self::Unreadable("the script returned a list".to_owned()));
        }
        // Go matches field names in any letter case, and of two spellings the last in byte order wins.
        let (mut status, mut message) = (Field::default(), Field::default());
        table.for_each(|name: LuaString, value: Value| {
            match &*name.as_bytes() {
                name if name.eq_ignore_ascii_case(b"status") => status.offer(name, value),
                name if name.eq_ignore_ascii_case(b"message") => message.offer(name, value),
                _ => {}
            }
            Ok(())
        })?;
        Ok(match (status.text("status"), message.text("message")) {
            (Err(fault), _) | (_, Err(fault)) => Self::Unreadable(fault),
            (Ok(status), Ok(message)) => {
                status.parse().map_or_else(Self::InvalidStatus, |status| Self::Verdict(status, message))
            }
        })
    }
}

/// Why `root` cannot be written as JSON, if it cannot. One wording serves all causes, which are found in no fixed order.
fn json_fault(root: &Table) -> mlua::Result<Option<&'static str>> {
    const NO_JSON: &str = "holds a function, one table twice, or a table that is neither a list nor a map";
    let (mut pending, mut seen, mut entries) = (vec![root.clone()], FxHashSet::from_iter([root.to_pointer()]), 0);
    while let Some(table) = pending.pop() {
        let (length, mut has_positions, mut has_names) = (table.raw_len(), false, false);
        for entry in table.pairs::<Value, Value>() {
            let (key, value) = entry?;
            entries += 1;
            if entries > MAX_ENTRIES {
                return Ok(Some("is too large"));
            }
            let is_position = key.as_usize().is_some_and(|position| (1..=length).contains(&position));
            (has_positions, has_names) = (has_positions || is_position, has_names || key.is_string());
            let is_repeated = value.is_table() && !seen.insert(value.to_pointer());
            let is_bad_key = (has_positions && has_names) || !(is_position || key.is_string());
            if is_bad_key || is_repeated || value.is_function() || value.is_thread() {
                return Ok(Some(NO_JSON));
            }
            pending.extend(value.as_table().cloned());
        }
    }
    Ok(None)
}

#[derive(Default)]
struct Field {
    spelling: Vec<u8>,
    value: Value,
}

impl Field {
    fn offer(&mut self, spelling: &[u8], value: Value) {
        if spelling > self.spelling.as_slice() {
            *self = Self { spelling: spelling.to_vec(), value };
        }
    }

    fn text(&self, name: &str) -> Result<String, String> {
        match &self.value {
            Value::Nil => Ok(String::new()),
            Value::String(text) => Ok(bounded_text(&text.as_bytes())),
            other => Err(format!("the returned {name} is a {}, not a string", type_name(other))),
        }
    }
}

pub(super) fn type_name(value: &Value) -> &'static str {
    if value.is_integer() { "number" } else { value.type_name() }
}

pub(super) fn bounded_text(bytes: &[u8]) -> String {
    match bytes.split_at_checked(MAX_TEXT_BYTES) {
        Some((kept, cut)) if !cut.is_empty() => format!("{}…", String::from_utf8_lossy(kept)),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}
