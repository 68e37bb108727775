//! Every kind of finding, with its explanation.

use std::fmt;

use serde::Serialize;

/// The stable name of a kind of finding. Users see it in kebab case: `kind-not-in-dump`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    // What a sync would do to a resource
    /// The manifest is in Git and not in the cluster, so a sync creates it.
    Create,
    /// A sync would change the live object.
    Update,
    /// A sync deletes the object and creates it again.
    Recreate,
    /// Git no longer has the object, so a sync with pruning deletes it.
    Prune,
    /// Git no longer has the object, and an option keeps it from being pruned.
    PruneDisabled,
    /// More than Git can bring back goes with an object that the sync deletes.
    DataLoss,
    /// The Pod template of a workload changes, so its Pods are replaced.
    PodsRestart,
    /// The cluster would refuse the manifest.
    Rejected,
    /// The cluster would store the workload, and refuse its new Pods.
    PodsRejected,
    /// The files cannot tell what a sync would do to the resource.
    Unknown,
    /// The live object was changed outside Git.
    Drift,
    /// The object differs from Git, and did so before the change under review.
    OlderDrift,
    /// Git asks for something that a sync will not do.
    Ineffective,
    /// The live object has a hand edit that a sync leaves alone.
    Unmanaged,
    /// The change edits a value that cannot be compared with live.
    EditedNotCompared,
    /// The change adds, edits or removes a hook.
    HookChanged,
    /// The change edits a manifest or an Application in a way that the comparison with live does not show.
    ChangedInGit,
    /// The change edits `driftcheck.toml`.
    ConfigurationChanged,
    /// With no Git, the object has neither a last-applied manifest nor a deployer's fields to be held against.
    NotChecked,
    /// No deployer, controller or manifest accounts for the live object.
    HandMade,

    // Health, and what is wrong beyond one resource
    /// The health check of the resource says that it has failed.
    Degraded,
    /// The resource is neither Healthy nor Degraded.
    Unhealthy,
    /// The manifests or the cluster of an Application are not known.
    ApplicationUnknown,
    /// An Application is OutOfSync for a reason that is not among its resources.
    ApplicationOutOfSync,
    /// An Application cannot be rendered, and no file that it is known to read has changed.
    NotRendered,
    /// Manifests that belong to no Application could not be rendered.
    RenderFailed,
    /// The sync would fail.
    SyncFails,
    /// What Argo CD recorded shows that an Application has failed, is stuck or is not well.
    ApplicationProblem,
    /// A Kargo Stage is not Healthy.
    StageUnhealthy,
    /// The newest verification of a Kargo Stage did not succeed.
    VerificationFailed,

    // Reading files
    /// A map has the same key twice, and only the last value counts.
    DuplicateKey,
    /// Two documents follow each other with no `---` between them.
    MissingSeparator,
    /// A file holds a message of Helm or kubectl beside its objects.
    StrayOutput,
    /// A file in a folder is no valid YAML and names no object, so it was skipped.
    UnreadableFile,

    // Rendering
    /// The change under review removes an Application.
    ApplicationRemoved,
    /// What the change starts from could not be rendered.
    BaseNotRendered,
    /// The change edits a file that holds objects, and that nothing reads.
    ChangedFileNotRead,
    /// The clone does not show where the change left its target branch.
    NoMergeBase,
    /// A value differs between two renders of one revision.
    RandomValue,
    /// A chart asks about its cluster's version or APIs, and nothing says what they are.
    CapabilitiesGuessed,
    /// A cluster generator ran without Argo CD's cluster Secrets, so it found only `in-cluster`.
    NoClusterSecrets,
    /// An Application renders nothing, so a sync prunes all that it tracks.
    NoManifests,
    /// A directory source holds a file such as a kustomization, which Argo CD tries to apply.
    StrayFile,
    /// The Helm on PATH is of another major version than the one that Argo CD ships.
    HelmVersion,
    /// A plugin that is taken for a generator has variables or parameters, which the generator does not get.
    PluginInputsUnused,
    /// An ApplicationSet's generator needs a server, so its Applications are those that the dump shows it to own.
    ApplicationsFromDump,
    /// An ApplicationSet generates no Application.
    NoApplications,
    /// One Application is defined twice, in different ways.
    RepeatedApplication,
    /// No remote of a checkout is an Application's `repoURL`, so its repository was guessed.
    RepositoryAssumed,
    /// A checkout was taken to hold a revision that it may not hold.
    RevisionAssumed,
    /// A chart's values were not checked against its schema, which refers to files outside the chart.
    ValuesSchemaSkipped,
    /// `--values`, `--set` or `--release-name` is given, and no input is a chart.
    ValuesUnused,

    // The dump
    /// The live object is being deleted.
    BeingDeleted,
    /// The dump does not show whether the cluster has the CRD of a manifest.
    CrdNotSeen,
    /// The dump holds no object of a kind, so a resource to create may exist already.
    KindNotInDump,
    /// Manifests were put in the default namespace, and the dump has their objects in another.
    NamespaceAssumed,
    /// The answer depends on who owns a field, and the dump has no `managedFields`.
    NoManagedFields,
    /// A list in the dump is one page of a longer one.
    PartialList,
    /// The dump holds two different copies of one object.
    RepeatedLiveObject,
    /// No object of one side of a comparison pairs with one of the other, and a mapping would change that.
    NothingPaired,
    /// The dump holds a few of Git's objects and nothing else, so it may be only a part of what is live.
    PartialDump,
    /// `--only` names an object that no input holds.
    SelectionMatchesNothing,
    /// The change drops a manifest, and the dump cannot show whether that prunes anything.
    RemovalNotInDump,

    // The prediction
    /// A server-side apply would change a field that another manager owns, and is refused unless it forces.
    ApplyConflict,
    /// Items of a list share a key, which client-side apply does not merge as Git means.
    DuplicateListKey,
    /// A field is dropped because its feature gate is taken to be off.
    FeatureGate,
    /// A field is not in the built-in schema, and the cluster is newer than that.
    FieldMayBeNewer,
    /// A custom resource was compared without its CRD, so its defaults are not known.
    NoCrd,
    /// A kind has no known schema, so only its metadata is normalized.
    NoSchema,
    /// Values that are encrypted, templated or left out of the snapshot were not compared.
    NotCompared,
    /// Two manifests define the same resource, and the last one counts.
    RepeatedResource,
    /// Git has a `resourceVersion` that is not the live one, which makes an apply fail.
    StaleResourceVersion,
    /// The last-applied annotation is no JSON object, so what Git has dropped is not known.
    UnreadableLastApplied,
    /// Git and the dump use different API versions, which are taken to have the same fields.
    VersionConversion,

    // Admission
    /// A policy or a rule needs something that the files do not hold, so it may still refuse the object.
    AdmissionNotChecked,
    /// A policy or Pod Security admits the object with a warning.
    AdmissionWarning,
    /// An Ingress or a route leads to a Service that does not exist.
    BackendMissing,
    /// A quota has no room for a rollout's extra Pods, so the workload runs below its size for a while.
    NoRoomToSurge,
    /// A Pod needs a ConfigMap, a Secret, a key or a claim that nothing provides.
    ReferenceMissing,
    /// The change leaves a Service selecting no Pods.
    ServiceSelectsNothing,
    /// The object is refused unless another unit is synced first.
    SyncOrderMatters,
    /// A webhook or a mutating policy matches the object, and cannot run offline.
    WebhookNotRun,
    /// The change tightens a rule that objects in the cluster do not meet.
    WouldBeRefused,

    // Ignore rules
    /// A JSON pointer has a wildcard or an unescaped slash, so it matches nothing.
    IgnoreRuleBadPointer,
    /// Argo CD does not read a part of an ignore rule.
    IgnoreRuleHasNoEffect,
    /// An ignore rule applies to no resource.
    IgnoreRuleMatchesNothing,
    /// `knownTypeFields` names a type that is not known.
    IgnoreRuleUnknownType,
    /// `RespectIgnoreDifferences=true` keeps a change in Git from being applied.
    IgnoredChangeNotApplied,
    /// A field is left out of the comparison, but a sync still overwrites it.
    IgnoredFieldOverwritten,

    // Argo CD
    /// The namespace that Argo CD runs in was guessed, and it decides the tracking ids.
    ArgocdNamespaceGuessed,
    /// The deployer's own diff shows another status than what a sync would do.
    DeployerDiffMisleads,
    /// The deployer would show the resource as OutOfSync again after every sync.
    OutOfSyncForGood,
    /// A manifest of argocd-cm has a key that makes Argo CD fail for every Application.
    InvalidSetting,
    /// A sync window holds back automated syncs now, and lets a manual one start.
    SyncWindow,
    /// Argo CD's settings exclude the kind of a manifest, so it is never applied.
    ExcludedResource,
    /// A sync option is misspelt, so Argo CD ignores it.
    MisspeltOption,
    /// Two Applications claim the same resource.
    SharedResource,
    /// The cluster looks tracked by label, under which more objects would be pruned.
    TrackingGuessed,

    // Helm
    /// A CRD in a chart's `crds/` folder differs from the cluster's, and an upgrade never writes it.
    CrdNotUpgraded,
    /// A chart calls `lookup`, which finds nothing without a cluster.
    LookupNotRun,
    /// The dump lacks Helm's record of the last manifest, which decides what an upgrade removes.
    NoReleaseRecord,
    /// The manifests fit several Helm releases.
    ReleaseAmbiguous,

    // Flux
    /// Units depend on each other in a circle, so none of them is applied.
    DependencyCycle,
    /// A unit depends on one that Git does not define.
    DependencyMissing,
    /// A release has drifted, and nothing corrects that before its next upgrade.
    DriftStays,
    /// Flux itself reports that a unit is not ready.
    NotReady,
    /// A unit is suspended, so nothing of it is applied.
    Suspended,
    /// The value of a variable is encrypted, concealed or in no file.
    ValueNotKnown,
    /// A manifest uses a variable that is not set and has no default.
    VariableUnset,

    // The order of a sync
    /// The sync deletes something that a workload needs.
    PrunedWhileNeeded,
    /// A hook or wave annotation has a value that Argo CD ignores.
    SyncAnnotationIgnored,
    /// A wave waits for something that only a later wave creates.
    UnworkableOrder,

    // Health checks
    /// A parent looks better than its Degraded child, because Applications have no health check.
    DegradedChildApplication,
    /// Argo CD checks the health of a kind, and driftcheck has no check for it.
    HealthUnchecked,
    /// A workload has no status, so its health means nothing.
    NoStatus,
    /// A health script seems meant for a kind, and its name does not match that kind.
    ScriptMisnamed,
    /// A health script passes its tests with all Lua libraries, and lacks `useOpenLibs` in use.
    ScriptNeedsOpenLibs,
    /// A health script returned something that Argo CD takes for no health at all.
    ScriptResultIgnored,
    /// A health script has no tests.
    UntestedScript,

    // Kargo
    /// Stages expect different revisions of the same Application.
    ConflictingRevisions,
    /// An Application does not authorize the Stage that updates it.
    StageNotAuthorized,
    /// A Stage is Healthy although the last sync of its Application failed.
    StageOverFailedSync,
    /// A Stage waits for Freight that Kargo will never promote to it by itself.
    EndlessWait,

    // Snapshots and printed objects
    /// A short manifest lacks a value that the server fills in, but that someone may have chosen.
    ChoiceDropped,
    /// `adopt` could not write a hand edit, or cannot tell whether it is one.
    NotAdopted,
    /// An object is not among the short manifests, because its owner makes it.
    OwnedLeftOut,
    /// A Job or Pod that has finished is among the short manifests, and runs again where they are applied.
    RunsAgain,
    /// A `--redact` rule matches no value.
    RedactMatchesNothing,
    /// Something could not be rendered, so the snapshot script may lack its kinds.
    ScriptLacksKinds,
    /// A snapshot keeps a value whose name suggests that it is a secret.
    LooksSecret,
    /// Manifests that are meant to be committed hold masks in place of Secret values.
    SecretsMasked,
    /// The key of a snapshot's digests is short enough to be guessed.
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
