//! Bad input gets one message with its file, line and cause.

use super::{WIDGET, config_map, read};
use crate::support::Scratch;

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, message) in [
        (format!("{}---\n{WIDGET}spec:\n  a: 1\n b: 2\n", config_map("a")), "in.yaml:12: invalid YAML"),
        (format!("{WIDGET}spec:\n\ta: 1\n"), "in.yaml:6: invalid YAML: tab"),
        (format!("{WIDGET}spec: *absent\n"), "in.yaml:5: invalid YAML"),
        (format!("{WIDGET}spec: &self [*self]\n"), "in.yaml:5: invalid YAML: an anchor holds an alias of itself"),
        (format!("{WIDGET}spec: .inf\n"), "in.yaml:5: infinity"),
        (format!("{WIDGET}spec: a\0b\n"), "in.yaml:5: invalid YAML: it holds a control character"),
        ("{\n\"kind\": \"A\"\n\"spec\": 1}".to_owned(), "in.yaml:3: invalid JSON"),
        (format!("```yaml\n{WIDGET}```\n"), "in.yaml:1: invalid YAML: the text is inside a Markdown code fence"),
        (WIDGET.replace("kind: ", "kind:\u{a0}"), "in.yaml:2: invalid YAML: there is a no-break space"),
        ("replicas: 2\n".to_owned(), "in.yaml:1: the object has no kind"),
        ("apiVersion: v1\nkind: Service\n".to_owned(), "in.yaml:1: the Service has no metadata.name"),
        (config_map("2024"), "in.yaml:1: metadata.name is not a string; quote it"),
        ("NAME READY\nweb 1/1\n".to_owned(), "in.yaml:1: expected a Kubernetes object"),
    ] {
        read(text).exits(2).complains(message);
    }
}

#[test]
fn a_missing_file_is_named() {
    Scratch::new().run("normalize absent.yaml").exits(2).complains("absent.yaml: cannot be read");
}

#[test]
fn an_unrendered_helm_template_is_called_so() {
    for (text, line) in [
        (config_map("{{ .Release.Name }}"), 4),
        (config_map("\"{{ .Release.Name }}-web\""), 1),
        (format!("{{{{- if .Values.enabled }}}}\n{}{{{{- end }}}}\n", config_map("a")), 1),
        (config_map("a") + "data:\n  key: {{ $value }}\n", 6),
    ] {
        let outcome = Scratch::with(&[("m/t.yaml", &text)]).run("normalize m");
        outcome.exits(2).complains(&format!("t.yaml:{line}: this is an unrendered Helm template"));
    }
}

#[test]
fn a_template_inside_a_string_is_not_blamed_for_another_error() {
    let outcome = read(format!("{WIDGET}spec:\n  summary: '{{{{ $labels.pod }}}} is down'\n  a: [\n"));
    outcome.exits(2).complains("invalid YAML").never_shows("Helm");
}

#[test]
fn no_parse_error_quotes_a_secret() {
    let secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: s\nstringData:\n  password: ";
    for value in
        ["\"hunter2", "hunter2: x", "*hunter2", "@hunter2", "!!int hunter2", "[hunter2", "\"\\hunter2\"", "!h!unter2 x"]
    {
        read(format!("{secret}{value}\n")).exits(2).complains("in.yaml:").never_shows("unter2").never_shows("@");
    }
    for json in [r#"{"kind": "Secret", "items": "hunter2", "#, r#"{"kind": "Secret", "data": {"a": "hunter2"x}}"#] {
        read(json).exits(2).never_shows("hunter2");
    }
}
