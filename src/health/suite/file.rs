//! `health_test.yaml`, in Argo CD's format.

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

use crate::health::Status;
use crate::lang::yaml;
use crate::object::{Error, Result};

pub const TEST_FILE: &str = "health_test.yaml";

/// A status and a message as tests compare them. Both are empty for an object with no health.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Reading {
    pub status: Option<Status>,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Test {
    /// From the folder of the test file.
    pub input_path: String,
    pub expected: Reading,
    /// The clock for this test, which is driftcheck's addition to the format.
    pub now: Option<Timestamp>,
}

pub fn parse(file: &Value) -> Result<Vec<Test>> {
    let tests = match entry(file, "tests") {
        Value::Array(tests) => tests,
        Value::Null if file.is_object() || file.is_null() => return Ok(Vec::new()),
        _ => return Err(Error::new("it needs a list named tests")),
    };
    let now = clock(file)?;
    let numbered = |(index, test)| parse_test(test, now).map_err(|error| error.within(format!("test {}", index + 1)));
    tests.iter().enumerate().map(numbered).collect()
}

fn parse_test(test: &Value, file_clock: Option<Timestamp>) -> Result<Test> {
    let (input_path, health) = (text(test, "inputPath")?, entry(test, "healthStatus"));
    if input_path.is_empty() {
        return Err(Error::new("it has no inputPath"));
    }
    if !health.is_object() && !health.is_null() {
        return Err(Error::new("healthStatus must be a map with a status and a message"));
    }
    let status = Some(text(health, "status")?).filter(|status| !status.is_empty());
    let status = status.map(|status| status.parse().map_err(Error::new)).transpose()?;
    let expected = Reading { status, message: text(health, "message")? };
    Ok(Test { input_path, expected, now: clock(test)?.or(file_clock) })
}

fn clock(map: &Value) -> Result<Option<Timestamp>> {
    let time = Some(text(map, "now")?).filter(|time| !time.is_empty());
    time.map(|time| time.parse().map_err(|_| Error::new(format!("now: {time:?} is not an RFC 3339 time")))).transpose()
}

/// Argo CD takes keys in any letter case, and ignores those that it does not know.
fn entry<'a>(map: &'a Value, key: &str) -> &'a Value {
    let mut entries = map.as_object().into_iter().flatten();
    entries.rfind(|(name, _)| name.eq_ignore_ascii_case(key)).map_or(&Value::Null, |(_, value)| value)
}

fn text(map: &Value, key: &str) -> Result<String> {
    match entry(map, key) {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text.clone()),
        scalar @ (Value::Bool(_) | Value::Number(_)) => Ok(scalar.to_string()),
        _ => Err(Error::new(format!("{key} must be a string"))),
    }
}

pub fn to_yaml(tests: &[Test]) -> String {
    let entry = |Test { input_path, expected, now }: &Test| {
        let status = expected.status.map_or("", Status::as_str);
        let mut entry =
            json!({"inputPath": input_path, "healthStatus": {"status": status, "message": expected.message}});
        if let Some(now) = now {
            entry["now"] = now.to_string().into();
        }
        entry
    };
    yaml::to_string(&json!({"tests": tests.iter().map(entry).collect::<Value>()}))
}
