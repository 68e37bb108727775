#!/usr/bin/env bash
# Stages incidents on a real Argo CD: .ci/with-argocd --sync-only testdata/incidents/record.sh
#
# Each incident has an Application in apps/, its manifests in repo/ and its dump in live/, all written here.
# The scheduler and the controllers are real too. No kubelet runs, so the states of containers are written by scripts.
set -euo pipefail
cd "$(dirname "$0")"

readonly URL=git://127.0.0.1/incidents
readonly KINDS=deployments,replicasets,statefulsets,jobs,pods,persistentvolumeclaims,configmaps,resourcequotas,events
# tools/pod-stand-in leaves a Pod alone that names a scheduler.
readonly SCHEDULED='.spec.template.spec.schedulerName = "real"' UNSCHEDULED='.spec.template.spec.schedulerName = "none"'

# workload KIND NAME IMAGE [JQ-EDIT]
workload() {
  jq -n --arg kind "$1" --arg name "$2" --arg image "registry.example.com/$3" '
    {apiVersion: "apps/v1", $kind, metadata: {$name}, spec: {replicas: 2, selector: {matchLabels: {app: $name}},
      template: {metadata: {labels: {app: $name}}, spec: {containers: [{name: "main", $image}]}}}}' | jq "${4:-.}"
}

# hook NAME IMAGE [JQ-EDIT]
hook() {
  workload Job "$1" "$2" '.apiVersion = "batch/v1" | .metadata.annotations["argocd.argoproj.io/hook"] = "PreSync"
    | .spec |= {backoffLimit: 0, template} | .spec.template.spec.restartPolicy = "Never"' | jq "${3:-.}"
}

config_map() { jq -n --arg name "$1" '{apiVersion: "v1", kind: "ConfigMap", metadata: {$name}, data: {mode: "fast"}}'; }

in_wave() { jq --arg wave "$1" '.metadata.annotations["argocd.argoproj.io/sync-wave"] = $wave'; }

# application NAME [JQ-EDIT]
application() {
  jq -n --arg name "$1" --arg url "$URL" '
    {apiVersion: "argoproj.io/v1alpha1", kind: "Application", metadata: {$name, namespace: "argocd"},
     spec: {project: "default", source: {repoURL: $url, path: $name},
            destination: {server: "https://kubernetes.default.svc", namespace: $name}}}' | jq "${2:-.}"
}

as_yaml() { yq --input-format json --output-format yaml --prettyPrint; }

manifests() { mkdir -p "repo/$1" && as_yaml >"repo/$1/manifests.yaml"; }

# incident NAME [JQ-EDIT of its Application], with its manifests on stdin
incident() {
  manifests "$1"
  application "$@" | as_yaml >"apps/$1.yaml"
}

push() {
  cp -R repo/. "$REPOS/incidents"
  git -C "$REPOS/incidents" add --all
  git -C "$REPOS/incidents" -c user.name=driftcheck -c user.email=driftcheck@example.com commit --quiet --message "$1"
}

start_sync() {
  for name; do
    kubectl patch application "$name" --type merge \
      --patch "{\"operation\": {\"sync\": {\"prune\": true, \"revision\": \"$(git -C "$REPOS/incidents" rev-parse HEAD)\"}}}"
  done
}

# await NAMESPACE KINDS PATTERN
await() {
  local deadline=$((SECONDS + 150))
  until grep -qE "$3" <<<"$(kubectl get --namespace "$1" "$2" --output json)"; do
    ((SECONDS < deadline)) || { kubectl get --namespace "$1" "$2" --output yaml; echo "no $3 in $1" >&2; exit 1; }
    sleep 2
  done
}

# keep_waiting NAMESPACE REASON MESSAGE
keep_waiting() {
  await "$1" deployments '"updatedReplicas": 2'
  for pod in $(kubectl get pods --namespace "$1" --output name); do
    kubectl patch --namespace "$1" "$pod" --subresource status --type merge --patch "$(
      jq -n --arg reason "$2" --arg message "$3" '{status: {containerStatuses: [
        {name: "main", image: "", imageID: "", ready: false, restartCount: 0, state: {waiting: {$reason, $message}}}]}}'
    )"
  done
}

start_the_rest_of_the_cluster() {
  kubectl create -f - <<<'{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "small"},
    "status": {"capacity": {"cpu": "2", "memory": "4Gi", "pods": "100"}}}'
  kubectl taint node small node.kubernetes.io/not-ready-
  jq -n --arg kubeconfig "$KUBECONFIG" '{apiVersion: "kubescheduler.config.k8s.io/v1", kind: "KubeSchedulerConfiguration",
    clientConnection: {$kubeconfig}, leaderElection: {leaderElect: false}, profiles: [{schedulerName: "real"}]}' >"$LOGS/scheduler.json"
  kube-scheduler --config "$LOGS/scheduler.json" --secure-port 0 &>"$LOGS/scheduler.log" &
  kube-controller-manager --kubeconfig "$KUBECONFIG" --controllers resourcequota,persistentvolume-binder \
    --leader-elect=false --secure-port 0 &>"$LOGS/more-controllers.log" &
  trap 'kill $(jobs -p)' EXIT
}

first_commit() {
  workload Deployment web web:1 | incident failed-hook
  workload Deployment web web:1 | incident immutable-field
  { config_map settings && config_map legacy | jq '.metadata.finalizers = ["example.com/backup"]'; } | incident stuck-prune
}

second_commit() {
  { hook migrate migrate:broken && workload Deployment web web:2; } | manifests failed-hook
  workload Deployment web web:1 '(.spec.selector.matchLabels, .spec.template.metadata.labels).tier = "front"' | manifests immutable-field
  config_map settings | in_wave 1 | manifests stuck-prune

  for name in cart catalog checkout search; do
    workload Deployment $name $name:1 \
      '.spec.progressDeadlineSeconds = 5 | .spec.template.spec.containers[0].resources.requests.cpu = "2"'
  done | incident quota
  workload StatefulSet database database:1 | incident pod-security
  {
    config_map settings
    workload Deployment api api:broken | in_wave 1
    workload Deployment web web:1 | in_wave 2
  } | incident stuck-wave
  workload Deployment trainer trainer:1 "$SCHEDULED"' | .spec.template.spec.containers[0].resources.requests.cpu = "64"' |
    incident unschedulable
  {
    jq -n '{apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: {name: "data"},
      spec: {storageClassName: "fast", accessModes: ["ReadWriteOnce"], resources: {requests: {storage: "1Gi"}}}}'
    workload Deployment store store:1 "$SCHEDULED"' | .spec.template.spec.volumes = [{name: "data", persistentVolumeClaim: {claimName: "data"}}]'
  } | incident pending-claim
  workload Deployment web web:1 "$UNSCHEDULED"' | .spec.template.spec.containers[0].envFrom = [{secretRef: {name: "credentials"}}]' |
    incident missing-secret
  { hook migrate migrate:1 '.spec.template.spec.serviceAccountName = "migrator"' && config_map settings; } | incident hook-without-account
  jq -n '{apiVersion: "monitoring.coreos.com/v1", kind: "ServiceMonitor", metadata: {name: "web"}, spec: {}}' | incident missing-crd
  config_map settings | incident wrong-path '.spec.source.path = "moved"'
  config_map settings | incident forbidden-destination '.spec.project = "team"'

  workload Deployment queue queue:9 "$UNSCHEDULED" | manifests child
  {
    application child '.spec.syncPolicy.automated = {} | .spec.destination.namespace = "app-of-apps"'
    config_map settings | in_wave 1
  } | incident app-of-apps
}

prepare() {
  kubectl label namespace pod-security pod-security.kubernetes.io/enforce=restricted
  kubectl create quota compute --namespace quota --hard requests.cpu=1
  kubectl create -f - <<<'{"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject", "metadata": {"name": "team"},
    "spec": {"sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "team-*"}]}}'
  await quota resourcequotas '"used"'
}

rm -rf apps repo live
mkdir apps repo live
git init --quiet --initial-branch main "$REPOS/incidents"
start_the_rest_of_the_cluster
# With this, a wave waits for a child Application.
kubectl patch configmap argocd-cm --type merge --patch '{"data": {"resource.customizations.health.argoproj.io_Application":
  "local health = (obj.status or {}).health or {}\nreturn {status = health.status or \"Progressing\"}"}}'

first_commit
push "What works"
mapfile -t early < <(basename --suffix .yaml apps/*)
printf '%s\n' "${early[@]}" | xargs -n 1 kubectl create namespace
kubectl apply -f apps
start_sync "${early[@]}"
for name in "${early[@]}"; do await argocd "application/$name" '"phase": "Succeeded"'; done

second_commit
push "What goes wrong"
mapfile -t all < <(basename --suffix .yaml apps/*)
printf '%s\n' "${all[@]}" | grep -vxFf <(printf '%s\n' "${early[@]}") | xargs -n 1 kubectl create namespace
prepare
kubectl apply -f apps
kubectl annotate application "${early[@]}" argocd.argoproj.io/refresh=hard
mapfile -t valid < <(printf '%s\n' "${all[@]}" | grep -vxE 'wrong-path|forbidden-destination')
start_sync "${valid[@]}"

keep_waiting missing-secret CreateContainerConfigError 'secret "credentials" not found'
keep_waiting app-of-apps ImagePullBackOff 'Back-off pulling image "registry.example.com/queue:9"'
await argocd application/failed-hook '"phase": "Failed"'
await argocd application/immutable-field '"phase": "Failed"'
await argocd application/missing-crd '"phase": "Failed"'
await argocd application/stuck-prune 'waiting for'
await argocd application/stuck-wave 'waiting for healthy state of apps/Deployment/api'
await argocd application/app-of-apps 'waiting for healthy state'
await argocd application/wrong-path ComparisonError
await argocd application/forbidden-destination InvalidSpecError
await argocd application/quota Degraded
await pod-security events FailedCreate
await hook-without-account events FailedCreate
await unschedulable pods Unschedulable
await pending-claim pods Unschedulable
await pending-claim events ProvisioningFailed
sleep 15

for name in "${all[@]}"; do
  applications=("$name")
  [[ $name != app-of-apps ]] || applications+=(child)
  {
    kubectl get application "${applications[@]}" --output yaml
    echo ---
    kubectl get configmap argocd-cm --output yaml
    echo ---
    kubectl get --namespace "$name" "$KINDS" --output yaml
  } >"live/$name.yaml"
done
