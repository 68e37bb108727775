//! Which `repoURL` a checkout most likely is, where its remotes do not say.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;

use super::RepoUrl;
use crate::object::Lookup;
use crate::source::tree::{Found, Tree, Visit, path};

pub type Claims<'a> = BTreeMap<RepoUrl, Claim<'a>>;

/// The uses of one Git repository.
pub struct Claim<'a> {
    pub url: &'a str,
    /// Empty for a use that names no path of its own.
    paths: Vec<&'a str>,
}

pub fn collect_claims<'a>(value: &'a Value, claims: &mut Claims<'a>) {
    let url = value.text(&["repoURL"]);
    if !url.is_empty() && !url.contains("{{") && value.text(&["chart"]).is_empty() {
        let claim = claims.entry(RepoUrl::new(url)).or_insert(Claim { url, paths: Vec::new() });
        claim.paths.push(Some(value.text(&["path"])).filter(|path| !path.contains("{{")).unwrap_or_default());
    }
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_claims(item, claims)),
        // Values may hold a `repoURL` of any meaning.
        Value::Object(fields) => {
            fields.iter().filter(|(key, _)| *key != "helm").for_each(|(_, field)| collect_claims(field, claims))
        }
        _ => {}
    }
}

/// The repositories of which `tree` has the most paths. If it has none, only a lack of any alternative will do.
pub fn likeliest(claims: &Claims, tree: Option<Arc<Tree>>, has_no_remote: bool) -> BTreeSet<RepoUrl> {
    if has_no_remote && claims.len() == 1 {
        return claims.keys().cloned().collect();
    }
    let Some(visit) = tree.as_ref().map(Visit::new) else { return BTreeSet::new() };
    let points = |path: &&str| match path::join("", path).and_then(|path| visit.find(&path)) {
        // Every repository has a root.
        Ok(Found::Folder(folder)) if folder.is_empty() => 1,
        Ok(Found::Folder(_)) => 1 << 20,
        _ => 0_u64,
    };
    let scores: Vec<(&RepoUrl, u64)> =
        claims.iter().map(|(url, claim)| (url, claim.paths.iter().map(points).sum())).collect();
    let best = scores.iter().map(|(_, score)| *score).max().filter(|best| *best > 0);
    scores.into_iter().filter(|(_, score)| Some(*score) == best).map(|(url, _)| url.clone()).collect()
}
