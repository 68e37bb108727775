//! Users' text stays text, and the page neither loads nor runs anything else.

use serde_json::{Value, json};

use super::browser::Browser;
use super::commands::assert_is_sound;
use super::shop;
use crate::support::Scratch;
use crate::support::scene::{application, list};

const HOSTILE: &str = "</title></pre></svg><img src=x onerror=f()>\"'><script>f()</script><!-- &amp; $& __proto__";

/// `text` is in names, keys, values, messages and the name of a file.
fn inputs(text: &str) -> Scratch {
    let object = |api_version: &str, kind: &str, name: &str, rest: Value| {
        let mut object =
            json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": text}});
        json_patch::merge(&mut object, &rest);
        object
    };
    let widget = |value: &str| {
        let spec =
            json!({text: format!("{text} {value}"), "long": value.repeat(200), "lines": format!("{text}\n{value}\n")});
        let status = json!({"conditions": [{"type": "Ready", "status": "False", "reason": text, "message": text}]});
        object("example.com/v1", text, text, json!({"spec": spec, "status": status}))
    };
    let stage = |name: &str, upstream: &str| {
        let request =
            json!({"origin": {"kind": "Warehouse", "name": text}, "sources": {"direct": true, "stages": [upstream]}});
        object("kargo.akuity.io/v1alpha1", "Stage", name, json!({"spec": {"requestedFreight": [request]}}))
    };
    let created = object("v1", "ConfigMap", &"n".repeat(250), json!({"data": {"a": text}}));
    let scratch = Scratch::new();
    scratch.write(&format!("git/{}.json", text.replace('/', "")), list(&[widget("new"), created]));
    scratch.write("live.json", list(&[widget("old"), stage(text, "b"), stage("b", text), stage("c", "c")]));
    scratch.write("app.json", application(text).to_string());
    scratch
}

#[test]
fn hostile_text_adds_no_element_and_no_attribute() {
    const MARKUP: &str = "[...new Set([...document.querySelectorAll('*')].flatMap((it) => \
                          [it.localName, ...it.getAttributeNames()]))]";
    let Some(mut browser) = Browser::start() else { return };
    let judged = "--app app.json --git git --live live.json";
    for line in [
        format!("diff {judged}"),
        format!("status {judged} --assume-ready-condition"),
        format!("explain {judged} --assume-ready-condition"),
        format!("plan {judged}"),
        "compare live.json git".to_owned(),
        "health live.json --assume-ready-condition".to_owned(),
        "stage --live live.json".to_owned(),
    ] {
        let page = inputs(HOSTILE).run(&format!("{line} -o html")).never_shows("Exit code 2").stdout.clone();
        let markup: Vec<String> = serde_json::from_value(browser.open(&page).eval(MARKUP)).unwrap();
        assert!(
            markup.iter().all(|name| !["img", "src"].contains(&name.as_str()) && !name.starts_with("on")),
            "{line}"
        );
        assert_eq!(browser.eval("document.scripts.length"), 1, "{line}");
        assert!(browser.on("main", "it.textContent").as_str().unwrap().contains(HOSTILE), "{line}");
        assert_is_sound(&mut browser, &line);
    }

    browser.open(&inputs(HOSTILE).run(&format!("diff {judged} -o html")).stdout).choose("Kind", HOSTILE);
    assert_eq!(browser.visible(".row > summary > .kind"), [HOSTILE]);
    assert_eq!(browser.click(".row:not([hidden]) .permalink").visible("summary:focus > .kind"), [HOSTILE]);
}

#[test]
fn an_error_stays_text_too() {
    let outcome = Scratch::new().run_args(&["diff", "--git", "<img src=x>", "--live", "<img src=x>", "-o", "html"]);
    assert!(!outcome.exits(2).prints("&lt;img src=x&gt;").stdout.contains("<img"));
}

#[test]
fn the_policy_stops_markup_that_got_past_the_escaping() {
    let Some(mut browser) = Browser::start() else { return };
    let markup = "<script>window.ran = true</script><img src=x onerror='window.ran = true'>\
                  <style>h1 { display: none }</style></main>";
    browser.open(&shop().replace("</main>", markup));
    let (effects, complaints) =
        browser.eval_with_complaints("[!!window.ran, document.querySelector('h1').checkVisibility()]");
    assert_eq!(effects, json!([false, true]));
    for directive in ["script-src", "style-src", "default-src"] {
        assert!(complaints.iter().any(|it| it.contains(directive)), "{directive}: {complaints:?}");
    }
}

#[test]
fn a_password_in_a_url_is_masked_before_its_message_is_shortened() {
    let status = |padding: usize| {
        let message =
            format!("{} postgres://app:MARKED-MARKED-MARKED@db {}", "x".repeat(padding), "y".repeat(170 - padding));
        json!({"conditions": [{"type": "Ready", "status": "False", "message": message}]})
    };
    let widget = |padding| json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": format!("w{padding}")}, "status": status(padding)});
    let scratch = Scratch::with(&[("live.json", &list(&(0..170).step_by(5).map(widget).collect::<Vec<_>>()))]);
    scratch.run("health live.json --assume-ready-condition -o html").prints("postgres://***").never_shows("MARK");
}
