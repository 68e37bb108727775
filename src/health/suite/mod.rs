//! Runs and records tests of health scripts, as Argo CD's Go test does: each script directly, with all libraries.

mod file;
mod folder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

pub use self::file::Reading;
use self::file::{TEST_FILE, Test};
pub use self::folder::Folder;
use super::catalog::{Catalog, SCRIPT_FILE};
use super::lua::{Answer, Libraries, Sandbox, Script};
use super::{Mask, Status};
use crate::object::{Code, Error, Limits, Object, Result, Warning};
use crate::source::origin_of;

#[derive(Debug, Default, Serialize)]
pub struct Results {
    pub passed: usize,
    pub failed: usize,
    pub tests: Vec<TestResult>,
    pub warnings: Vec<Warning>,
    /// Test files and inputs that could not be read. Each is also a failed test.
    #[serde(skip)]
    pub errors: Vec<Error>,
}

#[derive(Debug, Default, Serialize)]
pub struct TestResult {
    /// The input, or the test file where that could not be read.
    pub name: String,
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Reading>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<Reading>,
    /// Why there is no answer, or why it is not what the script's author would think.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub printed: Vec<String>,
    #[serde(skip)]
    warning: Option<Warning>,
}

/// A test file to be written.
pub struct Recording {
    pub file: PathBuf,
    pub yaml: String,
    pub tests: usize,
}

pub struct Tester {
    configured: Catalog,
    sandbox: Sandbox,
}

impl Tester {
    pub fn new(configured: Catalog, now: Timestamp, limits: Limits, mask: Mask) -> Self {
        Self { configured, sandbox: Sandbox { release: super::NEWEST_RELEASE, now, limits, mask } }
    }

    pub fn run(&self, folder: &Folder, results: &mut Results) {
        let homes: Vec<_> = folder.holding(TEST_FILE).collect();
        let outcomes: Vec<_> = homes.par_iter().map(|home| self.run_file(folder, home)).collect();
        for (home, outcomes) in homes.iter().zip(outcomes) {
            if outcomes.is_empty() {
                results
                    .warnings
                    .push(Code::UntestedScript.warn("it lists no tests").at(&origin_of(&home.join(TEST_FILE))));
            }
            outcomes.into_iter().for_each(|outcome| results.add(outcome));
        }
        for home in folder.holding(SCRIPT_FILE).filter(|home| !folder.has(home, TEST_FILE)) {
            let message = format!("there is no {TEST_FILE} beside it; --record writes one from sample inputs");
            results.warnings.push(Code::UntestedScript.warn(message).at(&origin_of(&home.join(SCRIPT_FILE))));
        }
        results.warnings.sort();
        results.warnings.dedup();
    }

    fn run_file(&self, folder: &Folder, home: &Path) -> Vec<Result<TestResult>> {
        let place = |error: Error| error.or_at(&origin_of(&home.join(TEST_FILE)));
        match folder.test_file(home).and_then(|tests| file::parse(&tests).map_err(place)) {
            Ok(tests) => tests.iter().map(|test| self.run_test(folder, home, test)).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn run_test(&self, folder: &Folder, home: &Path, test: &Test) -> Result<TestResult> {
        let object = folder.input(home, &test.input_path)?;
        let outcome = match self.script_for(&object, folder, home) {
            Some(script) => self.answer(script, object, test.now),
            None => TestResult { problem: Some(no_script(&object)), ..TestResult::default() },
        };
        Ok(TestResult {
            name: origin_of(&home.join(&test.input_path)).to_string(),
            passed: outcome.actual.as_ref() == Some(&test.expected),
            expected: Some(test.expected.clone()),
            ..outcome
        })
    }

    fn script_for<'a>(&'a self, object: &Value, folder: &'a Folder, home: &Path) -> Option<&'a Arc<Script>> {
        let name = object.group_kind().to_string();
        self.configured.script_for(&name).or_else(|| folder.script_for(&name, home))
    }

    fn answer(&self, script: &Arc<Script>, object: Value, now: Option<Timestamp>) -> TestResult {
        let sandbox = Sandbox { now: now.unwrap_or(self.sandbox.now), ..self.sandbox };
        let deployed = (script.libraries == Libraries::Basic).then(|| sandbox.run(script, object.clone()).answer);
        let run = sandbox.run_with(Libraries::Open, script, object);
        let warning = deployed.filter(|answer| *answer != run.answer).map(|_| {
            Code::ScriptNeedsOpenLibs
                .warn(format!("{}: it has all Lua libraries in tests, but needs useOpenLibs in Argo CD", script.place))
        });
        let reading = |status, message: &str| Some(Reading { status, message: message.to_owned() });
        let (actual, problem) = match run.answer {
            Answer::Verdict(status, message) => (reading(Some(status), &message), None),
            Answer::InvalidStatus(cause) => (reading(Some(Status::Unknown), Answer::INVALID_STATUS), Some(cause)),
            Answer::Nothing => (reading(None, ""), None),
            Answer::Unreadable(fault) => (reading(None, ""), Some(fault)),
            Answer::Failed(cause) => (None, Some(cause)),
        };
        TestResult { actual, problem, printed: run.printed, warning, ..TestResult::default() }
    }

    /// A test file for each folder that has sample inputs and none yet. `now` goes into its tests.
    pub fn record(&self, folder: &Folder, now: Option<Timestamp>) -> Result<Vec<Recording>> {
        let mut recordings = Vec::new();
        for (home, inputs) in folder.samples().into_iter().filter(|(home, _)| !folder.has(home, TEST_FILE)) {
            let tests = inputs.into_iter().filter_map(|input| self.record_test(folder, home, input, now).transpose());
            let tests = tests.collect::<Result<Vec<_>>>()?;
            if !tests.is_empty() {
                recordings.push(Recording {
                    file: home.join(TEST_FILE),
                    yaml: file::to_yaml(&tests),
                    tests: tests.len(),
                });
            }
        }
        Ok(recordings)
    }

    /// `None` for an object that no script is for, such as argocd-cm itself.
    fn record_test(
        &self,
        folder: &Folder,
        home: &Path,
        input_path: String,
        now: Option<Timestamp>,
    ) -> Result<Option<Test>> {
        let object = folder.input(home, &input_path)?;
        let Some(script) = self.script_for(&object, folder, home) else { return Ok(None) };
        let outcome = self.answer(script, object, now);
        match outcome.problem {
            Some(problem) => Err(Error::at(&origin_of(&home.join(input_path)), format!("nothing recorded: {problem}"))),
            None => Ok(outcome.actual.map(|expected| Test { input_path, expected, now })),
        }
    }
}

impl Results {
    fn add(&mut self, outcome: Result<TestResult>) {
        let mut outcome = outcome.unwrap_or_else(|error| {
            let name = error.origin().map(ToString::to_string).unwrap_or_default();
            let outcome = TestResult { name, problem: Some(error.message().to_owned()), ..TestResult::default() };
            self.errors.push(error);
            outcome
        });
        *(if outcome.passed { &mut self.passed } else { &mut self.failed }) += 1;
        self.warnings.extend(outcome.warning.take());
        self.tests.push(outcome);
    }
}

fn no_script(object: &Value) -> String {
    let kind = object.group_kind();
    format!("there is no script for {kind}: the folder has no {kind}/{SCRIPT_FILE}, and no --argocd-cm names it")
}
