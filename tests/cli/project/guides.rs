//! Each guide works when it is followed from top to bottom in a fresh clone.

use std::fs;

use super::files;
use super::transcript::{Block, Step, blocks};
use crate::support::{Outcome, Scratch, has_cluster, has_programs, project_path};

/// The guides, and the programs that each needs beside bash and Git.
const GUIDES: [(&str, &[&str]); 5] = [
    ("argocd", &["perl"]),
    ("drift", &[]),
    ("first-diff", &[]),
    ("flux", &["perl", "helm", "kustomize"]),
    ("triage", &["perl"]),
];

fn guide(name: &str) -> Vec<Block> {
    blocks(&fs::read_to_string(project_path(&format!("docs/guides/{name}.md"))).unwrap())
}

/// A Git repository in `clone`, with all that the guides read.
fn fresh_clone(scratch: &Scratch, clone: &str) {
    for folder in ["examples", "testdata/incidents"] {
        scratch.copy(folder, &format!("{clone}/{folder}"));
    }
    for command in ["init --quiet", "add --all", "commit --quiet --message examples"] {
        scratch.tool(&format!("git -C {clone} {command}"));
    }
}

/// A quotation in a guide is the comment that the command before it wrote.
fn steps(block: Block) -> Vec<Step> {
    match block {
        Block::Transcript(steps) => steps,
        Block::Quote(comment) => vec![Step::new("cat comment.md", &comment)],
        Block::Script(_) => Vec::new(),
    }
}

/// Runs the steps in one shell, with stdout and stderr together as in a terminal.
fn follow(name: &str) {
    let (_, programs) = GUIDES.iter().find(|(known, _)| *known == name).unwrap();
    if !has_programs(&[&["bash", "git"], *programs].concat()) {
        return;
    }
    let scratch = Scratch::new();
    fresh_clone(&scratch, "clone");
    let steps: Vec<_> = guide(name).into_iter().flat_map(steps).collect();
    let commands: Vec<_> = steps.iter().map(|step| format!("{}\nprintf '\\036%s\\036' $?", step.command)).collect();
    let script = format!("exec 2>&1; set -o pipefail; cd clone\n{}", commands.join("\n"));
    let mut bash = scratch.program_with_binary_on_path("bash");
    let outcome = Outcome::from(bash.env("TMPDIR", scratch.path("")).args(["-c", &script]).output().unwrap());

    let mut results = outcome.stdout.split('\u{1e}');
    assert!(!steps.is_empty());
    for step in &steps {
        let (output, exit) = (results.next().unwrap_or_default(), results.next().and_then(|code| code.parse().ok()));
        let is_as_shown = step.shows(output) && exit == Some(step.exit.unwrap_or(0));
        assert!(is_as_shown, "docs/guides/{name}.md:\n$ {}\n{output}(exit {exit:?})", step.command);
    }
    assert_eq!(scratch.tool("git -C clone status --porcelain"), "", "the guide leaves the clone changed");
}

#[test]
fn a_first_diff() {
    follow("first-diff");
}

#[test]
fn drift_and_adopting_it() {
    follow("drift");
}

#[test]
fn a_check_for_argo_cd() {
    follow("argocd");
}

#[test]
fn a_check_for_flux() {
    follow("flux");
}

#[test]
fn triage_of_an_incident() {
    follow("triage");
}

#[test]
fn no_guide_is_left_out() {
    let found: Vec<_> = files("docs/guides", "md").into_iter().map(|(path, _)| path).collect();
    assert_eq!(found, GUIDES.map(|(name, _)| project_path(&format!("docs/guides/{name}.md"))));
}

/// What the guides take a reader's cluster to have. A finding is no failure there.
const OWN_CLUSTER: &str = r#"
set -euo pipefail
driftcheck() { command driftcheck "$@" || test $? = 1; }
kubectl create namespace my-app
kubectl apply --namespace my-app --filename drift/examples/hand-edits/manifests
kubectl set env --namespace my-app deployment/web DEBUG=1
kubectl create --filename - <<END
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: applications.argoproj.io}
spec:
  group: argoproj.io
  names: {kind: Application, plural: applications}
  scope: Namespaced
  versions:
    - {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
END
until kubectl get applications; do sleep 1; done
"#;

/// The `sh` blocks are for the reader's own cluster. This test has a server to itself, since they dump all of it.
#[test]
fn the_commands_for_a_cluster_of_ones_own_work() {
    if !has_cluster() || !has_programs(&["bash", "git", "perl", "helm", "kustomize"]) {
        return;
    }
    let (scratch, mut script) = (Scratch::new(), OWN_CLUSTER.to_owned());
    for (name, _) in GUIDES {
        fresh_clone(&scratch, name);
        let commands = guide(name).into_iter().flat_map(|block| match block {
            Block::Script(commands) => vec![commands],
            shown => steps(shown).into_iter().map(|step| step.command).collect(),
        });
        script += &format!("(\ncd {name}\n{}\n)\n", commands.collect::<Vec<_>>().join("\n"));
    }
    let mut server = scratch.program_with_binary_on_path(project_path(".ci/with-apiserver").to_str().unwrap());
    Outcome::from(server.env("TMPDIR", scratch.path("")).args(["bash", "-c", &script]).output().unwrap()).exits(0);
    assert!(scratch.read("drift/examples/hand-edits/edits.patch").contains("+            - name: DEBUG"));
    assert!(scratch.read("drift/examples/hand-edits/my-app/deployment-web.yaml").contains("DEBUG"));
}
