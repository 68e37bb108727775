//! Values that come from Secrets, or that SOPS has encrypted.

use serde_json::{Value, json};

use super::releases::{fleet, installed, release};
use super::{Fleet, kustomization, object, secret, with};

const FORMATS: [&str; 4] = ["diff", "explain", "diff -o markdown", "render"];

fn encrypted(kind: &str) -> String {
    format!("ENC[AES256_GCM,data:eA==,iv:eA==,tag:eA==,type:{kind}]")
}

fn with_sops(object: Value) -> Value {
    with(object, json!({"sops": {"version": "3.9.0", "mac": encrypted("str")}}))
}

fn never_shown(fleet: &Fleet, texts: &[&str]) {
    let in_text = FORMATS.map(|command| fleet.0.run(&format!("{command} --app cluster --repo . --live live.yaml")));
    for outcome in in_text.iter().chain([&fleet.run("diff")]) {
        assert!(!outcome.stdout.is_empty(), "{outcome:?}");
        texts.iter().for_each(|text| _ = outcome.never_shows(text));
    }
}

#[test]
fn numbers_from_a_secret_are_compared_and_never_shown() {
    let from = json!([{"kind": "Secret", "name": "v"}, {"kind": "Secret", "name": "v", "valuesKey": "pin", "targetPath": "pin"}]);
    let Some(fleet) = fleet(json!({"valuesFrom": from, "values": {"open": 4242}})) else { return };
    let fields = json!({"account": "{{ .Values.account }}", "whole": "id={{ int64 .Values.account }}", "next": "{{ add1 .Values.pin }}",
        "pin": "PIN", "open": "OPEN"});
    let template = object("example.com/v1", "Thing", "site", fields).to_string();
    fleet.0.write(
        "chart/templates/a.yaml",
        template.replace("\"PIN\"", " {{ .Values.pin }} ").replace("\"OPEN\"", " {{ .Values.open }} "),
    );
    fleet.put("cluster/v.yaml", &[secret("v", json!({"values.yaml": "account: 918273645", "pin": "73519"}))]);
    let real = fleet.rendered("site");
    let expected =
        json!({"account": "9.18273645e+08", "whole": "id=918273645", "next": "73520", "pin": 73519, "open": 4242});
    assert_eq!(real["spec"], expected);
    fleet.run("render").prints("4242");
    let secrets = ["18273645", "73519", "73520", "86420"];
    never_shown(&fleet, &secrets);

    let live =
        with(real, json!({"metadata": with(installed(json!({}))["metadata"].take(), json!({"managedFields": null}))}));
    let sync = |live| fleet.put("live.yaml", &[live]).run("diff").resource("Thing/site")["sync"].take();
    assert_eq!(sync(live.clone()), "Synced");
    assert_eq!(sync(with(live, json!({"spec": {"pin": 86420}}))), "OutOfSync");
    never_shown(&fleet, &secrets);
}

#[test]
fn a_number_that_a_parent_substitutes_from_a_secret_is_hidden_in_the_release() {
    let Some(fleet) = fleet(json!({"values": {"port": "${PORT}"}})) else { return };
    let from = json!({"postBuild": {"substituteFrom": [{"kind": "Secret", "name": "v"}]}});
    fleet.put("cluster/web.yaml", &[kustomization("web", from), secret("v", json!({"PORT": "43519"}))]);
    let service =
        "{apiVersion: v1, kind: Service, metadata: {name: site}, spec: {ports: [{port: {{ .Values.port }} }]}}";
    fleet.0.write("chart/templates/a.yaml", service);
    assert_eq!(fleet.rendered("site")["spec"]["ports"][0]["port"], 43519);
    assert_eq!(fleet.run("diff").resource("Service/site")["rejected"], Value::Null);
    never_shown(&fleet, &["43519"]);
}

#[test]
fn a_secret_is_hidden_where_the_chart_takes_no_other_value_or_fails() {
    let Some(fleet) = fleet(json!({"valuesFrom": [{"kind": "Secret", "name": "v"}]})) else { return };
    fleet.put("cluster/v.yaml", &[secret("v", json!({"values.yaml": "{pin: 73519, data: {a: 'pin 73519'}}"}))]);
    let check = |test: &str| {
        format!("{{{{ if {test} (int .Values.pin) 73519 }}}}{{{{ fail (toString .Values.pin) }}}}{{{{ end }}}}")
    };
    fleet.0.write("chart/templates/check.yaml", check("ne"));
    fleet.run("render").exits(0).prints("<hidden:secret>").never_shows("73519");
    fleet.0.write("chart/templates/check.yaml", check("eq"));
    fleet.run("render").exits(2).complains("<hidden:secret>").never_shows("73519");
}

#[test]
fn an_encrypted_secret_needs_decryption_and_only_its_keys_are_compared() {
    let Some(fleet) = Fleet::new(json!({})) else { return };
    fleet.put("web/a.yaml", &[with_sops(secret("a", json!({"k": encrypted("str")})))]);
    assert!(fleet.run("diff").resource("Secret/a")["rejected"]["message"].to_string().contains("spec.decryption"));
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"decryption": {"provider": "sops"}}))]);
    let judged = |data: Value| {
        let labels = super::applied("a", json!({}))["metadata"]["labels"].take();
        let live =
            with(secret("a", Value::Null), json!({"stringData": null, "data": data, "metadata": {"labels": labels}}));
        fleet.put("live.yaml", &[live]).run("diff").resource("Secret/a")
    };
    let same = judged(json!({"k": "eA=="}));
    assert!(same["sync"] == "Synced" && same["notCompared"].is_array(), "{same}");
    assert_eq!(judged(json!({"other": "eA=="}))["sync"], "OutOfSync");
}

#[test]
fn encrypted_helm_values_are_not_compared_or_make_the_release_unknown() {
    let Some(fleet) = fleet(json!({})) else { return };
    fleet.put("cluster/web.yaml", &[kustomization("web", json!({"decryption": {"provider": "sops"}}))]);
    fleet.put("live.yaml", &[installed(json!({"a": "hunter2", "b": "1"}))]);
    let diff = |objects: &[Value]| fleet.put("web/release.yaml", objects).run("diff");
    let inline = |kind, plain| [with_sops(release(json!({"values": {"data": {"a": encrypted(kind), "b": plain}}})))];
    let site = diff(&inline("str", "1")).never_shows("hunter2").resource("ConfigMap/site");
    assert!(site["sync"] == "Synced" && site["notCompared"].is_array(), "{site}");
    assert_eq!(diff(&inline("str", "2")).resource("ConfigMap/site")["sync"], "OutOfSync");
    assert_eq!(diff(&inline("bool", "1")).prints("an encrypted boolean or number").json()["sync"], "Unknown");
    let file = with_sops(secret("v", json!({"values.yaml": encrypted("str")})));
    let report = diff(&[release(json!({"valuesFrom": [{"kind": "Secret", "name": "v"}]})), file]);
    assert_eq!(report.prints("could change anything in the release").json()["sync"], "Unknown");
}
