//! The cause of each change, and the manager behind it.

use serde_json::{Value, json};

use super::story::*;

fn causes(git: Value, live: &Value) -> Vec<String> {
    sync(&config_map(git), live, "").rows("changes", &["field", "cause", "manager"])
}

#[test]
fn last_applied_tells_git_from_drift() {
    let last = config_map(json!({"edited": "1", "drifted": "1", "both": "1", "dropped": "1", "deleted": "1"}));
    let live = applied(&config_map(json!({"edited": "1", "drifted": "9", "both": "9", "dropped": "1"})), &last);
    assert_eq!(
        causes(json!({"edited": "2", "drifted": "1", "both": "2", "deleted": "1", "new": "1"}), &live),
        [
            "data.both git",
            "data.deleted drift",
            "data.drifted drift",
            "data.dropped git",
            "data.edited git",
            "data.new git"
        ]
    );
}

#[test]
fn what_follows_from_an_edit_in_git_is_caused_by_git() {
    let last = deployment(json!({}));
    let git = with(&last, json!({"spec": {"strategy": {"type": "Recreate"}}}));
    let causes = sync(&git, &applied(&last, &last), "").rows("changes", &["cause"]);
    assert!(causes.len() > 1 && causes.iter().all(|cause| cause == "git"), "{causes:?}");
}

#[test]
fn a_value_that_the_sync_still_owns_was_altered_by_admission() {
    let git = json!({"mutated": "1", "patched": "1"});
    let live = applied(&config_map(json!({"mutated": "9", "patched": "9"})), &config_map(git.clone()));
    let entries = [updates(ARGO_CD, &[OWNS_LAST_APPLIED, "data/mutated"]), updates("kubectl-patch", &["data/patched"])];
    assert_eq!(causes(git, &managed(&live, &entries)), ["data.mutated admission", "data.patched drift kubectl-patch"]);
}

#[test]
fn under_server_side_apply_ownership_tells() {
    let live = config_map(json!({"edited": "1", "drifted": "9", "dropped": "1"}));
    let entries = [applies(ARGO_CD, &["data/edited", "data/dropped"]), updates("kubectl-edit", &["data/drifted"])];
    assert_eq!(
        causes(json!({"edited": "2", "drifted": "1", "absent": "1"}), &managed(&live, &entries)),
        ["data.absent unknown", "data.drifted drift kubectl-edit", "data.dropped git", "data.edited git"]
    );
}

#[test]
fn with_no_record_of_the_last_sync_the_cause_is_unknown() {
    assert_eq!(causes(json!({"a": "2"}), &config_map(json!({"a": "1"}))), ["data.a unknown"]);
}

#[test]
fn the_manager_of_an_atomic_list_is_behind_each_of_its_items() {
    let git = deployment(json!({"args": ["--port"]}));
    let live = applied(&deployment(json!({"args": ["--port", "--debug"]})), &git);
    let live = managed(&live, &[updates("k9s", &[r#"spec/template/spec/containers/{"name":"web"}/args"#])]);
    assert_eq!(sync(&git, &live, "").rows("changes", &["cause", "manager"]), ["drift k9s"]);
}
