//! The page of each command says what its JSON says, and shows what that command is for.

use serde_json::{Value, json};

use super::browser::Browser;
use super::{ROWS, shop};
use crate::support::{Outcome, driftcheck, has_programs};

const APP_OF_APPS: &str = "--app examples/app-of-apps/root.yaml --repo examples/app-of-apps \
                           --live examples/app-of-apps/live.yaml --argocd-cm examples/app-of-apps/argocd-cm.yaml";
const STUCK_WAVE: &str = "--app testdata/incidents/apps/stuck-wave.yaml --repo testdata/incidents/repo \
                          --live testdata/incidents/live/stuck-wave.yaml";
const FLUX: &str = "--config examples/flux/driftcheck.toml";
const HELM: &str = "--git examples/hand-edits/cache -n shop --live examples/hand-edits/live.yaml";
const DUMP_ALONE: &str = "--live examples/hand-edits/live.yaml";
const KARGO: &str = "stage --live examples/kargo --kargo-version 1.9 --now 2026-03-01T12:00:00Z";

fn page(line: &str) -> String {
    driftcheck(&format!("{line} -o html")).stdout
}

/// The sync status and the health of each entry of a list of the JSON report, in any order.
fn statuses(report: &Outcome, lists: &[&str]) -> Vec<String> {
    let word = |status: &Value| status.as_str().or(status["status"].as_str()).unwrap_or_default().to_owned();
    let entries = lists.iter().flat_map(|list| report.list(list));
    sorted(entries.map(|it| format!("{} {}", word(&it["sync"]), word(&it["health"]))).collect())
}

/// The same from the badges of the page.
fn badges(browser: &mut Browser, class: &str) -> Vec<String> {
    let word = |words| format!("it.textContent.match(/\\b({words})\\b/)?.[0] ?? ''");
    let [sync, health] = ["Synced|OutOfSync|Unknown", "Healthy|Progressing|Degraded|Missing|Suspended"].map(word);
    let all = format!("[...document.querySelectorAll('.{class} > summary > .states')]");
    sorted(serde_json::from_value(browser.eval(&format!("{all}.map((it) => `${{{sync}}} ${{{health}}}`)"))).unwrap())
}

fn sorted(mut texts: Vec<String>) -> Vec<String> {
    texts.sort();
    texts
}

/// With all unfolded at the width of a small phone. Each link leads to exactly one place.
#[track_caller]
pub fn assert_is_sound(browser: &mut Browser, about: &str) {
    let faults = "(() => {
        document.querySelectorAll('details').forEach((it) => it.open = true);
        const ids = [...document.querySelectorAll('[id]')].map((it) => it.id);
        const links = [...document.querySelectorAll('[href]')].map((it) => it.getAttribute('href'));
        const texts = [...document.querySelectorAll('body :not(.graph *)')];
        return {
            repeated: ids.filter((id, at) => ids.indexOf(id) !== at),
            dead: links.filter((link) => !ids.some((id) => link === `#${id}`)),
            cutOff: texts.filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.outerHTML),
            scrollsSideways: document.documentElement.scrollWidth > document.documentElement.clientWidth,
        };
    })()";
    let none = json!({"repeated": [], "dead": [], "cutOff": [], "scrollsSideways": false});
    assert_eq!(browser.resize(320, 640).eval(faults), none, "{about}");
}

#[test]
fn every_command_gives_the_statuses_and_the_exit_code_of_its_json() {
    let Some(mut browser) = has_programs(&["helm", "kustomize"]).then(Browser::start).flatten() else { return };
    let mut lines = vec![KARGO.to_owned(), "health examples/synced-but-degraded/live.yaml".to_owned()];
    for inputs in [APP_OF_APPS, STUCK_WAVE, FLUX, HELM, DUMP_ALONE] {
        let commands =
            ["diff", "status", "explain", "plan"].into_iter().filter(|it| (*it, inputs) != ("plan", DUMP_ALONE));
        lines.extend(commands.map(|command| format!("{command} {inputs}")));
    }
    for line in lines {
        let (report, page) = (driftcheck(&format!("{line} -o json")), driftcheck(&format!("{line} -o html")));
        let code = report.code.filter(|code| *code < 2).unwrap_or_else(|| panic!("{line}: {}", report.stderr));
        browser.open(&page.exits(code).stdout);
        assert_eq!(browser.visible(".ending .tag"), [format!("Exit code {code}")], "{line}");
        assert_eq!(badges(&mut browser, "row"), statuses(&report, &["resources", "handMade"]), "{line}");
        assert_eq!(badges(&mut browser, "application"), statuses(&report, &["applications"]), "{line}");
        let findings = browser.on("main", "it.textContent");
        for warning in report.list("warnings") {
            assert!(findings.as_str().unwrap().contains(warning["message"].as_str().unwrap()), "{line}: {warning}");
        }
        assert_is_sound(&mut browser, &line);
    }
}

#[test]
fn a_diff_marks_the_changed_words_and_gives_the_cause_and_the_file() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open_at(&shop(), "#resource/Deployment.apps/shop/web");
    assert_eq!(browser.visible(":target .source"), ["examples/shop/manifests/web.yaml:1"]);
    assert_eq!(
        browser.visible(":target .field"),
        ["spec.replicas drift (kubectl)", "spec.template.spec.containers[name=web].image git"]
    );
    assert_eq!(browser.visible(":target :is(del, ins)"), ["5", "2", "web:1.4", "web:1.5"]);
    browser.open_at(&shop(), "#resource/ConfigMap/shop/proxy");
    assert_eq!(browser.visible(":target mark"), ["30s", "60s"]);
    assert!(browser.visible(".whole").concat().contains("new-checkout: \"on\""));
}

#[test]
fn compare_speaks_of_two_versions_and_not_of_a_cluster() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open(&page("compare examples/shop/live.yaml examples/shop/manifests"));
    assert_eq!(browser.visible(".sides")[0], "Old New");
    let words = browser.visible(".row .badge");
    assert!(["Added", "Changed", "Same"].iter().all(|word| words.contains(&(*word).to_owned())), "{words:?}");
    assert!(!words.concat().contains("Sync"));
}

#[test]
fn an_application_stands_under_the_one_that_renders_it() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open(&page(&format!("status {APP_OF_APPS}")));
    assert_eq!(sorted(browser.visible(".application .application > summary > b")), ["database", "web"]);
    assert_eq!(browser.choose("Kind", "Deployment").visible(ROWS).len(), 2);
}

#[test]
fn an_incident_leads_with_its_cause_and_the_plan_shows_where_it_stops() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open(&page(&format!("explain {STUCK_WAVE}")));
    assert_eq!(browser.visible("h2")[0], "Causes");
    assert!(browser.visible(".cause > .message")[0].contains("CrashLoopBackOff"));

    browser.open(&page(&format!("plan {STUCK_WAVE}")));
    assert_eq!(browser.visible(".wave.stop h4"), ["Sync wave 1 the sync waits here"]);
    assert_eq!(browser.visible(".wave.stop + .unreached h4"), ["Sync wave 2 not reached"]);
    assert_eq!(browser.click(".wave.stop a").visible("summary:focus > .kind"), ["Deployment"]);
}

#[test]
fn stages_are_a_graph_from_left_to_right_that_links_to_their_reasons() {
    let Some(mut browser) = Browser::start() else { return };
    browser.open(&page(KARGO));
    let names = browser.eval(
        "[...document.querySelectorAll('.node .name')].sort((a, b) => a.getBBox().x - b.getBBox().x)\
         .map((it) => it.textContent.trim())",
    );
    assert_eq!(names, json!(["main", "test", "staging", "production"]));
    assert_eq!(browser.visible(".edge").len(), 3);
    // The Stage that is Healthy and stalled is not green.
    let named = |tone| browser.visible(&format!(".node.{tone} .name")).concat();
    assert_eq!(["good", "notable", "bad"].map(named), ["test", "staging", "production"]);
    assert!(browser.click(".node.bad").visible(":target").concat().contains("rule wrong-revision"));
}
