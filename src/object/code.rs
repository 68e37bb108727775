//! Every kind of finding, with its explanation.
//!
//! To add one, add a variant with a doc comment that says what it means and, where one can, what to do. `driftcheck
//! codes` prints that comment, and `cargo run -- codes > docs/codes.md` brings the manual up to date.

use std::fmt;

use serde::Serialize;

/// Declares [`Code`], and keeps its topics and doc comments for the index.
macro_rules! codes {
    ($([$topic:literal] $($(#[doc = $line:literal])+ $name:ident,)+)+) => {
        /// The stable name of a kind of finding. Users see it in kebab case: `kind-not-in-dump`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Code {
            $($($(#[doc = $line])+ $name,)+)+
        }

        impl Code {
            /// Every code, under the title of its topic.
            pub const TOPICS: &[(&str, &[Self])] = &[$(($topic, &[$(Self::$name),+])),+];

            pub fn explanation(self) -> &'static str {
                match self {
                    $($(Self::$name => concat!($($line),+).trim_start(),)+)+
                }
            }
        }
    };
}

codes! {
    ["What a sync would do to a resource"]
    /// The manifest is in Git and not in the cluster, so a sync creates it.
    /// If the object exists already, the dump lacks it: dump its kind and its namespace.
    Create,
    /// A sync would change the live object.
    /// Each changed field says whether the difference comes from Git or from an edit in the cluster.
    Update,
    /// A sync deletes the object and creates it again, because the deployer is set to force the change.
    /// Check that the object can be absent for a moment.
    Recreate,
    /// Git no longer has the object, so a sync with pruning deletes it.
    /// If it should stay, put its manifest back, or turn pruning off for it.
    Prune,
    /// Git no longer has the object, but an option keeps it from being pruned.
    /// Delete it by hand, or put its manifest back.
    PruneDisabled,
    /// The sync deletes an object whose contents Git cannot bring back, such as a Namespace, a volume claim or a CRD.
    /// Back up the data first, or turn pruning off for the object.
    DataLoss,
    /// The Pod template of a workload changes, so its Pods are replaced.
    PodsRestart,
    /// The cluster would refuse the manifest.
    /// The message names the field or the rule. Fix the manifest; an immutable field changes only if the object is
    /// deleted and created again.
    Rejected,
    /// The cluster would store the workload, but refuse its new Pods.
    /// The rollout would not finish. Fix the Pod template, or the rule that the message names.
    PodsRejected,
    /// driftcheck cannot tell from the files what a sync would do to the resource.
    /// The message says which input is missing. Supply it, or check the resource by hand.
    Unknown,
    /// The live object was changed outside Git, by the field manager that the report names.
    /// Sync to revert the edit, or keep it with `driftcheck adopt`. For a field that a controller writes, `driftcheck
    /// explain` suggests an ignore rule.
    Drift,
    /// The object differs from Git, and did so before the change under review.
    /// The change did not cause the difference, but the next sync applies it too.
    OlderDrift,
    /// Git asks for something that a sync will not do.
    /// The message says why the field would keep its live value, or be dropped.
    Ineffective,
    /// The live object has a hand edit that a sync leaves alone.
    /// Remove the edit with kubectl, or put it in Git with `driftcheck adopt`.
    Unmanaged,
    /// The change edits a value that cannot be compared with live, such as an encrypted one.
    /// Review that edit by hand.
    EditedNotCompared,
    /// The change adds, edits or removes a hook.
    /// Hooks have no live object to compare with, so review the diff from the base.
    HookChanged,
    /// The change edits a manifest or an Application in a way that the comparison with live does not show.
    /// Review the diff from the base.
    ChangedInGit,
    /// The change edits `driftcheck.toml`.
    /// The check also runs with the base's flags, so the edit hides nothing. Review it as a change to the check itself.
    ConfigurationChanged,
    /// The dump does not record what was last applied to the object, so drift cannot be found without Git.
    /// Dump with `--show-managed-fields`, or pass the manifests with `--git`.
    NotChecked,
    /// No deployer, controller or manifest accounts for the live object.
    /// Delete it, or write a manifest for it with `driftcheck adopt --output-dir`.
    HandMade,

    ["Health, Applications and Stages"]
    /// The health check of the resource says that it has failed.
    /// `driftcheck explain` follows the failure to its cause.
    Degraded,
    /// The resource is not Healthy, but has not failed either: it is Progressing, Suspended, Missing or Unknown.
    /// `driftcheck explain` says what it waits for.
    Unhealthy,
    /// An Application could not be rendered, or there is no dump of its cluster.
    /// `--print-missing` prints the commands that fetch its sources, and `--cluster` names a dump.
    ApplicationUnknown,
    /// An Application is OutOfSync for a reason that is not among its resources.
    /// The message gives the reason.
    ApplicationOutOfSync,
    /// An Application cannot be rendered, and no file that it is known to read has changed.
    /// It may still read a changed file. Fetch what `--print-missing` lists to find out.
    NotRendered,
    /// Manifests that belong to no Application could not be rendered.
    /// The message has the error of Helm, Kustomize or Jsonnet.
    RenderFailed,
    /// The sync would fail.
    /// `driftcheck plan` shows the wave in which it stops, and why.
    SyncFails,
    /// The status that Argo CD recorded shows that an Application has failed, is stuck or is unhealthy.
    /// `driftcheck explain` follows the problem to its cause.
    ApplicationProblem,
    /// A Kargo Stage is not Healthy.
    /// `driftcheck stage` gives the reasons.
    StageUnhealthy,
    /// The newest verification of a Kargo Stage did not succeed.
    /// Look at its AnalysisRun, fix the cause, and verify again.
    VerificationFailed,

    ["Reading files"]
    /// A map has the same key twice, and only the last value is used.
    /// Remove one of the two.
    DuplicateKey,
    /// Two documents follow each other with no `---` between them.
    /// In manifests, the first is lost, as it is in kubectl. In a dump, both are read. Add the `---`.
    MissingSeparator,
    /// A file has a message from Helm or kubectl among its objects.
    /// The message was skipped. Redirect only stdout into the file.
    StrayOutput,
    /// A file in a folder was skipped, because it is invalid and does not look like a manifest, or is among the dumps
    /// but holds no object.
    /// If it is meant to be read, fix it.
    UnreadableFile,

    ["Rendering"]
    /// The change under review removes an Application, a Flux Kustomization or a HelmRelease.
    /// The message says whether its resources are deleted with it.
    ApplicationRemoved,
    /// The base of the change could not be rendered, so the change cannot be told apart from older drift.
    /// In a partial clone, fetch the base's files; otherwise fetch what `--print-missing` lists.
    BaseNotRendered,
    /// The change edits a file that holds objects, and that nothing reads.
    /// If it should be deployed, make it a YAML manifest in a place that is read.
    ChangedFileNotRead,
    /// The clone does not show where the change left its target branch.
    /// The tip of that branch is used instead, so other people's commits may count as this change. Fetch more history.
    NoMergeBase,
    /// A value differs between two renders of one revision.
    /// It is not counted as part of the change. Give the chart a fixed value for it.
    RandomValue,
    /// A chart asks about its cluster's version or APIs, and nothing says what they are.
    /// Pass `--kube-version` and `--api-versions`, or use a snapshot, which records both.
    CapabilitiesGuessed,
    /// A cluster generator ran without Argo CD's cluster Secrets, so it found only `in-cluster`.
    /// Add those Secrets to `--live`; the script of `driftcheck snapshot --print-script --app` takes them.
    NoClusterSecrets,
    /// An Application renders nothing, so a sync prunes all that it tracks.
    /// Check its path. Argo CD reads subfolders only with `directory.recurse`, and `-v` lists the skipped files.
    NoManifests,
    /// A directory source holds a file such as a kustomization, which Argo CD tries to apply.
    /// No sync succeeds while it is there. Move the file, or list it in `directory.exclude`.
    StrayFile,
    /// The Helm on PATH has a different major version than the one that Argo CD ships.
    /// A chart may render differently. Install the other Helm, or set `--argocd-version`.
    HelmVersion,
    /// A plugin that `--plugin` names has variables or parameters, and they were not used in the render.
    /// To pass them on, run the plugin itself with `--plugin-command`.
    PluginInputsUnused,
    /// An ApplicationSet's generator needs a server, so its Applications were taken from the dump.
    /// Applications that it would add or remove now are not seen.
    ApplicationsFromDump,
    /// An ApplicationSet generates no Application.
    /// Check the paths and selectors of its generators.
    NoApplications,
    /// One Application is defined twice, in different ways.
    /// Remove or rename one of the two.
    RepeatedApplication,
    /// No remote of the checkout matches a repository's URL, or no file defines the repository, so it was guessed.
    /// Say which folder it is with `--repo URL=DIR`.
    RepositoryAssumed,
    /// The checkout was used for a branch or a tag that it may not hold.
    /// Fetch that revision, or select the checkout's own Applications with `--app-name`.
    RevisionAssumed,
    /// A chart's values were not checked against its schema, which refers to files outside the chart.
    /// Check the values with `helm lint`, where those files can be reached.
    ValuesSchemaSkipped,
    /// `--values`, `--set` or `--release-name` is given, and no input is a chart.
    /// Drop the flag. An Application's own values belong in its manifest.
    ValuesUnused,

    ["The dump"]
    /// The live object is being deleted.
    /// Once it is gone, a sync has to create it again. If it stays, look at its finalizers.
    BeingDeleted,
    /// The dump does not show whether the cluster has the CRD of a manifest.
    /// If the CRD is missing, the sync fails. Add `kubectl get crd -o yaml` to the dump.
    CrdNotSeen,
    /// The dump holds no object of a kind, so a resource to create may exist already.
    /// Run the `kubectl get` that the message gives, and add its output to `--live`.
    KindNotInDump,
    /// Manifests were put in the default namespace, and the dump has their objects in another.
    /// Name the namespace with `-n`.
    NamespaceAssumed,
    /// The answer depends on who owns a field, and the dump has no `managedFields`.
    /// Dump again with `--show-managed-fields`.
    NoManagedFields,
    /// A list in the dump is one page of a longer one.
    /// The objects of the other pages look missing. Dump again with `kubectl get`, which fetches every page.
    PartialList,
    /// The dump holds two different copies of one object.
    /// The newer one is used, or the last one if their UIDs differ. Remove the older dump, or give each cluster its own
    /// `--cluster`.
    RepeatedLiveObject,
    /// The two sides of `compare` have no object in common, because their names or namespaces differ.
    /// Add the `--map-namespace` or `--map-name` that the message suggests.
    NothingPaired,
    /// The dump holds a few of Git's objects and nothing else, so it may be only a part of what is live.
    /// Dump the rest, or add the `--only` that the message gives.
    PartialDump,
    /// `--only` names an object that no input holds.
    /// Check its spelling, and that the dump has its kind.
    SelectionMatchesNothing,
    /// The change drops a manifest, and the dump cannot show whether that prunes anything.
    /// Add the manifest's kind to the dump.
    RemovalNotInDump,

    ["The prediction"]
    /// A server-side apply would change a field that another manager owns, and is refused unless it forces.
    /// Remove the field from Git, or force the apply. `--conflicts` says which of the two your apply does.
    ApplyConflict,
    /// Items of a list share a key, such as one port with two protocols, so client-side apply would delete or overwrite
    /// one.
    /// Use server-side apply for the object.
    DuplicateListKey,
    /// A field is dropped because its feature gate is assumed to be off.
    /// If your cluster has the gate on, a live object that has the field shows that.
    FeatureGate,
    /// A field is not in the built-in schema, and the cluster is newer than that.
    /// Check its spelling, or use a snapshot, which records the cluster's own schema.
    FieldMayBeNewer,
    /// A custom resource was compared without its CRD, so its defaults are not known.
    /// Pass the CRD with `--crd`, or add `kubectl get crd -o yaml` to the dump.
    NoCrd,
    /// A kind has no known schema, so only its metadata is normalized.
    /// For a custom resource, pass its CRD with `--crd`.
    NoSchema,
    /// Values that are encrypted, templated or left out of the snapshot were not compared.
    /// To compare the values of Secrets against a snapshot, take it with `--secrets hmac`.
    NotCompared,
    /// Two manifests define the same resource, and the last one is used.
    /// Remove one, or leave its file out with `--exclude`.
    RepeatedResource,
    /// Git has a `resourceVersion` that is not the live one, which makes an apply fail.
    /// Remove `metadata.resourceVersion` from the manifest.
    StaleResourceVersion,
    /// The last-applied annotation is not a JSON object, so fields that were removed from Git cannot be found.
    /// `kubectl apply set-last-applied` writes the annotation again.
    UnreadableLastApplied,
    /// Git and the dump use different API versions, which are assumed to have the same fields.
    /// Dump the kind in the version that Git uses.
    VersionConversion,

    ["Admission"]
    /// A policy or a rule needs something that the files do not hold, so it may still refuse the object.
    /// The message says what is missing. If it is a Namespace or a policy's parameters, add them to the dump.
    AdmissionNotChecked,
    /// A policy or Pod Security admits the object with a warning.
    /// Fix the manifest before the rule is enforced.
    AdmissionWarning,
    /// An Ingress or a route leads to a Service that does not exist.
    /// Fix the name, or add the Service.
    BackendMissing,
    /// A quota has no room for a rollout's extra Pods, so the workload runs below its size for a while.
    /// Raise the quota, or lower the workload's requests.
    NoRoomToSurge,
    /// A Pod needs a ConfigMap, a Secret, a key or a claim that nothing provides.
    /// The Pod would not start. Fix the name, add the object, or mark the reference `optional`.
    ReferenceMissing,
    /// The change leaves a Service selecting no Pods.
    /// Make its selector and the labels of the Pod template agree.
    ServiceSelectsNothing,
    /// The object is refused unless another Application, Kustomization or release is synced first.
    /// Order the two with sync waves or `dependsOn`, or merge them one at a time.
    SyncOrderMatters,
    /// A webhook or a mutating policy matches the object, and cannot run offline.
    /// It may change or refuse the object. `kubectl apply --dry-run=server` gives its answer.
    WebhookNotRun,
    /// The change tightens a rule that objects in the cluster do not meet.
    /// They stay as they are, but their next update or their next Pod is refused. Fix them first, or loosen the rule.
    WouldBeRefused,

    ["Ignore rules"]
    /// An ignore rule can match no field: its pointer has a wildcard or an unescaped slash, or the kind has no such
    /// field.
    /// In a JSON pointer, write a `/` inside a key as `~1`. For a wildcard in Argo CD, use `jqPathExpressions`.
    IgnoreRuleBadPointer,
    /// Argo CD does not read a part of an ignore rule.
    /// Fix the key's spelling, or move it to where the message says.
    IgnoreRuleHasNoEffect,
    /// An ignore rule applies to no resource.
    /// Check its group, kind and name. A Deployment needs `group: apps`.
    IgnoreRuleMatchesNothing,
    /// `knownTypeFields` names a type that is not known.
    /// Name a type of the core group, such as `core/v1/PodSpec`.
    IgnoreRuleUnknownType,
    /// `RespectIgnoreDifferences=true` keeps a change in Git from being applied.
    /// Narrow the ignore rule, or make the change in the cluster too.
    IgnoredChangeNotApplied,
    /// A field is left out of the comparison, but a sync still overwrites it.
    /// Remove the field from Git. In Argo CD, the sync option `RespectIgnoreDifferences=true` also prevents that.
    IgnoredFieldOverwritten,

    ["Argo CD"]
    /// The namespace that Argo CD runs in was guessed, and it decides the tracking ids.
    /// Name it with `--argocd-namespace`, or pass `--argocd-cm`.
    ArgocdNamespaceGuessed,
    /// Argo CD or Flux would show a sync status that does not match what a sync would do.
    /// The message says why. driftcheck's own verdict is about the sync.
    DeployerDiffMisleads,
    /// The deployer would show the resource as OutOfSync again after every sync.
    /// Write the field as the cluster stores it, or add an ignore rule for it.
    OutOfSyncForGood,
    /// A manifest of argocd-cm has a key that makes Argo CD fail for every Application.
    /// Fix the key that the message names before you merge.
    InvalidSetting,
    /// A sync window blocks automated syncs now, but allows a manual one.
    /// Wait for the window to change, or sync by hand.
    SyncWindow,
    /// Argo CD's settings exclude the kind of a manifest, so it is never applied.
    /// Remove the manifest, or change `resource.exclusions` or `resource.inclusions` in argocd-cm.
    ExcludedResource,
    /// A sync option is misspelt, so Argo CD ignores it.
    /// Fix its spelling, including its capital letters.
    MisspeltOption,
    /// Two Applications claim the same resource.
    /// Each sync overwrites the other's. Keep the manifest in one of them.
    SharedResource,
    /// The cluster seems to use label tracking, in which case more objects would be pruned.
    /// Name the method with `--tracking`, or pass `--argocd-cm`.
    TrackingGuessed,

    ["Helm"]
    /// A CRD in a chart's `crds/` folder differs from the cluster's, and an upgrade never writes it.
    /// Apply the CRD with kubectl before the upgrade.
    CrdNotUpgraded,
    /// Helm 3 reverts an edit to a custom resource only if the chart's value changed, and the dump cannot tell
    /// whether it did. The edit is shown as reverted. Add `kubectl get secrets -l owner=helm -o yaml` to the dump.
    EditMayStay,
    /// A chart calls `lookup`, which finds nothing without a cluster.
    /// Random values in its Secrets are assumed to be kept. Check any other use with `helm upgrade --dry-run=server`.
    LookupNotRun,
    /// The dump lacks Helm's record of the last manifest, which decides what an upgrade removes.
    /// Add `kubectl get secrets -l owner=helm -o yaml` to the dump.
    NoReleaseRecord,
    /// The manifests fit several Helm releases, so `kubectl apply` was predicted instead of an upgrade.
    /// Pick one with `--release-name` and `-n`.
    ReleaseAmbiguous,
    /// A chart uses `.Release.Revision`, which is always 1 without a cluster.
    /// Every upgrade changes the fields that hold it, even where the report shows no change.
    RevisionGuessed,

    ["Flux"]
    /// The change edits a chart in Git or in a bucket and keeps its version, so Flux goes on using the old chart.
    /// Raise `version` in `Chart.yaml`, or set `reconcileStrategy: Revision`.
    ChartVersionUnchanged,
    /// Kustomizations or HelmReleases depend on each other in a cycle, so none of them is applied.
    /// Remove one of the `dependsOn` entries.
    DependencyCycle,
    /// A Kustomization or a HelmRelease depends on one that Git does not define.
    /// Fix the name or the namespace in `dependsOn`.
    DependencyMissing,
    /// The `readyExpr` of a dependency does not hold, and no sync changes that, so the unit is never applied.
    /// Fix the expression, or the fields that it reads.
    DependencyNotReady,
    /// A release has drifted, and nothing corrects that before its next upgrade.
    /// Set `driftDetection.mode: enabled` on the HelmRelease, or revert the edit by hand.
    DriftStays,
    /// `--app` holds an object that no Kustomization deploys, so it was not compared with the cluster.
    /// If `flux bootstrap` manages the folder, pass the folder above `flux-system`. Otherwise check it with `--git`.
    NotDeployed,
    /// An object defines further deployments that were not rendered: a ResourceSet of the Flux Operator, an Application
    /// that Flux deploys, or a Kustomization or HelmRelease that Argo CD deploys.
    /// The object itself was compared. Add its file, or for a ResourceSet what it generates, to `--app`.
    NotFollowed,
    /// Flux itself reports that a Kustomization or a HelmRelease is not ready, or an object of its `healthChecks` is not
    /// Healthy.
    /// The message has the reason. The change may not be applied until that is fixed.
    NotReady,
    /// A HelmRelease gets another release name, namespace or chart, so Flux uninstalls the release and installs it anew.
    /// Check that its objects, and the data in its volumes, can be lost.
    ReleaseReinstalled,
    /// The account of `serviceAccountName` is neither in Git nor in the cluster.
    /// Fix the name, or add the ServiceAccount and its bindings.
    ServiceAccountMissing,
    /// A Flux object sets a field that the prediction does not take into account.
    /// The message says what the field may do. Check that by other means.
    SettingNotJudged,
    /// A Kustomization or a HelmRelease is suspended, so nothing of it is applied.
    /// Resume it with `flux resume`, or remove `suspend` from Git.
    Suspended,
    /// The value of a variable is encrypted, left out of the snapshot or in no file, so what uses it was not compared.
    /// If it is in no file, add its ConfigMap or Secret to the dump.
    ValueNotKnown,
    /// A manifest uses a variable that is not set and has no default.
    /// Set it, give it a default as in `${NAME:=value}`, or write `$${NAME}` to keep the text.
    VariableUnset,

    ["The order of a sync"]
    /// The sync deletes something that a workload needs.
    /// Keep that manifest, or remove the reference to it.
    PrunedWhileNeeded,
    /// A hook or wave annotation has a value that Argo CD ignores.
    /// A wave must be a whole number, and a hook must name a phase such as `PreSync`.
    SyncAnnotationIgnored,
    /// A wave waits for something that only a later wave creates.
    /// The sync would never finish. Move what is needed into the same wave or an earlier one.
    UnworkableOrder,

    ["Health checks"]
    /// A parent looks better than its Degraded child, because Applications have no health check.
    /// Add a script to argocd-cm under `resource.customizations.health.argoproj.io_Application`.
    DegradedChildApplication,
    /// Argo CD checks the health of a kind, and driftcheck has no check for it.
    /// Pass Argo CD's `resource_customizations` folder, or a script of your own, with `--health-dir`.
    HealthUnchecked,
    /// A workload has no status, so its health means nothing.
    /// Check that `--live` is a dump, and not manifests.
    NoStatus,
    /// A health script seems meant for a kind, and its name does not match that kind.
    /// It never runs. Rename it as the message says.
    ScriptMisnamed,
    /// A health script passes its tests, which get all Lua libraries, but behaves differently in Argo CD without them.
    /// Set `resource.customizations.useOpenLibs` for its kind in argocd-cm.
    ScriptNeedsOpenLibs,
    /// A health script returned a table that Argo CD silently treats as no health at all.
    /// Return a table whose `status` and `message` are strings.
    ScriptResultIgnored,
    /// A health script has no tests.
    /// Put a `health_test.yaml` with at least one test beside it.
    UntestedScript,

    ["Kargo"]
    /// Stages expect different revisions of the same Application.
    /// They cannot all be Healthy at once. Let one Stage update each source.
    ConflictingRevisions,
    /// An Application does not authorize the Stage that updates it.
    /// Promotions to it fail. Set its annotation `kargo.akuity.io/authorized-stage` to `PROJECT:STAGE`.
    StageNotAuthorized,
    /// A Stage is Healthy although the last sync of its Application failed.
    /// `driftcheck explain` says why the sync failed.
    StageOverFailedSync,
    /// A Stage waits for Freight that Kargo will never promote to it by itself.
    /// Fix the cause that the message gives, or promote by hand.
    EndlessWait,

    ["Snapshots and printed objects"]
    /// A manifest that was written from a live object lacks a value, such as a node port, that the server fills in but
    /// someone may have chosen.
    /// Dump with `--show-managed-fields`, which shows who set it.
    ChoiceDropped,
    /// `adopt` could not write a hand edit, or cannot tell whether it is one.
    /// The message says why. Make that edit in Git by hand.
    NotAdopted,
    /// `normalize --minimal` left out an object because its owner creates it, as a Deployment does its Pods.
    /// Applying the owner is enough.
    OwnedLeftOut,
    /// A manifest was written for a Job or a Pod that has finished, and applying it to another cluster runs it again.
    /// Delete the manifest if it should not run.
    RunsAgain,
    /// A `--redact` rule matches no value.
    /// Check its kind, name and pointer: the value that you meant is still in the snapshot.
    RedactMatchesNothing,
    /// Something could not be rendered, so the snapshot script may lack its kinds.
    /// Fetch what `--print-missing` lists, and print the script again.
    ScriptLacksKinds,
    /// A snapshot keeps a value whose name suggests that it is a secret.
    /// If it is one, add the `--redact` rule that the message gives.
    LooksSecret,
    /// Manifests that are meant to be committed hold masks in place of Secret values.
    /// Do not apply them as they are. `--show-secrets` prints the values, which you should encrypt before you commit
    /// them.
    SecretsMasked,
    /// The key of a snapshot's digests is short enough to be guessed.
    /// Make a longer one with `openssl rand -hex 32`.
    ShortSnapshotKey,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// By name, so that moving a code in the list above changes no output.
impl Ord for Code {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        if self == other { std::cmp::Ordering::Equal } else { self.to_string().cmp(&other.to_string()) }
    }
}

impl PartialOrd for Code {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
