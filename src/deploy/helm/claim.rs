//! Makes a release of a `--git` folder whose live objects Helm installed.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::ReleaseId;
use super::releases::{ambiguous, releases};
use crate::cluster::Dump;
use crate::deploy::argocd::has_tracking_id;
use crate::deploy::{Definition, Deployer, DesiredRequest, Revisions, Unit};
use crate::object::{Object, Origin, ResourceId, Warning};
use crate::source::Document;

const DEFAULT_NAMESPACE: &str = "default";

pub fn claim(revisions: &mut Revisions, request: &DesiredRequest, dump: &Dump) {
    let [folder] = &revisions.head.units[..] else { return };
    let manifests = folder.known_manifests();
    let release = match release_of(manifests, revisions.head.chart_release.as_ref(), request, dump) {
        Ok(Some(release)) => release,
        Ok(None) => return,
        Err(warning) => return revisions.head.warnings.push(warning),
    };
    let definition = Definition {
        id: ResourceId::new("helm.sh", "Release", &release.namespace, &release.name),
        origin: Origin::file(request.git.first().map(ToString::to_string).unwrap_or_default()),
        object: Arc::new(Value::Null),
        is_failed_set: false,
    };
    for Unit { deployer, definition: own, destination, .. } in
        revisions.head.units.iter_mut().chain(&mut revisions.base.units)
    {
        (*deployer, *own) = (Deployer::Helm, Some(definition.clone()));
        destination.namespace.clone_from(&release.namespace);
    }
}

/// The chart's release, or the one that the user names, or else the owner of most live objects of `manifests`.
fn release_of(
    manifests: &[Document],
    of_chart: Option<&ReleaseId>,
    request: &DesiredRequest,
    dump: &Dump,
) -> Result<Option<ReleaseId>, Warning> {
    let (name, namespace) = (request.release_name.as_deref(), request.namespace.as_deref());
    let all = releases(dump);
    if all.is_empty() {
        return Ok(None);
    }
    let mut namespaces_of: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for git in manifests {
        namespaces_of.entry((git.group(), git.kind(), git.name())).or_default().push(git.namespace());
    }
    let is_in_git = |live: &Document, default: &str| {
        let mut stated = namespaces_of.get(&(live.group(), live.kind(), live.name())).into_iter().flatten();
        stated.any(|&own| live.namespace().is_empty() || live.namespace() == if own.is_empty() { default } else { own })
    };
    let share = |(release, objects): (&ReleaseId, &Vec<&Document>)| {
        objects.iter().filter(|live| is_in_git(live, namespace.unwrap_or(&release.namespace))).count()
    };
    let shares: BTreeMap<_, _> = all.iter().map(|entry| (entry.0, share(entry))).filter(|(_, n)| *n > 0).collect();
    let fitting: Vec<_> = shares.keys().copied().filter(|release| release.fits(name, namespace)).collect();
    let most = fitting.iter().map(|release| shares[release]).max();
    // An upgrade may rename every object, so a release that is known need not share any.
    let named: Vec<_> = all.keys().filter(|release| name.is_some() && release.fits(name, namespace)).collect();
    let known = of_chart.or(named.first().copied().filter(|_| named.len() == 1));
    let release = match (&fitting.iter().copied().filter(|it| Some(shares[it]) == most).collect::<Vec<_>>()[..], name) {
        _ if let Some(known) = known => known.clone(),
        ([only], _) => (*only).clone(),
        // The objects are another release's, which Helm will refuse.
        ([], Some(name)) if !shares.is_empty() => {
            ReleaseId { namespace: namespace.unwrap_or(DEFAULT_NAMESPACE).to_owned(), name: name.to_owned() }
        }
        ([], _) => return Ok(None),
        (several, _) => return Err(ambiguous(several)),
    };
    let live: Vec<_> = dump.documents().iter().filter(|live| is_in_git(live, &release.namespace)).collect();
    if live.iter().any(|live| has_tracking_id(*live)) {
        return Ok(None);
    }
    // Hooks and the CRDs of `crds/` never bear Helm's marks.
    let counted = live.iter().filter(|live| super::hook::hook_of(**live).is_none() && !live.id().is_crd()).count();
    let is_most = known.is_some() || name.is_some() || most.unwrap_or(0) * 2 >= counted;
    match fitting.len() {
        2.. if !is_most => Err(ambiguous(&fitting)),
        _ => Ok(is_most.then_some(release)),
    }
}
