//! Recognizes a Helm template that was given in place of its output.

use crate::object::Error;
use crate::source::document::File;

pub const UNRENDERED: &str = "this is an unrendered Helm template; pass the output of `helm template`, or an \
     Application with --app, or leave the file out with --exclude";

/// Alerting rules and ApplicationSets hold Go templates too, but do not use these.
const HELM_WORDS: [&str; 8] =
    [".Values", ".Release", ".Chart", ".Capabilities", ".Files", "include \"", "toYaml", "nindent"];

pub fn has_helm_action(text: &str) -> bool {
    let mut actions = text.split("{{").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0));
    actions.any(|action| HELM_WORDS.iter().any(|word| action.contains(word)))
}

/// A better error than the parser's, where templating is the cause.
pub fn explain(error: &Error, file: &File) -> Option<Error> {
    if !error.is_syntax() {
        return None;
    }
    let failed_at = error.origin().map_or(0, |origin| origin.line);
    let mut lines = (1..).zip(file.text.lines());
    let (number, _) =
        lines.find(|(number, line)| has_helm_action(line) || *number == failed_at && is_templated(line))?;
    Some(Error::at(&file.origin(number), UNRENDERED))
}

/// Whether an action stands where YAML expects a key or a value.
fn is_templated(line: &str) -> bool {
    line.split_once("{{").is_some_and(|(before, after)| {
        let before = before.trim_end();
        after.contains("}}") && (before.is_empty() || before.ends_with([':', '-']))
    })
}
