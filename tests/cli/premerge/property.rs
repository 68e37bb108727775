//! Green means checked: whenever the render of the head differs from the base's, the report names what differs, and
//! `--fail-on change` fails. And where nothing differs, it passes.
//!
//! The repository is edited at random. The oracle is `render`, run on each revision with that revision's own flags.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::Value;

use super::repository::{application, hook, live, map, start_change};
use crate::support::{Scratch, has_programs};

/// `DRIFTCHECK_SEEDS=1000` searches longer.
const SEEDS: u64 = 40;
const CONFIG: &str = "app = 'apps'\nrepo = '.'\nlive = 'live.yaml'\n";

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn repository() -> Scratch {
    let root = application("root", "children", "in-cluster").replace("namespace: shop", "namespace: argocd");
    Scratch::with(&[
        ("driftcheck.toml", CONFIG),
        ("apps/root.yaml", &root),
        ("apps/plain.yaml", &application("plain", "plain", "in-cluster")),
        ("children/chart.yaml", &application("chart", "chart", "in-cluster")),
        ("children/pinned.yaml", &application("pinned", "pinned", "in-cluster")),
        ("plain/a.yaml", &map("a", "k: v0")),
        ("plain/hook.yaml", &hook("name: migrate", "v0")),
        ("pinned/p.yaml", &map("p", "k: v0")),
        ("spare/s.yaml", &map("s", "k: v0")),
        ("chart/Chart.yaml", "apiVersion: v2\nname: chart\nversion: 0.1.0\n"),
        ("chart/values.yaml", "k: v0\nhook: v0\n"),
        (
            "chart/templates/all.yaml",
            &(map("c", "k: '{{ .Values.k }}'") + &hook("generateName: c-", "{{ .Values.hook }}")),
        ),
    ])
}

/// Values come from so few that an edit often undoes another, or meets live.
fn edit(scratch: &Scratch, rng: &mut Rng) {
    let value = pick(rng, &["v0", "v1", "v2"]);
    let (file, text) = match rng.usize(..11) {
        0 | 1 => {
            let (folder, name) = [("plain", "a"), ("plain", "b"), ("pinned", "p"), ("spare", "s")][rng.usize(..4)];
            let option = pick(rng, &["", "", ", annotations: {argocd.argoproj.io/compare-options: IgnoreExtraneous}"]);
            (format!("{folder}/{name}.yaml"), map(&format!("{name}{option}"), &format!("k: {value}")))
        }
        2 => ("plain/hook.yaml".into(), hook(pick(rng, &["name: migrate", "generateName: migrate-"]), value)),
        3 => (
            "plain/hook.yaml".into(),
            hook("name: migrate", value).replace("PreSync", pick(rng, &["Skip", "PostSync"])),
        ),
        4 => ("chart/values.yaml".into(), format!("k: {value}\nhook: {}\n", pick(rng, &["v0", "v1"]))),
        5 => {
            let file = pick(
                rng,
                &["plain/a.yaml", "plain/b.yaml", "plain/hook.yaml", "children/pinned.yaml", "apps/plain.yaml"],
            );
            scratch.tool(&format!("rm -f {file}"));
            return;
        }
        6 => {
            let rule = "  ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data]}]\n";
            let more = pick(rng, &["", rule, "  syncPolicy: {automated: {prune: true}}\n"]);
            (
                "apps/plain.yaml".into(),
                application("plain", pick(rng, &["plain", "plain", "spare"]), "in-cluster") + more,
            )
        }
        7 => {
            let source =
                format!("chart, helm: {{parameters: [{{name: {}, value: {value}}}]}}", pick(rng, &["k", "hook"]));
            ("children/chart.yaml".into(), application("chart", &source, "in-cluster"))
        }
        8 => {
            let source = format!("pinned, targetRevision: {}", pick(rng, &["main", "HEAD", "release"]));
            ("children/pinned.yaml".into(), application("pinned", &source, "in-cluster"))
        }
        9 => {
            let keys =
                ["exclude = 'plain.yaml'", "app-name = 'root'", "ignore = 'ConfigMap:/data'", "shard = '1/2'", ""];
            ("driftcheck.toml".into(), format!("{CONFIG}{}\n", pick(rng, &keys)))
        }
        _ => ("README.md".into(), value.to_owned()),
    };
    scratch.write(&file, text);
}

/// By Application, kind and name.
type Render = BTreeMap<(String, String, String), Vec<Value>>;

/// The manifests of the work tree, and the Applications that lead to them.
fn render(scratch: &Scratch, flags: &str) -> Render {
    let out = Scratch::new();
    scratch.run(&format!("render {flags} -o json --output-dir {}", out.path("").display())).exits(0);
    let mut all = Render::new();
    for folder in std::fs::read_dir(out.path("")).unwrap() {
        let application = folder.unwrap().file_name().into_string().unwrap();
        let text = out.read(&format!("{application}/manifests.json"));
        for document in serde_json::Deserializer::from_str(&text).into_iter::<Value>().map(Result::unwrap) {
            for object in document["items"].as_array().cloned().unwrap_or_else(|| vec![document]) {
                all.entry(key(&application, &object["kind"], &object["metadata"])).or_default().push(object);
            }
        }
        all.entry((application.clone(), "Application".to_owned(), application)).or_default();
    }
    all
}

fn key(application: &str, kind: &Value, names: &Value) -> (String, String, String) {
    let name = ["name", "generateName"].iter().filter_map(|key| names[key].as_str()).collect();
    (application.to_owned(), kind.as_str().unwrap().to_owned(), name)
}

/// What the report puts down to the change.
fn named(report: &Value) -> BTreeSet<(String, String, String)> {
    let list = |name: &str| report[name].as_array().cloned().unwrap_or_default();
    let is_changed = |resource: &Value| {
        let changes = resource["changes"].as_array().unwrap();
        resource["touched"] == true
            && resource["sync"] == "OutOfSync"
            && (changes.is_empty() || changes.iter().any(|it| it["older"] != true))
    };
    let entries = list("resources").into_iter().filter(is_changed).chain(list("edits"));
    let keys = |entry: Value| {
        let own =
            (entry["kind"] == "Application").then(|| key(entry["name"].as_str().unwrap(), &entry["kind"], &entry));
        own.into_iter().chain([key(entry["application"].as_str().unwrap_or_default(), &entry["kind"], &entry)])
    };
    entries.flat_map(keys).collect()
}

/// Says whether the renders differed.
fn try_seed(seed: u64) -> bool {
    let (scratch, rng) = (repository(), &mut Rng::with_seed(seed));
    let deployed = [("a", "plain"), ("c", "chart"), ("p", "pinned")].map(|(name, by)| live(&map(name, "k: v0"), by));
    scratch.write("live.yaml", deployed.concat()).write("pinned/p.yaml", map("p", "k: released")).commit();
    scratch.tool("git branch release");
    scratch.write("pinned/p.yaml", map("p", "k: v0"));
    // What was merged after the snapshot.
    (0..rng.usize(..4)).for_each(|_| edit(&scratch, rng));
    start_change(scratch.write("driftcheck.toml", CONFIG));
    scratch.tool("git checkout --quiet main");
    let base = render(&scratch, "");
    if rng.bool() {
        // The target branch moves on, which is not the change's doing.
        scratch.write("plain/later.yaml", map("later", "")).commit();
    }
    scratch.tool("git checkout --quiet change");
    (0..rng.usize(1..4)).for_each(|_| edit(&scratch, rng));
    let changed_files = scratch.tool("git status --porcelain");
    if rng.bool() {
        scratch.commit();
    }
    let outcome = scratch.run("diff --base main --fail-on change -o json");
    let named = named(&outcome.json());

    // What `main` renders once the change is on it, whatever the change's own flags leave out.
    scratch.commit().tool("git checkout --quiet -B main");
    let head = render(&scratch, "--no-config --app apps --repo .");
    let differing: Vec<_> = base.keys().chain(head.keys()).filter(|key| base.get(key) != head.get(key)).collect();
    let story = format!("seed {seed}:\n{changed_files}{}{}", outcome.stdout, outcome.stderr);
    for key @ (application, ..) in &differing {
        let whole = (application.clone(), "Application".to_owned(), application.clone());
        let is_named = named.contains(*key) || !head.contains_key(&whole) && named.contains(&whole);
        assert!(is_named, "{key:?} is not named with {story}");
    }
    let edits_the_check = ["apps/", "driftcheck.toml"].iter().any(|file| changed_files.contains(file));
    assert_eq!(outcome.code, Some((edits_the_check || !differing.is_empty()).into()), "{story}");
    !differing.is_empty()
}

#[test]
fn every_difference_between_the_renders_is_named_and_fails_the_gate() {
    if !has_programs(&["git", "helm"]) {
        return;
    }
    let seeds = std::env::var("DRIFTCHECK_SEEDS").map_or(SEEDS, |number| number.parse().unwrap());
    let differing = (0..seeds).filter(|seed| try_seed(*seed)).count() as u64;
    assert!((seeds / 2..seeds).contains(&differing), "{differing} of {seeds} differ: both outcomes must be tried");
}
