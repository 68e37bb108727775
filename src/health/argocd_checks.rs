//! Which kinds a release of Argo CD has a script for, and how to fetch those scripts.

use std::path::Path;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::object::{Pattern, Release};

/// The release whose rules hold unless the user names another.
pub const NEWEST_RELEASE: Release = Release(3, 5);
const REPOSITORY: &str = "https://github.com/argoproj/argo-cd.git";

/// The first release that checks each `GROUP/KIND`.
#[derive(Default)]
struct List {
    exact: FxHashMap<&'static str, Release>,
    wildcards: Vec<(Pattern, Release)>,
}

static LIST: LazyLock<List> = LazyLock::new(|| {
    let mut list = List::default();
    for line in include_str!("argocd_checks.txt").lines().filter(|line| !line.starts_with('#')) {
        let (name, release) = line.split_once(' ').expect("a line holds a kind and a release");
        let release = release.parse().expect("a release is X.Y");
        match name.contains('*') {
            true => list.wildcards.push((Pattern::new(name).expect("a wildcard is a valid pattern"), release)),
            false => drop(list.exact.insert(name, release)),
        }
    }
    list
});

/// The first release that has a script for `GROUP/KIND`, if any does.
pub fn first_to_check(name: &str) -> Option<Release> {
    let wildcards = LIST.wildcards.iter().filter(|(pattern, _)| pattern.matches(name));
    wildcards.map(|(_, release)| *release).chain(LIST.exact.get(name).copied()).min()
}

/// The shell commands that put the scripts of the latest patch of `release` into `folder`, ready for `--health-dir`.
pub fn fetch_commands(release: Release, folder: &Path) -> Vec<String> {
    let folder = folder.to_string_lossy();
    let folder = shlex::try_quote(&folder).unwrap_or_default();
    vec![
        "argocd_clone=$(mktemp -d)".to_owned(),
        format!(
            "git clone --quiet --depth 1 --filter=blob:none --sparse --branch release-{release} {REPOSITORY} \"$argocd_clone\""
        ),
        "git -C \"$argocd_clone\" sparse-checkout set resource_customizations".to_owned(),
        format!("mkdir -p -- {folder}"),
        format!("cp -R -- \"$argocd_clone/resource_customizations/.\" {folder}"),
        "rm -rf \"$argocd_clone\"".to_owned(),
    ]
}
