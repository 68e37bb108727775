//! Two environments, each with a real Argo CD of its own, from snapshot to comment.

use super::forge::Forge;
use super::repository::{URL, application, hook, map, replace};
use crate::support::{Outcome, Scratch, has_programs, project_path};

const SERVED: &str = "git://127.0.0.1/gitops";
const ENVIRONMENTS: [&str; 2] = ["staging", "prod"];

/// Deploys `main`, takes the snapshot as the reader, merges the change, and notes what Argo CD then finds OutOfSync.
const IN_CLUSTER: &str = r#"
environment=$1
await() { kubectl wait --timeout 180s "$@" >&2; }
git clone --quiet --bare . "$REPOS/gitops"
git -C "$REPOS/gitops" symbolic-ref HEAD refs/heads/main
kubectl create namespace shop
kubectl apply -f "clusters/$environment"
await application/root --for 'jsonpath={.status.sync.status}=Synced'
kubectl patch application shop --type merge -p '{"operation": {"sync": {}}}'
await application/shop --for 'jsonpath={.status.operationState.phase}=Succeeded'

sh "$SCRIPTS/reader-kubeconfig.sh" "$environment" "$OUT/reader"
if KUBECONFIG=$OUT/reader kubectl create namespace forbidden; then exit 1; fi
KUBECONFIG=$OUT/reader sh "$SCRIPTS/snapshot.sh" "$environment"

git -C "$REPOS/gitops" update-ref refs/heads/main change
kubectl annotate application shop argocd.argoproj.io/refresh=hard
await application/shop --for "jsonpath={.status.sync.revision}=$(git rev-parse change)"
kubectl get application shop -o 'jsonpath={.status.resources[?(@.status=="OutOfSync")].name}' >"$OUT/$environment"
"#;

fn repository() -> Scratch {
    let templates = map("settings", "colour: '{{ .Values.colour }}'")
        + &map("fixed", "k: v")
        + &hook("name: migrate", "{{ .Values.task }}");
    let scratch = Scratch::with(&[
        (".gitignore", "snapshots\n"),
        ("chart/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n"),
        ("chart/values.yaml", "task: db:migrate\n"),
        ("chart/templates/all.yaml", &templates),
    ]);
    for environment in ENVIRONMENTS {
        let root = application("root", &format!("apps/{environment}"), "in-cluster")
            .replace("namespace: shop", "namespace: argocd");
        let shop = application("shop", &format!("chart, helm: {{valueFiles: [{environment}.yaml]}}"), "in-cluster");
        scratch.write(
            &format!("clusters/{environment}/root.yaml"),
            root.replace(URL, SERVED) + "  syncPolicy: {automated: {}}\n",
        );
        scratch.write(&format!("apps/{environment}/shop.yaml"), shop.replace(URL, SERVED));
        scratch.write(&format!("chart/{environment}.yaml"), "colour: red\n");
    }
    scratch
        .copy("examples/ci/driftcheck.toml", "driftcheck.toml")
        .commit()
        .tool(&format!("git remote add origin {SERVED}"));
    scratch.tool("git checkout --quiet -b change");
    replace(&scratch, "chart/prod.yaml", "red", "blue");
    replace(&scratch, "chart/values.yaml", "db:migrate", "db:drop");
    scratch.commit();
    scratch
}

#[test]
#[ignore = "it starts Argo CD twice; .ci/run runs it"]
fn the_comment_says_what_each_argo_cd_finds() {
    if !has_programs(&["helm"]) {
        return;
    }
    let (scratch, out, forge) = (repository(), Scratch::new(), Forge::start());
    let run = |program: &str, arguments: &[&str]| {
        let mut command = scratch.program_with_binary_on_path(program);
        command
            .envs(forge.variables())
            .env("SCRIPTS", project_path("ci"))
            .env("OUT", out.path(""))
            .env("DRIFTCHECK_BASE", "main");
        Outcome::from(command.args(arguments).output().unwrap()).exits(0).stdout.clone()
    };
    for environment in ENVIRONMENTS {
        run(
            project_path(".ci/with-argocd").to_str().unwrap(),
            &["--sync-only", "sh", "-ec", IN_CLUSTER, "sh", environment],
        );
    }
    assert_eq!(ENVIRONMENTS.map(|environment| out.read(environment)), ["", "settings"]);

    let resources = scratch.run("diff --base main -o json").list("resources");
    let differing = resources.iter().filter(|resource| resource["sync"] == "OutOfSync");
    assert_eq!(differing.map(|it| [&it["environment"], &it["name"]]).collect::<Vec<_>>(), [["prod", "settings"]]);

    run("sh", &["-ec", r#"sh "$SCRIPTS/check.sh" "$OUT" "$OUT/charts"; sh "$SCRIPTS/comment.sh" "$OUT/comment.md""#]);
    let comment = forge.comments().pop().unwrap().1;
    for part in [
        "| staging | 🔶 Changes | 3 in sync, 1 hook changed",
        "| prod | 🔶 Changes | 1 to update, 2 in sync, 1 hook changed",
        "| under an hour old |",
        "ConfigMap shop/settings (shop)</code> in prod",
        "Job shop/migrate (shop)</code> in staging, prod",
        "db:drop",
    ] {
        assert!(comment.contains(part), "{part} is not in\n{comment}");
    }
}
