//! A small GitOps repository with one Application, whose `main` is live and whose branch `change` is checked out.

use crate::support::{Outcome, Scratch, has_programs};

pub const URL: &str = "https://git.example.com/r.git";

pub fn application(name: &str, path: &str, cluster: &str) -> String {
    format!(
        "---\napiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: {name}, namespace: argocd}}\nspec:\n  \
         project: default\n  source: {{repoURL: '{URL}', path: {path}}}\n  destination: {{name: {cluster}, namespace: shop}}\n"
    )
}

pub fn map(name: &str, data: &str) -> String {
    format!("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata: {{{data}}}\n")
}

/// As a sync of `application` leaves `manifest`.
pub fn live(manifest: &str, application: &str) -> String {
    let field = |key: &str| manifest.split(key).nth(1).unwrap().split(['}', ',', '\n']).next().unwrap();
    let group = field("apiVersion: ").rsplit_once('/').map_or("", |(group, _)| group);
    let id = format!("{application}:{group}/{}:shop/{}", field("kind: "), field("{name: "));
    manifest.replacen(
        "metadata: {",
        &format!("metadata: {{namespace: shop, annotations: {{argocd.argoproj.io/tracking-id: '{id}'}}, "),
        1,
    )
}

pub fn hook(name: &str, command: &str) -> String {
    format!(
        "---\napiVersion: batch/v1\nkind: Job\nmetadata: {{{name}, annotations: {{argocd.argoproj.io/hook: PreSync}}}}\n\
         spec: {{template: {{spec: {{restartPolicy: Never, containers: [{{name: m, image: m, args: ['{command}']}}]}}}}}}\n"
    )
}

/// Commits `main`, and starts the change.
pub fn start_change(scratch: &Scratch) {
    scratch.commit().tool(&format!("git remote add origin {URL}"));
    scratch.tool("git checkout --quiet -b change");
}

/// `more` is on `main` too, and not live. `None` without Git.
pub fn shop(more: &[(&str, &str)]) -> Option<Scratch> {
    let settings = map("settings", "colour: red, size: small");
    let scratch = Scratch::with(&[
        ("apps/shop.yaml", &application("shop", "shop", "in-cluster")),
        ("shop/settings.yaml", &settings),
        ("live.yaml", &live(&settings, "shop")),
    ]);
    more.iter().for_each(|(name, text)| _ = scratch.write(name, text));
    has_programs(&["git"]).then(|| start_change(&scratch)).map(|()| scratch)
}

pub fn check(scratch: &Scratch, flags: &str) -> Outcome {
    scratch.run(&format!("diff --app apps --repo . --live live.yaml --base main {flags}"))
}

pub fn replace(scratch: &Scratch, file: &str, old: &str, new: &str) {
    assert!(scratch.read(file).contains(old), "{file} lacks {old}");
    scratch.write(file, scratch.read(file).replace(old, new));
}
