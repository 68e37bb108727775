//! How Argo CD treats one Application on its cluster.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::Value;

use super::application::USUAL_NAMESPACE;
use super::child::{removed_blocks, unsent_nulls};
use super::diffing::Diffing;
use super::permissions::Permissions;
use super::prunes::is_prunable;
use super::suggestion::ignore_differences;
use super::{Application, Catalog, Installation, hook_of, is_tracking_id, unread_annotations};
use crate::cluster::Cluster;
use crate::deploy::{
    Gatekeeping, HealthRole, IgnoreSuggestion, ImplicitWrite, MissingCrd, OwnDiff, Pair, Treatment, Unit, UnitPolicy,
    WritePolicy,
};
use crate::diff::ignore::{Rule, lint};
use crate::kube::apply::{Ineffective, Migration, Mode, Reason, RejectedBy, Rejection};
use crate::lang::Parts;
use crate::object::{Action, Code, Error, FieldPath, Limits, Lookup, Object, ResourceId, Result, Warning};
use crate::report::{AppCondition, Reported};
use crate::source::Document;

const MIGRATED_MANAGER: &str = "argocd.argoproj.io/client-side-apply-migration-manager";

/// A dumped status lists every resource, and none of that is needed.
const STATUS: Parts =
    Parts::Only(&[("status", Parts::AllBut(&[("resources", Parts::Nothing), ("history", Parts::Nothing)]))]);

pub struct App<'a> {
    application: Application,
    /// That of the Application object.
    id: ResourceId,
    /// Its name in tracking metadata.
    instance: String,
    /// What Argo CD wrote about it, from the dump or else from its own manifest. Null where there is nothing.
    status: Value,
    /// Or why it is malformed.
    rules: Result<Vec<Arc<Rule>>>,
    permissions: Permissions,
    objection: Option<AppCondition>,
    diffing: Diffing<'a>,
    /// The URL of its cluster.
    server: &'a str,
    cluster: Arc<Cluster<'a>>,
    installation: Arc<Installation<'a>>,
}

impl<'a> App<'a> {
    /// `catalog` is `None` for an Application of another Argo CD.
    pub fn new(
        application: Application,
        unit: &Unit,
        server: &'a str,
        cluster: Arc<Cluster<'a>>,
        installation: Arc<Installation<'a>>,
        catalog: Option<&Catalog>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let id = application.id(installation.settings);
        let status = status(&application, installation.home.and_then(|dump| dump.get(&id)))?;
        let home = installation.settings.namespace().or(status.at(&["controllerNamespace"]).and_then(Value::as_str));
        let is_in_use = |instance: &str| !installation.tracked_by(instance, &cluster).is_empty();
        let instance = instance_name(&application, &id.namespace, home, is_in_use, warnings);
        let rules = application.fault.clone().map_or_else(|| installation.rules_of(&application, warnings), Err);
        let is_usable = application.fault.is_none() && unit.definition.as_ref().is_some_and(|it| !it.is_failed_set);
        let permissions =
            catalog.filter(|_| is_usable).map(|catalog| Permissions::new(&application, catalog, home, &cluster));
        let permissions = permissions.transpose()?.unwrap_or_default();
        let invalid =
            permissions.invalid_spec.clone().map(|message| AppCondition { kind: "InvalidSpecError", message });
        let objection = invalid.or_else(|| {
            let fault = installation.conventions.tracking.check(unit.known_manifests()).err()?;
            Some(AppCondition { kind: "ComparisonError", message: fault.to_string() })
        });
        let diffing = Diffing::new(&application, Arc::clone(&installation), Arc::clone(&cluster));
        Ok(Self {
            application,
            id,
            instance,
            status,
            rules,
            permissions,
            objection,
            diffing,
            server,
            cluster,
            installation,
        })
    }

    /// What Argo CD finds wrong with a manifest before it writes anything.
    fn early_refusal(&self, id: &ResourceId, live: Option<&Document>, is_hook: bool) -> Option<Rejection> {
        let refuse =
            |path, why: &str| Some(Rejection::new(Reason::Invalid, path, why).by(RejectedBy::Deployer).early());
        if id.namespace.is_empty() && self.cluster.is_namespaced(id) == Some(true) {
            let why = "is missing, and so is spec.destination.namespace, which makes the Application's spec invalid";
            return refuse(FieldPath::of(&["metadata", "namespace"]), why).filter(|_| !is_hook);
        }
        let other = live.and_then(|live| self.installation.conventions.tracking.mark(live));
        match other
            .filter(|(other, _)| self.application.sync_options.fail_on_shared_resource && *other != self.instance)
        {
            Some((other, _)) => refuse(
                FieldPath::default(),
                &format!("is part of the Application {other}, and FailOnSharedResource=true is set"),
            ),
            None => self.permissions.refusal(id),
        }
    }

    fn rules(&self) -> &[Arc<Rule>] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// Whether the Namespace metadata that it asks for is not what its last sync applied.
    fn has_new_namespace_metadata(&self) -> bool {
        let last_sync = self.status.at(&["operationState", "syncResult"]);
        self.application.managed_namespace_metadata().zip(last_sync).is_some_and(|(wanted, last_sync)| {
            let applied = |map| last_sync.entries(&["managedNamespaceMetadata", map]).collect::<Vec<_>>();
            ["labels", "annotations"].into_iter().any(|map| !wanted.entries(&[map]).eq(applied(map)))
        })
    }
}

impl UnitPolicy for App<'_> {
    fn fault(&self) -> Option<&Error> {
        self.rules.as_ref().err()
    }

    fn objection(&self) -> Option<&AppCondition> {
        self.objection.as_ref()
    }

    fn gatekeeping(&self, now: Timestamp) -> Option<Gatekeeping> {
        self.permissions.gatekeeping(&self.application, now)
    }

    fn own_diff(&self) -> Option<&dyn OwnDiff> {
        Some(&self.diffing)
    }

    fn has_default_namespace(&self) -> bool {
        !self.application.destination.namespace.is_empty() || self.installation.conventions.options.namespace.is_some()
    }

    fn sees(&self, id: &ResourceId) -> bool {
        self.permissions.sees(id)
    }

    /// Hooks are set aside before Git is paired with live, so a resource that becomes a hook is also one to prune.
    fn leaves_behind(&self, git: &Document, live: &Document) -> bool {
        hook_of(git).is_some() && hook_of(live).is_none()
    }

    fn removed_again(&self, manifest: &Value) -> Vec<Ineffective> {
        removed_blocks(manifest)
    }

    fn unsent(&self, manifest: &Value, policy: &WritePolicy) -> Vec<Ineffective> {
        if policy.apply.mode == Mode::Client && !policy.replace { unsent_nulls(manifest) } else { Vec::new() }
    }

    fn reported(&self) -> Option<Reported> {
        super::record::reported(&self.status)
    }

    fn own_difference(&self) -> Option<&'static str> {
        self.has_new_namespace_metadata().then_some("managedNamespaceMetadata differs from what the last sync applied")
    }

    fn exclusion(&self, id: &ResourceId) -> Option<Warning> {
        self.installation.exclusion(id, self.server)
    }

    fn prunes(&self, is_in_git: &dyn Fn(&ResourceId) -> bool) -> Result<Vec<ResourceId>> {
        let mut prunes = Vec::new();
        for live in self.installation.tracked_by(&self.instance, &self.cluster) {
            let id = live.id();
            if !is_in_git(&id) && is_prunable(live, &self.application, &self.cluster)? {
                prunes.push(id);
            }
        }
        Ok(prunes)
    }

    fn tracking_name(&self) -> Option<&str> {
        Some(&self.instance)
    }

    fn owner_of<'d>(&self, live: &'d Document) -> Option<&'d str> {
        self.installation.conventions.tracking.owner(live)
    }

    fn is_tracking_field(&self, path: &FieldPath) -> bool {
        is_tracking_id(path)
    }

    fn write_policy(&self, id: &ResourceId, git: Option<&Document>, live: Option<&Document>) -> WritePolicy {
        let options = self.application.sync_options;
        let mut policy = self.installation.conventions.write_policy(options, id, git, live);
        policy.rules.splice(..0, Rule::matching(self.rules(), id));
        // The options alone choose how it applies, whatever the live object shows of earlier applies.
        if policy.apply.mode == Mode::Auto {
            policy.apply.mode = Mode::Client;
        }
        // These count only on the Application.
        policy.apply.migration = if options.skip_migration { Migration::AfterApply } else { Migration::BeforeApply };
        policy.apply.migrated_manager = self.application.object.annotation(MIGRATED_MANAGER).map(str::to_owned);
        let is_hook = matches!(policy.treatment, Treatment::Hook(_));
        policy.respect_ignore_differences = options.respect_ignore_differences && !is_hook;
        policy.only_if_out_of_sync = options.apply_out_of_sync_only && !is_hook;
        // An object onto which a controller copied the tracking id is never pruned, but its health counts.
        let mark = live.and_then(|live| self.installation.conventions.tracking.mark(live));
        if git.is_none() && mark.is_some_and(|(_, is_copied)| is_copied) {
            policy.treatment = Treatment::Skipped;
        }
        if policy.missing_crd == MissingCrd::Rejected {
            policy.missing_crd = MissingCrd::FailsSync;
        }
        // An Application that manages itself would wait for itself.
        if *id == self.id && policy.health != HealthRole::Exempt {
            policy.health = HealthRole::Ignored;
        }
        let mut policy = self.installation.complete(policy, id, live);
        if let Some(refusal) = git.and_then(|_| self.early_refusal(id, live, is_hook)) {
            policy.is_forbidden = refusal.by == RejectedBy::Project && self.permissions.forbids_kind(id);
            policy.refusal = Some(Box::new(refusal));
        }
        policy
    }

    fn prepare(&self, id: &ResourceId, manifest: &mut Value, live: Option<&Value>) -> Vec<Rule> {
        let tracking = &self.installation.conventions.tracking;
        tracking.stamp(manifest, id, &self.instance, &self.application.destination.namespace);
        if self.application.sync_options.respect_ignore_differences && hook_of(manifest).is_none() && !id.is_crd() {
            live.inspect(|live| tracking.keep_overlooked(manifest, live));
        }
        let forgiven = live.into_iter().flat_map(|live| tracking.forgiven(manifest, live));
        let forgiven = forgiven.map(|pointer| Rule::built_in(pointer, "tracked by label until now"));
        forgiven.chain(self.installation.aggregation_rule(id, manifest, live)).collect()
    }

    /// What `CreateNamespace=true` adds, unless Git has the Namespace, or it exists and has no metadata to keep.
    fn implicit_write(&self, pairs: &[Pair]) -> Option<ImplicitWrite> {
        let application = &self.application;
        let id = ResourceId::new("", "Namespace", "", &application.destination.namespace);
        let is_in_git = pairs.iter().any(|pair| pair.id == id && pair.git.is_some());
        let is_dumped = self.cluster.live(&id).is_some();
        let is_settled = is_dumped && application.managed_namespace_metadata().is_none();
        if !application.sync_options.create_namespace || id.name.is_empty() || is_in_git || is_settled {
            return None;
        }
        let action = match is_dumped || pairs.iter().any(|pair| pair.live.is_some() && pair.id.namespace == id.name) {
            false => Action::Create,
            true if self.has_new_namespace_metadata() => Action::Update,
            true => Action::None,
        };
        let (live, metadata) = (self.cluster.live(&id), application.managed_namespace_metadata());
        let stored = (action != Action::None).then(|| super::namespace::stored(&id.name, live, metadata));
        Some(ImplicitWrite { id, action, cause: "CreateNamespace=true", stored })
    }

    fn order_warnings(&self, pair: &Pair) -> Vec<Warning> {
        unread_annotations(pair)
    }

    fn rule_warnings(&self, pairs: &[Pair]) -> Vec<Warning> {
        lint(self.rules(), &pairs.iter().map(|pair| &pair.id).collect::<Vec<_>>())
    }

    fn counts_missing(&self) -> bool {
        self.installation.conventions.counts_missing()
    }

    fn suggest_ignore_rule(&self, id: &ResourceId, paths: &[FieldPath], limits: &Limits) -> Option<IgnoreSuggestion> {
        ignore_differences(&self.application, id, paths, limits)
    }
}

fn status(application: &Application, dumped: Option<&Document>) -> Result<Value> {
    let dumped = dumped.map(|document| document.parse_parts(STATUS)).transpose()?;
    let dumped = dumped.and_then(|mut object| object.remove_at(&["status"]));
    Ok(dumped.unwrap_or_else(|| application.object["status"].clone()))
}

/// `NAME` in Argo CD's own namespace, `home`, and `NAMESPACE_NAME` outside it.
fn instance_name(
    application: &Application,
    namespace: &str,
    home: Option<&str>,
    is_in_use: impl Fn(&str) -> bool,
    warnings: &mut Vec<Warning>,
) -> String {
    let (plain, qualified) = (application.name.clone(), format!("{namespace}_{}", application.name));
    if namespace == home.unwrap_or(USUAL_NAMESPACE) {
        return plain;
    }
    let seems_home =
        home.is_none() && ["argo", "gitops"].iter().any(|word| namespace.contains(word)) && !is_in_use(&qualified);
    if !seems_home {
        return qualified;
    }
    warnings.push(Code::ArgocdNamespaceGuessed.warn(format!(
        "Argo CD is assumed to run in the namespace {namespace}, which decides its tracking ids; confirm that with \
         --argocd-namespace or --argocd-cm"
    )));
    plain
}
