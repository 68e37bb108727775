//! The manifests of the desired state, with no verdict on them.

use std::ptr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Engine, Request, select};
use crate::deploy::Unit;
use crate::object::{Error, Object, ResourceId, Result, Warning};
use crate::source::Document;
use crate::sync::by_identity;

/// The manifests of one Application, or those that have none.
pub struct Rendered {
    pub name: Option<String>,
    /// What its deployer calls it.
    pub noun: &'static str,
    pub manifests: Result<Vec<Document>>,
}

impl Engine {
    /// Every unit, by name. The dumps only tell charts and generators of their clusters.
    pub fn render(&self, request: &Request, warnings: &mut Vec<Warning>) -> Result<Vec<Rendered>> {
        let dumps = self.read_dumps(&request.live, warnings)?;
        let (settings, _) = self.read_settings(&request.argocd_cm, dumps.own())?;
        let mut desired = self.load(&request.desired, None, &settings, &dumps)?.head;
        warnings.append(&mut desired.warnings);
        let selected = select::manifests(&request.selection, &desired, request.desired.namespace.as_deref(), warnings)?;
        let render = |(name, unit): (_, &Unit)| {
            let mut manifests =
                unit.manifests.as_ref().map(|all| last_of_each(all, unit, warnings)).map_err(Error::clone);
            manifests.iter_mut().for_each(|manifests| manifests.retain(|manifest| selected(unit, manifest)));
            Rendered {
                name,
                noun: unit.noun(),
                manifests: unit.deployer.check_manifests(unit, &request.options, &settings).and(manifests),
            }
        };
        Ok(named(&desired.units).into_iter().map(render).collect())
    }
}

/// `manifests` without those that a later one of the same identity replaces.
fn last_of_each(manifests: &[Document], unit: &Unit, warnings: &mut Vec<Warning>) -> Vec<Document> {
    let identify = |manifest: &Document| match manifest.id() {
        id if id.namespace.is_empty() => ResourceId { namespace: unit.destination.namespace.clone(), ..id },
        id => id,
    };
    let kept = by_identity(manifests.iter().map(|manifest| (identify(manifest), manifest)), warnings);
    let kept: FxHashSet<_> = kept.into_values().map(ptr::from_ref).collect();
    manifests.iter().filter(|manifest| kept.contains(&ptr::from_ref(*manifest))).cloned().collect()
}

/// The units by name. A name that several namespaces use is `NAMESPACE_NAME`, as in Argo CD, and one
/// that two kinds use there ends in `_KIND`.
fn named(units: &[Unit]) -> Vec<(Option<String>, &Unit)> {
    let mut uses: FxHashMap<&str, Vec<&ResourceId>> = FxHashMap::default();
    let ids = units.iter().filter_map(|unit| Some(&unit.definition.as_ref()?.id));
    ids.for_each(|id| uses.entry(&id.name).or_default().push(id));
    let name = |unit: &Unit| {
        let ResourceId { namespace, name, kind, .. } = &unit.definition.as_ref()?.id;
        let namesakes = &uses[name.as_str()];
        Some(match namesakes.iter().filter(|other| other.namespace == *namespace).count() {
            _ if namesakes.len() == 1 => name.clone(),
            1 => format!("{namespace}_{name}"),
            _ => format!("{namespace}_{name}_{kind}"),
        })
    };
    let mut named: Vec<_> = units.iter().map(|unit| (name(unit), unit)).collect();
    named.sort_by(|a, b| a.0.cmp(&b.0));
    named
}
