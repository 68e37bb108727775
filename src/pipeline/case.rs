//! One resource made ready for a prediction: both objects parsed, and the manifest as the deployer would send it.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::opaque::{restore_changed_templates, take_live_values};
use super::run::{Pair, Run};
use crate::argocd::SyncOptions;
use crate::argocd::ignore::Rule;
use crate::kube::apply::{ARGO_CD, Migration, Mode, Request};
use crate::kube::schema::{KindSchema, Registry, Type};
use crate::object::secret::is_secret;
use crate::object::{FieldPath, Lookup, Object, Result, object_at};
use crate::source::Document;

#[derive(Clone)]
pub struct Case<'a> {
    pub run: &'a Run<'a>,
    pub pair: &'a Pair<'a>,
    git: &'a Document,
    pub manifest: Value,
    /// `None` also for a hook, which is made anew each time.
    pub live: Option<Value>,
    pub sync_options: SyncOptions,
    pub not_compared: Vec<FieldPath>,
    /// Rules that hold for this resource alone, after those of the settings and the Application.
    pub own_rules: Vec<Rule>,
}

impl<'a> Case<'a> {
    pub fn new(run: &'a Run<'a>, pair: &'a Pair<'a>, git: &'a Document) -> Result<Self> {
        let live = pair.live.filter(|_| pair.is_managed()).map(Document::parse).transpose()?;
        let (manifest, sync_options) = (git.parse()?, run.sync_options(pair));
        let (not_compared, own_rules) = Default::default();
        let mut case = Self { run, pair, git, manifest, live, sync_options, not_compared, own_rules };
        set_namespace(&mut case.manifest, &pair.id.namespace);
        case.set_aside_unknown_values()?;
        case.add_tracking();
        case.forgive_aggregated_rules();
        Ok(case)
    }

    pub fn registry(&self) -> &'a Registry {
        &self.run.site_of(self.pair).registry
    }

    pub fn ty(&self) -> &'a Type {
        self.registry().kind(self.git.api_version(), self.git.kind()).map_or(Type::any(), KindSchema::root)
    }

    pub fn rules(&self) -> Vec<&Rule> {
        let of_app = self.run.app_of(self.pair).into_iter().flat_map(|app| &app.rules);
        let all = of_app.chain(&self.run.policy.rules).chain(&self.own_rules);
        all.filter(|rule| rule.selector.matches(&self.pair.id)).collect()
    }

    pub fn request(&self) -> Request<'_> {
        let (options, site) = (self.run.options, self.run.site_of(self.pair));
        let mode = match (options.mode, self.sync_options.server_side) {
            (Mode::Auto, Some(true)) => Mode::Server,
            (Mode::Auto, Some(false)) => Mode::Client,
            (chosen, _) => chosen,
        };
        let argo_applies = self.sync_options.server_side == Some(true);
        let migration = match self.pair.app.is_some() || argo_applies {
            _ if self.sync_options.skip_migration => Migration::Never,
            true => Migration::BeforeApply,
            false => Migration::AfterApply,
        };
        let has_replicas = |object: &Value| object.at(&["spec", "replicas"]).is_some();
        let leaves_replicas = self.live.as_ref().is_some_and(has_replicas) && !has_replicas(&self.manifest);
        Request {
            git: &self.manifest,
            live: self.live.as_ref(),
            registry: &site.registry,
            mode,
            field_manager: options.field_manager.as_deref().or(argo_applies.then_some(ARGO_CD)),
            migration,
            drop_unknown_fields: self.sync_options.skip_validation,
            still_served: site.serves(self.git),
            autoscaled: leaves_replicas && site.autoscaler_of(&self.pair.id).is_some(),
        }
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
        }
        let opaque: FxHashSet<_> = self.not_compared.iter().cloned().collect();
        self.not_compared.extend(left_out.into_iter().filter(|path| !opaque.contains(path)));
        Ok(())
    }

    fn add_tracking(&mut self) {
        let tracking = &self.run.policy.tracking;
        match (self.run.app_of(self.pair), &self.live) {
            (Some(app), live) => {
                tracking.stamp(
                    &mut self.manifest,
                    &self.pair.id,
                    &app.instance,
                    &app.application.destination.namespace,
                );
                let forgiven = live.iter().flat_map(|live| tracking.forgiven(&self.manifest, live));
                self.own_rules.extend(forgiven.map(|pointer| Rule::built_in(pointer, "tracked by label until now")));
            }
            (None, Some(live)) => tracking.inherit(&mut self.manifest, live),
            (None, None) => {}
        }
    }

    fn forgive_aggregated_rules(&mut self) {
        let aggregates =
            || self.live.iter().chain([&self.manifest]).any(|role| role.at(&["aggregationRule"]).is_some());
        if self.run.policy.compare.ignore_aggregated_roles
            && self.pair.id.group == "rbac.authorization.k8s.io"
            && aggregates()
        {
            let rules = std::iter::once("rules".to_owned()).collect();
            self.own_rules.push(Rule::built_in(rules, "argocd-cm: ignoreAggregatedRoles"));
        }
    }
}

pub fn set_namespace(manifest: &mut Value, namespace: &str) {
    if namespace.is_empty() {
        manifest.remove_at(&["metadata", "namespace"]);
    } else if let Some(metadata) = object_at(manifest, &["metadata"]) {
        metadata.insert("namespace".to_owned(), namespace.into());
    }
}
