//! A ConfigMap or Secret whose name ends in a hash of its content is renamed by every edit.
//!
//! `settings-9h2kc4b7mt` to create and `settings-5d8f6g7t2c` to prune are shown as one rename, with the real difference.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::judge::stored_form;
use super::{Action, Change, Detail, Rename, Report, secrets};
use crate::diff;
use crate::kube::apply::Cause;
use crate::kube::schema::{Registry, Type};
use crate::object::secret::is_secret;
use crate::object::{Lookup, Object, ResourceId, Result};
use crate::source::Document;

/// `document` gives the manifest, or the old object of a prune, of the resource at an index.
/// `live` looks up another object in that resource's cluster.
pub fn add_renames<'a>(
    report: &mut Report,
    detail: Detail,
    document: impl Fn(usize) -> &'a Document,
    live: impl Fn(usize, &ResourceId) -> Option<&'a Document>,
) -> Result<()> {
    let with_action = |action| {
        let resources =
            report.comparisons().enumerate().filter(move |(_, (_, comparison))| comparison.action == action);
        resources.filter_map(|(index, (resource, _))| Some(((resource.application_index, stem(&resource.id)?), index)))
    };
    let creates: Vec<_> = with_action(Action::Create).collect();
    if creates.is_empty() {
        return Ok(());
    }
    let mut prunes: FxHashMap<_, _> = with_action(Action::Prune).collect();
    let replaced = replaced_names(report);
    for (key, index) in creates {
        let id = report.resources[index].id.clone();
        let pruned = prunes.remove(&key);
        let referred = || live(index, &ResourceId { name: replaced.get(&id.name)?.clone(), ..id.clone() });
        let Some(old) = pruned.map(&document).or_else(referred) else { continue };
        let mut changes = content_changes(old, document(index))?;
        if is_secret(&id) && !detail.show_secrets {
            changes.iter_mut().for_each(secrets::mask_change);
        }
        if let Some(comparison) = &mut report.resources[index].comparison {
            comparison.rename = Some(Rename { from: old.name().to_owned(), changes });
        }
        if let Some(comparison) = pruned.and_then(|pruned| report.resources[pruned].comparison.as_mut()) {
            comparison.renamed_to = Some(id.name);
        }
    }
    Ok(())
}

/// The identity without the hash, if the name ends in one.
fn stem(id: &ResourceId) -> Option<ResourceId> {
    let (stem, suffix) = id.name.rsplit_once('-').filter(|_| id.is("", "ConfigMap") || id.is("", "Secret"))?;
    // Kustomize avoids vowels, so a suffix with neither a digit nor its alphabet is a word.
    let is_hash = (8..=16).contains(&suffix.len())
        && (suffix.contains(|c: char| c.is_ascii_digit()) || suffix.chars().all(|c| "bcdfghkmt".contains(c)));
    is_hash.then(|| ResourceId { name: stem.to_owned(), ..id.clone() })
}

/// The old value of each string that a change replaces: with no prune, a workload's reference names the predecessor.
fn replaced_names(report: &Report) -> FxHashMap<String, String> {
    let text = |value: &Option<Value>| value.as_ref()?.as_str().map(str::to_owned);
    let changes = report.comparisons().flat_map(|(_, comparison)| &comparison.changes);
    changes.filter_map(|change| text(&change.to).zip(text(&change.from))).collect()
}

fn content_changes(old: &Document, new: &Document) -> Result<Vec<Change>> {
    let (live, mut manifest) = (old.parse()?, new.parse()?);
    old.make_comparable(&mut manifest, &live)?;
    let [old, new] = [live, manifest].map(|object| {
        let mut content = stored_form(object, &Registry::default());
        content.remove_at(&["metadata"]);
        content
    });
    Ok(diff::changes(&old, &new, Type::any()).into_iter().map(|change| Change::new(change, Cause::Git, None)).collect())
}
