//! One resource made ready for a prediction: both objects parsed, and the manifest as the deployer would send it.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::opaque::{compare_hidden_values, restore_changed_templates, take_live_values};
use crate::cluster::Cluster;
use crate::deploy::{Pair, PairedUnit, WritePolicy};
use crate::kube::apply::{Record, Request};
use crate::kube::schema::Type;
use crate::lang::Parts;
use crate::object::secret::is_secret;
use crate::object::{FieldPath, Limits, Lookup, Result, object_at};
use crate::source::Document;

#[derive(Clone)]
pub struct Write<'a> {
    pub unit: &'a PairedUnit<'a>,
    pub pair: &'a Pair<'a>,
    pub limits: &'a Limits,
    git: &'a Document,
    pub manifest: Value,
    /// `None` also for a hook whose last run is deleted first.
    pub live: Option<Value>,
    /// That of the pair, and the rules that the objects' contents call for.
    pub policy: Cow<'a, WritePolicy>,
    pub not_compared: Vec<FieldPath>,
    /// Where there is no Git: what the live object records. Without a last-applied manifest, `manifest` is null.
    pub record: Option<Record>,
    /// It is known to send nothing, and `live` lacks what only a prediction reads.
    pub is_unchanged: bool,
}

impl<'a> Write<'a> {
    pub fn new(unit: &'a PairedUnit<'a>, pair: &'a Pair<'a>, git: &'a Document, limits: &'a Limits) -> Result<Self> {
        Self::of_parts(unit, pair, git, Parts::All, limits)
    }

    /// With only `parts` of the live object.
    pub(super) fn of_parts(
        unit: &'a PairedUnit<'a>,
        pair: &'a Pair<'a>,
        git: &'a Document,
        parts: Parts,
        limits: &'a Limits,
    ) -> Result<Self> {
        let live = pair.live.filter(|_| !pair.policy.is_deleted_first);
        let live = live.map(|live| live.parse_parts(parts)).transpose()?;
        let recorded = live.as_ref().filter(|_| pair.policy.is_recorded);
        let (record, manifest) = match recorded.map(|live| Record::of(live, &unit.cluster.registry)) {
            Some((record, manifest)) => (Some(record), manifest.unwrap_or_default()),
            None => (None, git.parse()?),
        };
        let policy = Cow::Borrowed(&pair.policy);
        let mut write = Self {
            unit,
            pair,
            limits,
            git,
            manifest,
            live,
            policy,
            not_compared: Vec::new(),
            record,
            is_unchanged: false,
        };
        if write.manifest.is_null() {
            return Ok(write);
        }
        set_namespace(&mut write.manifest, &pair.id.namespace);
        write.set_aside_unknown_values()?;
        for rule in unit.policy.prepare(&pair.id, &mut write.manifest, write.live.as_ref()) {
            write.policy.to_mut().rules.push(Arc::new(rule));
        }
        Ok(write)
    }

    pub fn cluster(&self) -> &'a Cluster<'a> {
        &self.unit.cluster
    }

    pub fn ty(&self) -> &'a Type {
        self.cluster().type_of(self.git)
    }

    pub fn request(&self) -> Request<'_> {
        let request = self.cluster().request(&self.manifest, self.live.as_ref(), &self.policy.apply);
        Request { replace: self.policy.replace, ..request }
    }

    /// Values that Git holds encrypted or as placeholders, and those that a snapshot conceals.
    fn set_aside_unknown_values(&mut self) -> Result<()> {
        let ty = self.ty();
        self.not_compared = take_live_values(&mut self.manifest, self.live.as_ref(), ty);
        let Some((document, live)) = self.pair.live.zip(self.live.as_mut()) else { return Ok(()) };
        let left_out = document.make_comparable(&mut self.manifest, live)?;
        if !self.not_compared.is_empty() && !is_secret(&self.pair.id) {
            let mut written = self.git.parse()?;
            document.make_comparable(&mut written, live)?;
            restore_changed_templates(&mut self.manifest, &written, live, &self.not_compared);
            if let Some(real) = self.git.revealed() {
                compare_hidden_values(&mut self.manifest, [&written, real], live, &mut self.not_compared);
            }
        }
        let opaque: FxHashSet<_> = self.not_compared.iter().cloned().collect();
        self.not_compared.extend(left_out.into_iter().filter(|path| !opaque.contains(path)));
        Ok(())
    }
}

pub fn set_namespace(manifest: &mut Value, namespace: &str) {
    if namespace.is_empty() {
        manifest.remove_at(&["metadata", "namespace"]);
    } else if let Some(metadata) = object_at(manifest, &["metadata"]) {
        metadata.insert("namespace".to_owned(), namespace.into());
    }
}
