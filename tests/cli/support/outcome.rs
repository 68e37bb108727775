//! A finished process, and assertions on it that show all of its output when they fail.

use std::cell::OnceCell;
use std::process::Output;

use serde_json::Value;

use super::report_schema::violation;

#[derive(Debug)]
pub struct Outcome {
    /// `None` when a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    json: OnceCell<Value>,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
            json: OnceCell::new(),
        }
    }
}

impl Outcome {
    #[track_caller]
    fn check(&self, holds: bool, expectation: &str) -> &Self {
        assert!(
            holds,
            "expected {expectation}\nexit: {:?}\nstdout:\n{}\nstderr:\n{}",
            self.code, self.stdout, self.stderr
        );
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        self.check(self.code == Some(code), &format!("exit {code}"))
    }

    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        self.check(self.stdout.contains(text), &format!("{text:?} on stdout"))
    }

    #[track_caller]
    pub fn complains(&self, text: &str) -> &Self {
        self.check(self.stderr.contains(text), &format!("{text:?} on stderr"))
    }

    #[track_caller]
    pub fn never_shows(&self, text: &str) -> &Self {
        self.check(!self.stdout.contains(text) && !self.stderr.contains(text), &format!("no {text:?} anywhere"))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let parse = || {
            let parsed = serde_json::from_str(&self.stdout);
            self.check(parsed.is_ok(), "JSON on stdout");
            parsed.inspect(|output| assert_eq!(violation(output), None, "{output:#}")).unwrap()
        };
        self.json.get_or_init(parse).clone()
    }

    /// The first entry of the JSON report's `resources` that `KIND/NAME` names.
    #[track_caller]
    pub fn resource(&self, kind_and_name: &str) -> Value {
        let (kind, name) = kind_and_name.split_once('/').expect("KIND/NAME");
        let found = self.list("resources").into_iter().find(|r| r["kind"] == kind && r["name"] == name);
        self.check(found.is_some(), &format!("the resource {kind_and_name}"));
        found.unwrap()
    }

    /// The entry of the JSON report's `applications` with this name.
    #[track_caller]
    pub fn application(&self, name: &str) -> Value {
        let found = self.list("applications").into_iter().find(|application| application["name"] == name);
        self.check(found.is_some(), &format!("the Application {name}"));
        found.unwrap()
    }

    /// The messages of the JSON report's warnings with this code.
    #[track_caller]
    pub fn warnings(&self, code: &str) -> Vec<String> {
        let with_code = self.list("warnings").into_iter().filter(|warning| warning["code"] == code);
        with_code.map(|warning| warning["message"].as_str().unwrap().to_owned()).collect()
    }

    /// A top-level list of the JSON report; empty where it is absent.
    #[track_caller]
    pub fn list(&self, name: &str) -> Vec<Value> {
        self.json()[name].as_array().cloned().unwrap_or_default()
    }
}
