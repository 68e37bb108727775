//! Applications that render Applications, on `examples/app-of-apps`.

use crate::support::{Outcome, Scratch};

const WITH_SCRIPT: &str = "--argocd-cm repo/argocd-cm.yaml -o json";
const HIDDEN_CHILD: &str = "degraded-child-application";

fn example() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy("examples/app-of-apps", "repo");
    scratch
}

fn with_live_edit(from: &str, to: &str) -> Scratch {
    let scratch = example();
    scratch.write("repo/live.yaml", scratch.read("repo/live.yaml").replace(from, to));
    scratch
}

fn status(scratch: &Scratch, flags: &str) -> Outcome {
    scratch.run(&format!("status --app repo/root.yaml --repo repo --live repo/live.yaml {flags}"))
}

#[test]
fn a_parent_is_healthy_over_a_degraded_child_with_a_warning() {
    let outcome = status(&example(), "-o json");
    assert_eq!(outcome.exits(1).application("root")["health"], "Healthy");
    assert_eq!(outcome.application("web")["health"], "Degraded");
    assert!(outcome.resource("Application/web")["health"].is_null());
    assert!(
        outcome.warnings(HIDDEN_CHILD)[0].starts_with("Application root is Healthy despite a Degraded child (web)")
    );
}

#[test]
fn the_example_script_passes_up_the_health_of_an_annotated_child() {
    let outcome = status(&example(), WITH_SCRIPT);
    assert_eq!(outcome.application("root")["health"], "Degraded");
    assert!(outcome.warnings(HIDDEN_CHILD).is_empty());

    let opted_out = with_live_edit("enable-health-check: \"true\"", "enable-health-check: \"false\"");
    assert_eq!(status(&opted_out, WITH_SCRIPT).application("root")["health"], "Healthy");
    let undeployed = with_live_edit("status: Degraded", "status: Missing");
    assert_eq!(status(&undeployed, WITH_SCRIPT).application("root")["health"], "Progressing");
}

#[test]
fn a_child_that_is_missing_or_unknown_does_not_count() {
    let script = "return obj.status.health";
    let settings =
        super::argocd_cm(&serde_json::json!({"resource.customizations.health.argoproj.io_Application": script}));
    for reported in ["Missing", "Unknown"] {
        let scratch = with_live_edit("status: Degraded", &format!("status: {reported}"));
        let outcome = status(scratch.write("repo/argocd-cm.yaml", &settings), WITH_SCRIPT);
        assert_eq!(outcome.resource("Application/web")["health"]["status"], reported);
        assert_eq!(outcome.application("root")["health"], "Healthy");
    }
}

#[test]
fn an_application_that_manages_itself_does_not_count_for_itself() {
    let scratch = example();
    scratch.write("repo/apps/root.yaml", scratch.read("repo/root.yaml"));
    let script = "return {status = obj.metadata.name == 'root' and 'Degraded' or 'Healthy'}";
    let settings =
        super::argocd_cm(&serde_json::json!({"resource.customizations.health.argoproj.io_Application": script}));
    let outcome = status(scratch.write("repo/argocd-cm.yaml", settings), WITH_SCRIPT);
    assert_eq!(outcome.application("root")["health"], "Healthy");
}

#[test]
fn the_tree_is_drawn() {
    let outcome = status(&example(), "");
    let first_column = |line: &str| line.chars().take(31).collect::<String>().trim_end().to_owned();
    let tree: Vec<_> = outcome.stdout.lines().skip(1).take(8).map(first_column).collect();
    assert_eq!(
        tree,
        [
            "root (Application)",
            "├─ Application argocd/database",
            "├─ Application argocd/web",
            "├─ Job shop/smoke-test",
            "├─ database (Application)",
            "│  └─ Deployment shop/database",
            "└─ web (Application)",
            "   └─ Deployment shop/web",
        ]
    );
}

#[test]
fn a_cycle_ends_with_each_application_drawn_once() {
    let scratch = example();
    scratch.write("repo/web/root.yaml", scratch.read("repo/root.yaml"));
    let outcome = status(&scratch, "");
    for name in ["root", "database", "web"] {
        assert_eq!(outcome.exits(1).stdout.matches(&format!("{name} (Application)")).count(), 1, "{}", outcome.stdout);
    }
}
