//! What a script returned, read as Argo CD reads it: through JSON, into a status and a message.

use mlua::{Table, Value};

use crate::health::Status;

/// A script could otherwise put hundreds of megabytes into the report, for each object.
const MAX_TEXT_BYTES: usize = 32 << 10;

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
        // Go matches field names in any letter case, and of two spellings the last in byte order wins.
        let (mut status, mut message) = (Field::default(), Field::default());
        let (mut has_names, mut has_others, mut has_code) = (false, false, false);
        table.for_each(|key: Value, value: Value| {
            has_code |= value.is_function() || value.is_thread();
            match key.as_string().map(|name| name.as_bytes()) {
                Some(name) if name.eq_ignore_ascii_case(b"status") => status.offer(&name, value),
                Some(name) if name.eq_ignore_ascii_case(b"message") => message.offer(&name, value),
                _ => {}
            }
            *(if key.is_string() { &mut has_names } else { &mut has_others }) = true;
            Ok(())
        })?;
        Ok(match (has_names, has_others) {
            _ if has_code => Self::Failed("the returned table holds a function".to_owned()),
            (true, true) => Self::Failed("the returned table mixes list items with named fields".to_owned()),
            (false, true) => Self::Unreadable("the script returned a list".to_owned()),
            (false, false) => Self::Nothing,
            (true, false) => match (status.text("status"), message.text("message")) {
                (Err(fault), _) | (_, Err(fault)) => Self::Unreadable(fault),
                (Ok(status), Ok(message)) => {
                    status.parse().map_or_else(Self::InvalidStatus, |status| Self::Verdict(status, message))
                }
            },
        })
    }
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
