//! The report as JSON.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::report::{Gate, Report};

pub fn json(report: &impl Serialize) -> String {
    serde_json::to_string_pretty(report).expect("a report has only string keys") + "\n"
}

/// The runs of a check in the shape of one report. Each entry of a list names its environment.
pub fn json_of_all(reports: &[&Report]) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Joined {
        schema_version: Value,
        #[serde(flatten)]
        rest: Map<String, Value>,
    }

    if let [only] = reports
        && only.environment.label().is_none()
    {
        return json(only);
    }
    let mut joined = Joined { schema_version: Value::Null, rest: Map::new() };
    let mut environments = Vec::new();
    for report in reports {
        let Ok(Value::Object(mut own)) = serde_json::to_value(report) else { continue };
        joined.schema_version = own.remove("schemaVersion").unwrap_or_default();
        let (lists, mut summary): (Map<_, _>, Map<_, _>) = own.into_iter().partition(|(_, value)| value.is_array());
        lists.into_iter().for_each(|(key, list)| append(&mut joined.rest, key, list, report));
        summary.extend(marks(report, "name"));
        summary.extend(report.snapshot.map(|it| ("capturedAt".to_owned(), it.captured_at.to_string().into())));
        environments.push(Value::Object(summary));
    }
    let overall = [
        ("sync", serde_json::json!(reports.iter().filter_map(|report| report.sync).max())),
        ("health", serde_json::json!(reports.iter().filter_map(|report| report.health).max())),
        ("gate", serde_json::json!(Gate::of_all(reports))),
        ("environments", environments.into()),
    ];
    joined.rest.extend(overall.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, it)| (key.to_owned(), it)));
    json(&joined)
}

fn append(joined: &mut Map<String, Value>, key: String, list: Value, report: &Report) {
    let is_about_kinds = key == "kindsWithoutCheck";
    let (Value::Array(all), Value::Array(entries)) = (joined.entry(key).or_insert(Value::Array(Vec::new())), list)
    else {
        return;
    };
    for mut entry in entries {
        if is_about_kinds && all.contains(&entry) {
            continue;
        }
        match &mut entry {
            Value::Object(fields) if !is_about_kinds => fields.extend(marks(report, "environment")),
            Value::String(message) => *message = report.environment.prefixed(&message),
            _ => {}
        }
        all.push(entry);
    }
}

fn marks(report: &Report, key_of_name: &str) -> impl Iterator<Item = (String, Value)> {
    let name = report.environment.name.as_deref().map(|name| (key_of_name.to_owned(), name.into()));
    name.into_iter().chain(report.environment.under_base_config.then(|| ("underBaseConfig".to_owned(), true.into())))
}
