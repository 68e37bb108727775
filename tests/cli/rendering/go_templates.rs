//! The template engine against Go's own, which Helm carries with Sprig.

use serde_json::{Value, json};

use super::fixtures::*;
use crate::support::{Scratch, has_programs, project_path};

fn data() -> Value {
    json!({
        "name": "web", "empty": "", "on": true, "count": 3, "big": 123_456_789, "half": 0.5, "none": null,
        "items": ["b", "a", "", "b"], "app": {"tier": "front", "db": {"port": 5432, "host": "h"}},
    })
}

/// The templates of a file in `testdata/go-templates`, one on each line.
fn templates(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(project_path("testdata/go-templates").join(file)).unwrap();
    text.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// Each template gets its own copy of the data, as some change it.
fn by_helm(templates: &[String]) -> Option<Vec<String>> {
    let repository = Scratch::new();
    let each = "{{- range $i, $t := .Values.templates }}\n  k{{ $i }}: {{ tpl $t (fromJson $.Values.data) | toJson }}\n{{- end }}";
    repository
        .chart("chart", "web", "1.0.0")
        .write("chart/templates/mirror.yaml", format!("{}data:\n{each}", config_map("a")));
    repository.write("chart/values.yaml", json!({"templates": templates, "data": data().to_string()}).to_string());
    let rendered = repository.run("render --git chart -o json");
    let printed = (rendered.code == Some(0)).then(|| rendered.json())?;
    Some((0..templates.len()).map(|place| printed["data"][format!("k{place}")].as_str().unwrap().to_owned()).collect())
}

fn by_driftcheck(template: &str) -> Result<String, String> {
    let spec = format!("goTemplate: true, generators: [{{list: {{elements: [{}]}}}}]", data());
    let report =
        expand(&Scratch::new(), &app_set(&spec, &format!("name: a, annotations: {{seen: {}}}", json!(template))));
    if report.json()["sync"] == "Unknown" {
        return Err(refusal(&report));
    }
    // Helm removes these words.
    Ok(generated(&report)[0]["metadata"]["annotations"]["seen"].as_str().unwrap().replace("<no value>", ""))
}

#[test]
fn gives_what_go_gives() {
    if !has_programs(&["helm"]) {
        return;
    }
    let templates = templates("accepted.txt");
    let expected = by_helm(&templates).unwrap_or_else(|| {
        panic!(
            "Helm refuses {:?}",
            templates.iter().filter(|one| by_helm(std::slice::from_ref(one)).is_none()).collect::<Vec<_>>()
        )
    });
    let pairs =
        templates.iter().zip(expected).map(|(template, expected)| (template, by_driftcheck(template), Ok(expected)));
    let different: Vec<_> = pairs.filter(|(_, ours, expected)| ours != expected).collect();
    assert!(different.is_empty(), "{different:#?}");
}

#[test]
fn refuses_what_go_refuses() {
    if !has_programs(&["helm"]) {
        return;
    }
    for template in templates("refused.txt") {
        assert_eq!(by_helm(std::slice::from_ref(&template)), None, "{template}");
        assert_eq!(by_driftcheck(&template).ok(), None, "{template}");
    }
}
