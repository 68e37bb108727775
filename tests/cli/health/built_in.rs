//! Each rule of each built-in check, in the order in which the rules are tried.

use super::{WIDGET, documents, health_of, only_health};
use crate::support::Scratch;

/// Each case is the fields of an object after its kind, the status, and a part of the message.
#[track_caller]
fn assert_verdicts(api_version: &str, kind: &str, cases: &[(&str, &str, &str)]) {
    let object = |(fields, ..): &(&str, _, _)| format!("{{apiVersion: {api_version}, kind: {kind}, {fields}}}");
    let live = documents(&cases.iter().map(object).collect::<Vec<_>>());
    let resources = Scratch::with(&[("live.yaml", &live)]).run("health live.yaml -o json").list("resources");
    assert_eq!(resources.len(), cases.len());
    for (resource, (fields, status, reason)) in resources.iter().zip(cases) {
        let health = &resource["health"];
        assert_eq!(health["status"], *status, "{fields}: {health}");
        assert!(health["message"].as_str().unwrap().contains(reason), "{fields}: {health}");
    }
}

#[test]
fn deployment() {
    let deadline = "conditions: [{type: Progressing, status: 'False', reason: ProgressDeadlineExceeded}]";
    assert_verdicts(
        "apps/v1",
        "Deployment",
        &[
            ("metadata: {generation: 2}, spec: {paused: true}, status: {observedGeneration: 1}", "Suspended", "paused"),
            (
                &format!("metadata: {{generation: 2}}, status: {{observedGeneration: 1, {deadline}}}"),
                "Progressing",
                "2",
            ),
            (&format!("spec: {{replicas: 3}}, status: {{{deadline}}}"), "Degraded", "deadline"),
            (
                "spec: {replicas: 3}, status: {replicas: 3, updatedReplicas: 1}",
                "Progressing",
                "1 of 3 replicas are updated",
            ),
            (
                "spec: {replicas: 3}, status: {replicas: 4, updatedReplicas: 3}",
                "Progressing",
                "1 of 4 replicas are old",
            ),
            ("spec: {replicas: 1}, status: {replicas: 1, updatedReplicas: 1}", "Progressing", "0 of 1 updated"),
            (
                "spec: {replicas: 1}, status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}",
                "Healthy",
                "1 of 1",
            ),
            ("spec: {replicas: 0}", "Healthy", "0 of 0"),
        ],
    );
}

#[test]
fn stateful_set() {
    let rolling = "spec: {replicas: 3, updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}}";
    let ready = "observedGeneration: 1, readyReplicas: 3, currentRevision: a";
    let with = |spec: &str, status: &str| format!("{spec}, status: {{{ready}, {status}}}");
    assert_verdicts(
        "apps/v1",
        "StatefulSet",
        &[
            ("spec: {replicas: 0}", "Progressing", "not seen"),
            ("metadata: {generation: 2}, status: {observedGeneration: 1}", "Progressing", "generation 2"),
            ("spec: {replicas: 3}, status: {observedGeneration: 1, readyReplicas: 2}", "Progressing", "2 of 3"),
            (&with(rolling, "updatedReplicas: 1"), "Progressing", "1 of 2 replicas past the partition"),
            (&with(rolling, "updatedReplicas: 2, updateRevision: b"), "Healthy", "3 of 3"),
            (&with("spec: {replicas: 3, updateStrategy: {type: OnDelete}}", "updateRevision: b"), "Healthy", "3 of 3"),
            (
                &with("spec: {replicas: 3, updateStrategy: {type: RollingUpdate}}", "updateRevision: b"),
                "Progressing",
                "revision b",
            ),
            (&with("spec: {replicas: 3}", "updateRevision: a"), "Healthy", "3 of 3"),
        ],
    );
}

#[test]
fn daemon_set() {
    assert_verdicts(
        "apps/v1",
        "DaemonSet",
        &[
            ("metadata: {generation: 2}, spec: {updateStrategy: {type: OnDelete}}", "Progressing", "generation 2"),
            ("spec: {updateStrategy: {type: OnDelete}}, status: {desiredNumberScheduled: 2}", "Healthy", "OnDelete"),
            (
                "status: {desiredNumberScheduled: 2, updatedNumberScheduled: 1, numberAvailable: 2}",
                "Progressing",
                "updated",
            ),
            (
                "status: {desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 1}",
                "Progressing",
                "1 of 2",
            ),
            ("status: {desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2}", "Healthy", "2 of 2"),
        ],
    );
}

#[test]
fn replica_set() {
    assert_verdicts(
        "apps/v1",
        "ReplicaSet",
        &[
            ("metadata: {generation: 2}, status: {observedGeneration: 1}", "Progressing", "generation 2"),
            (
                "status: {conditions: [{type: ReplicaFailure, status: 'True', message: over quota}]}",
                "Degraded",
                "quota",
            ),
            ("spec: {replicas: 2}, status: {availableReplicas: 1}", "Progressing", "1 of 2"),
            ("status: {conditions: [{type: ReplicaFailure, status: 'False'}]}", "Healthy", "0 of 0"),
        ],
    );
}

#[test]
fn pod() {
    let pod = |policy: &str, status: &str| format!("spec: {{restartPolicy: {policy}}}, status: {{{status}}}");
    let waiting = |list: &str, reason: &str| {
        format!("phase: Pending, {list}: [{{name: app, state: {{waiting: {{reason: {reason}}}}}}}]")
    };
    let ready = "phase: Running, conditions: [{type: Ready, status: 'True'}]";
    let restarted = "containerStatuses: [{name: app, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]";
    assert_verdicts(
        "v1",
        "Pod",
        &[
            (&pod("Always", &waiting("containerStatuses", "ErrImagePull")), "Degraded", "ErrImagePull: container app"),
            (&pod("Always", &waiting("containerStatuses", "CreateContainerConfigError")), "Degraded", "ConfigError"),
            (&pod("Always", &waiting("containerStatuses", "ImagePullBackOff")), "Degraded", "ImagePullBackOff"),
            (&pod("Always", &waiting("containerStatuses", "ContainerCreating")), "Progressing", "pending"),
            (&pod("Always", &waiting("initContainerStatuses", "CrashLoopBackOff")), "Progressing", "CrashLoopBackOff"),
            (&pod("Never", &waiting("containerStatuses", "ImagePullBackOff")), "Progressing", "ImagePullBackOff"),
            (&pod("Never", "phase: Succeeded"), "Healthy", "succeeded"),
            (&pod("Never", "phase: Failed, reason: Evicted, message: low on disk"), "Degraded", "Evicted: low on disk"),
            (&pod("Always", &format!("{ready}, {restarted}")), "Healthy", "ready"),
            (&pod("Always", &format!("phase: Running, {restarted}")), "Degraded", "code 137 (out of memory)"),
            (&pod("Always", "phase: Running"), "Progressing", "not ready"),
            (&pod("OnFailure", ready), "Progressing", "not finished"),
            (&pod("Always", "phase: Unknown"), "Unknown", "phase"),
        ],
    );
}

#[test]
fn job() {
    let with = |conditions: &str| format!("status: {{conditions: [{conditions}]}}");
    assert_verdicts(
        "batch/v1",
        "Job",
        &[
            ("status: {active: 1}", "Progressing", "not finished"),
            (&with("{type: FailureTarget, status: 'True'}"), "Progressing", "not finished"),
            (&with("{type: Failed, status: 'True', message: too many retries}"), "Degraded", "too many retries"),
            (&with("{type: Failed, status: 'False'}, {type: Complete, status: 'True'}"), "Degraded", "failed"),
            (&with("{type: Suspended, status: 'True'}"), "Suspended", "suspended"),
            (&with("{type: Suspended, status: 'False'}"), "Healthy", "resumed"),
            (&with("{type: Complete, status: 'True'}"), "Healthy", "complete"),
        ],
    );
}

#[test]
fn service_and_ingress() {
    let assigned = "status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}";
    assert_verdicts(
        "v1",
        "Service",
        &[
            ("spec: {type: ClusterIP}", "Healthy", "no load balancer"),
            ("spec: {type: LoadBalancer}, status: {loadBalancer: {}}", "Progressing", "address"),
            (&format!("spec: {{type: LoadBalancer}}, {assigned}"), "Healthy", "192.0.2.1"),
        ],
    );
    for version in ["networking.k8s.io/v1", "extensions/v1beta1"] {
        assert_verdicts(
            version,
            "Ingress",
            &[("spec: {}", "Progressing", "address"), (assigned, "Healthy", "192.0.2.1")],
        );
    }
}

#[test]
fn volume_claim() {
    assert_verdicts(
        "v1",
        "PersistentVolumeClaim",
        &[
            ("status: {phase: Bound}", "Healthy", "bound"),
            ("status: {phase: Pending}", "Progressing", "no volume"),
            ("status: {phase: Lost}", "Degraded", "lost"),
            ("spec: {}", "Unknown", "no phase"),
        ],
    );
}

#[test]
fn autoscaler() {
    let able = r#"{"type": "AbleToScale", "status": "True", "reason": "SucceededGetScale"}"#;
    let blind = r#"{"type": "ScalingActive", "status": "False", "reason": "FailedGetExternalMetric"}"#;
    let with = |conditions: &str| format!("status: {{conditions: [{conditions}]}}");
    assert_verdicts(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        &[
            (&with(&format!("{able}, {blind}")), "Degraded", "FailedGetExternalMetric"),
            (&with("{type: AbleToScale, status: 'False', reason: FailedUpdateScale}"), "Degraded", "FailedUpdateScale"),
            (&with(able), "Healthy", "SucceededGetScale"),
            (&with("{type: ScalingLimited, status: 'True'}"), "Healthy", "ScalingLimited"),
            (&with("{type: ScalingActive, status: 'True'}"), "Progressing", "not able"),
        ],
    );
    let annotated =
        |json: &str| format!("metadata: {{annotations: {{autoscaling.alpha.kubernetes.io/conditions: '{json}'}}}}");
    assert_verdicts(
        "autoscaling/v1",
        "HorizontalPodAutoscaler",
        &[
            (&annotated(&format!("[{able}, {blind}]")), "Degraded", "FailedGetExternalMetric"),
            (&annotated(&format!("[{able}]")), "Healthy", "SucceededGetScale"),
            (&annotated("[{"), "Unknown", "autoscaling.alpha.kubernetes.io/conditions"),
            ("spec: {}", "Progressing", "not able"),
        ],
    );
}

#[test]
fn api_service() {
    assert_verdicts(
        "apiregistration.k8s.io/v1",
        "APIService",
        &[
            ("status: {conditions: [{type: Available, status: 'True', reason: Passed}]}", "Healthy", "Passed"),
            (
                "status: {conditions: [{type: Available, status: 'False', message: no endpoints}]}",
                "Progressing",
                "endpoints",
            ),
            ("spec: {}", "Progressing", "not been checked"),
        ],
    );
}

#[test]
fn workflow() {
    assert_verdicts(
        "argoproj.io/v1alpha1",
        "Workflow",
        &[
            ("spec: {}", "Progressing", "not started"),
            ("status: {phase: Pending}", "Progressing", "Pending"),
            ("status: {phase: Running}", "Progressing", "Running"),
            ("status: {phase: Succeeded}", "Healthy", "Succeeded"),
            ("status: {phase: Failed, message: step two failed}", "Degraded", "step two"),
            ("status: {phase: Error}", "Degraded", "Error"),
            ("status: {phase: Paused}", "Unknown", "Paused"),
        ],
    );
}

#[test]
fn a_field_of_the_wrong_type_gives_unknown_and_is_named() {
    assert_verdicts(
        "apps/v1",
        "Deployment",
        &[
            ("status: {replicas: three}", "Unknown", "replicas"),
            ("status: {replicas: 99999999999}", "Unknown", "replicas"),
            ("status: {conditions: {type: Available}}", "Unknown", "conditions"),
            ("status: {collisionCount: none}", "Unknown", "status.collisionCount"),
            ("status: {conditions: [{type: Available, status: null}], newField: 1}", "Healthy", "0 of 0"),
            ("status: ready", "Unknown", "status"),
            ("status: []", "Unknown", "status"),
            ("spec: [1]", "Unknown", "spec"),
            ("spec: {paused: 'no'}", "Unknown", "spec.paused"),
        ],
    );
}

#[test]
fn deletion_is_progressing_whatever_the_kind_unless_a_hook_is_held() {
    let deleted =
        |finalizer: &str| format!("metadata: {{deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [{finalizer}]}}");
    let failed = "status: {conditions: [{type: Failed, status: 'True'}]}";
    assert_verdicts("v1", "ConfigMap", &[(&deleted("example.com/keep"), "Progressing", "waits for example.com/keep")]);
    assert_verdicts("batch/v1", "CronJob", &[(&deleted(""), "Progressing", "being deleted")]);
    assert_verdicts(
        "batch/v1",
        "Job",
        &[
            (&format!("{}, {failed}", deleted("")), "Progressing", "being deleted"),
            (&format!("{}, {failed}", deleted("argocd.argoproj.io/hook-finalizer")), "Degraded", "failed"),
        ],
    );
}

#[test]
fn a_kind_with_no_check_has_no_health_and_does_not_fail_the_run() {
    let outcome = Scratch::with(&[("live.yaml", WIDGET)]).run("health live.yaml -o json");
    assert!(only_health(outcome.exits(0)).is_null());
    assert!(outcome.json()["health"].is_null());
}

#[test]
fn an_empty_list_is_clean_and_a_folder_without_objects_is_an_error() {
    let scratch = Scratch::with(&[("list.yaml", "{apiVersion: v1, kind: List, items: []}"), ("notes/todo.txt", "")]);
    scratch.run("health list.yaml").exits(0).prints("0 resources");
    scratch.run("health notes").exits(2).complains("notes: it holds no objects");
}

#[test]
fn objects_of_one_name_are_all_judged_and_told_apart_by_their_files() {
    let claim = |phase: &str| {
        format!("{{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {{name: data}}, status: {{phase: {phase}}}}}")
    };
    let scratch = Scratch::with(&[("a.yaml", &claim("Lost")), ("b.yaml", &claim("Bound"))]);
    scratch.run("health a.yaml b.yaml").exits(1).prints("data (a.yaml:1)  Degraded").prints("data (b.yaml:1)  Healthy");
}

#[test]
fn the_ready_condition_counts_only_when_asked_for() {
    let widget = |status: &str| {
        format!("{{apiVersion: example.com/v1, kind: Widget, metadata: {{generation: 2}}, status: {status}}}")
    };
    let assumed = |status: &str| {
        let scratch = Scratch::with(&[("live.yaml", &widget(status))]);
        only_health(&scratch.run("health live.yaml --assume-ready-condition -o json"))["status"].clone()
    };
    let not_ready = "{conditions: [{type: Ready, status: 'False'}]}";
    assert!(health_of(&widget(not_ready)).is_null());
    assert_eq!(assumed(not_ready), "Degraded");
    assert_eq!(assumed("{conditions: [{type: Ready, status: 'True'}]}"), "Healthy");
    assert_eq!(assumed("{conditions: [{type: Ready, status: Unknown}]}"), "Progressing");
    assert_eq!(assumed("{observedGeneration: 1, conditions: [{type: Ready, status: 'True'}]}"), "Progressing");
    assert_eq!(
        assumed("{conditions: [{type: Ready, status: 'False'}, {type: Reconciling, status: 'True'}]}"),
        "Progressing"
    );
    assert_eq!(assumed("{conditions: [{type: Ready, status: true}]}"), "Unknown");
    assert!(assumed("{phase: Up}").is_null());
}

#[test]
fn a_workload_that_is_healthy_for_want_of_a_status_gets_a_warning() {
    let warnings = |rest: &str| {
        let live = format!("{{apiVersion: apps/v1, kind: DaemonSet, metadata: {{name: d}}, {rest}}}");
        Scratch::with(&[("live.yaml", &live)]).run("health live.yaml -o json").exits(0).warnings("no-status")
    };
    assert!(warnings("spec: {}")[0].starts_with("a DaemonSet has no status"));
    assert_eq!(warnings("status: {desiredNumberScheduled: 0}"), [""; 0]);
}
