//! Pairs each manifest with its live object. Every step then works on these pairs.

use std::collections::BTreeSet;
use std::ptr;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::by_identity;
use super::prerequisites::require_prerequisites;
use crate::cluster::{Cluster, Dump, Dumps};
use crate::deploy::{Deployers, Desired, Pair, PairedUnit, Unit};
use crate::object::{Destination, Error, Release, ResourceId, Result, Warning, words};
use crate::source::Document;

/// What the units of every revision are paired against.
#[derive(Clone, Copy)]
pub struct Surroundings<'a, 'b> {
    pub deployers: &'b Deployers<'a>,
    pub dumps: &'a Dumps,
    /// From `--crd`.
    pub crds: &'a [Document],
    /// The user's choice for manifests that name no namespace.
    pub namespace: Option<&'a str>,
    /// `--kube-version`
    pub release: Option<Release>,
    /// Where the units of the head go.
    pub destinations: &'a [Destination],
    /// The desired state before the change under review.
    pub base: Option<&'a Desired>,
}

/// The units of `desired` in the order of their names.
pub fn pair_units<'a>(
    desired: &'a Desired,
    surroundings: Surroundings<'a, '_>,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<PairedUnit<'a>>> {
    let mut units: Vec<_> = desired.units.iter().zip(clusters(desired, surroundings)?).collect();
    units.sort_by_key(|(unit, _)| unit.definition.as_ref().map(|it| (&it.id.name, &it.id.namespace)));
    let revision = surroundings.deployers.revision(desired)?;
    let pair = |(unit, cluster): (&'a Unit, Arc<Cluster<'a>>)| {
        let mut warnings = Vec::new();
        let policy =
            surroundings.deployers.policy_for(unit, Some(&revision), &cluster, surroundings.base, &mut warnings)?;
        let objection = policy.objection().map(|condition| condition.message.clone());
        let failure = policy.fault().map(ToString::to_string).or(objection);
        let failure = failure.or_else(|| unit.manifests.as_ref().err().map(ToString::to_string));
        let namespace =
            if policy.has_default_namespace() { unit.default_namespace(surroundings.namespace) } else { "" };
        let unknown = failure.or_else(|| cluster.dump.is_none().then(|| no_dump(&unit.destination)));
        let parent = unit.parent.map(|parent| &desired.units[parent]);
        let mut paired = PairedUnit { unit, parent, cluster, policy, pairs: Vec::new(), unknown };
        paired.pairs = pairs(&paired, namespace, &mut warnings)?;
        Ok((paired, warnings))
    };
    let paired: Vec<Result<_>> = units.into_par_iter().map(pair).collect();
    let keep = |(unit, own): (_, Vec<_>)| {
        warnings.extend(own);
        unit
    };
    let mut units: Vec<_> = paired.into_iter().collect::<Result<Vec<_>>>()?.into_iter().map(keep).collect();
    require_prerequisites(&mut units, warnings);
    Ok(units)
}

fn no_dump(destination: &Destination) -> String {
    let cluster = destination.cluster();
    format!("no dump of the cluster {cluster}; add --cluster {}", words::shell_word(&format!("{cluster}=FILE")))
}

fn pairs<'a>(unit: &PairedUnit<'a>, namespace: &str, warnings: &mut Vec<Warning>) -> Result<Vec<Pair<'a>>> {
    let PairedUnit { cluster, policy, .. } = unit;
    let mut excluded = Vec::new();
    let identified =
        unit.unit.known_manifests().iter().map(|manifest| (cluster.identify(manifest, namespace), manifest));
    let applied = identified.filter(|(id, manifest)| {
        policy.exclusion(id).map(|warning| excluded.push(warning.at(manifest.origin()))).is_none()
    });
    let in_git = by_identity(applied, warnings);
    warnings.append(&mut excluded);
    let is_in_git = |id: &ResourceId| in_git.contains_key(&id.clone().into());
    let left =
        in_git.iter().filter(|(key, git)| cluster.live(&key.id).is_some_and(|live| policy.leaves_behind(git, live)));
    let left = left.map(|(key, _)| key.id.clone()).collect();
    let prunes = if unit.unknown.is_none() { [policy.prunes(&is_in_git)?, left].concat() } else { Vec::new() };
    let prunes: BTreeSet<_> =
        prunes.into_iter().filter(|id| policy.exclusion(id).is_none() && policy.sees(id)).collect();

    let in_git = in_git.into_iter().map(|(key, git)| (key.id, Some(git)));
    let mut sides: Vec<_> = in_git.chain(prunes.into_iter().map(|id| (id, None))).collect();
    sides.sort_by(|a, b| a.0.cmp(&b.0));
    let pair = |(id, git): (ResourceId, Option<&'a Document>)| {
        let live = cluster.live(&id).filter(|_| policy.sees(&id));
        Pair { policy: policy.write_policy(&id, git, live), id, git, live }
    };
    Ok(sides.into_par_iter().map(pair).collect())
}

/// The cluster of each unit. There is one for each dump in use.
fn clusters<'a>(desired: &'a Desired, surroundings: Surroundings<'a, '_>) -> Result<Vec<Arc<Cluster<'a>>>> {
    let Surroundings { dumps, crds, destinations, .. } = surroundings;
    let servers: FxHashSet<_> = destinations.iter().map(|to| dumps.server_of(to)).collect();
    let mut groups: Vec<(Option<&Dump>, Vec<&Document>)> = Vec::new();
    let mut group_of = Vec::new();
    for unit in &desired.units {
        let dump = match unit.definition {
            Some(_) => dumps.dump_for(&unit.destination, servers.len() <= 1),
            None => Some(dumps.own().ok_or_else(|| Error::new("manifests with no Application need --live"))?),
        };
        let known = groups.iter().position(|(other, _)| other.map(ptr::from_ref) == dump.map(ptr::from_ref));
        let group = known.unwrap_or_else(|| {
            groups.push((dump, Vec::new()));
            groups.len() - 1
        });
        groups[group].1.extend(unit.known_manifests().iter().filter(|git| !unit.deployer.keeps_live_crd(git, dump)));
        group_of.push(group);
    }
    let cluster = |(dump, manifests): &(_, Vec<_>)| {
        Cluster::in_release(surroundings.release, *dump, manifests, crds).map(Arc::new)
    };
    let clusters = groups.iter().map(cluster).collect::<Result<Vec<_>>>()?;
    Ok(group_of.into_iter().map(|group| Arc::clone(&clusters[group])).collect())
}
