//! Checks follow `--argocd-version`.

use serde_json::Value;

use super::only_health;
use crate::support::Scratch;

fn status_under(release: &str, live: &str) -> Value {
    let outcome =
        Scratch::with(&[("live.yaml", live)]).run(&format!("health live.yaml -o json --argocd-version {release}"));
    only_health(&outcome)["status"].clone()
}

fn autoscaler(conditions: &str) -> String {
    format!("{{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, status: {{conditions: [{conditions}]}}}}")
}

#[test]
fn before_3_5_the_first_condition_of_an_autoscaler_decides() {
    let able = "{type: AbleToScale, status: 'True'}";
    let failed = "{type: ScalingActive, status: 'False', reason: FailedGetResourceMetric}";
    assert_eq!(status_under("3.5", &autoscaler(&format!("{able}, {failed}"))), "Degraded");
    assert_eq!(status_under("3.4", &autoscaler(&format!("{able}, {failed}"))), "Healthy");
    assert_eq!(status_under("3.4", &autoscaler(&format!("{failed}, {able}"))), "Degraded");
}

#[test]
fn before_3_5_only_a_resource_metric_fails_an_autoscaler() {
    let live = autoscaler("{type: ScalingActive, status: 'False', reason: FailedGetExternalMetric}");
    assert_eq!(status_under("3.5", &live), "Degraded");
    assert_eq!(status_under("3.4", &live), "Progressing");
}

#[test]
fn a_bundled_check_differs_where_the_releases_do() {
    let installing = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
      status: {conditions: [{type: Established, status: 'False', reason: Installing}]}}";
    assert_eq!(status_under("3.5", installing), "Progressing");
    assert_eq!(status_under("3.4", installing), "Degraded");
}

#[test]
fn a_kind_has_no_health_before_argo_cd_came_to_check_it() {
    let failed = "{apiVersion: operator.victoriametrics.com/v1beta1, kind: VMAgent, status: {updateStatus: failed}}";
    assert_eq!(status_under("3.5", failed), "Degraded");
    assert_eq!(status_under("3.4", failed), Value::Null);
}
