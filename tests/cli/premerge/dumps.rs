//! A dump that is incomplete, or holds an object twice, never passes for a sound one.

use crate::support::{Outcome, Scratch};

const GIT: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: shop}\ndata: {k: old}\n";
const LIST: &str = "apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: \"\"\n";

fn copy(uid: &str, version: u32, value: &str) -> String {
    GIT.replace("shop}", &format!("shop, uid: {uid}, resourceVersion: '{version}'}}")).replace("old", value)
}

fn diff(first: &str, second: &str, flags: &str) -> Outcome {
    let scratch = Scratch::with(&[("git.yaml", GIT), ("live/1.yaml", first), ("live/2.yaml", second)]);
    scratch.run(&format!("diff --git git.yaml --live live {flags}"))
}

#[test]
fn of_two_copies_with_one_uid_the_newer_counts() {
    let (newer, older) = (copy("u", 1000, "edited"), copy("u", 999, "old"));
    for (first, second) in [(&newer, &older), (&older, &newer)] {
        diff(first, second, "").exits(1).prints("edited → old").complains("this newer copy is used");
        let scratch = Scratch::with(&[("1.yaml", first), ("2.yaml", second)]);
        scratch.run("snapshot 1.yaml 2.yaml").prints("k: edited").complains("repeated-live-object");
    }
    diff(&newer, &copy("other", 1, "old"), "").exits(0).complains("because it comes last");
    diff(&older, &older, "--fail-on warning").exits(0);
}

#[test]
fn one_page_of_a_list_is_a_warning() {
    diff(GIT, &format!("{LIST}  continue: abc\n"), "").exits(0).complains("warning[partial-list]: live/2.yaml:1");
    diff(GIT, LIST, "--fail-on warning").exits(0);
}

#[test]
fn what_a_failed_kubectl_leaves_is_an_error() {
    for said in [
        "error: You must be logged in to the server (Unauthorized)\n",
        "The connection to the server localhost:8080 was refused - did you specify the right host or port?\n",
        "Error from server (Forbidden): secrets is forbidden: User \"u\" cannot list resource \"secrets\"\n",
        "Error from server (NotFound): the server could not find the requested resource\n",
    ] {
        for dump in
            [said.to_owned(), format!("{LIST}{said}"), format!("{LIST}{said}---\n{LIST}"), format!("{GIT}{said}")]
        {
            diff(GIT, &dump, "").exits(2).complains("live/2.yaml:").complains("kubectl failed");
        }
    }
    diff(GIT, "apiVersion: v1\n", "").exits(2).complains("live/2.yaml: the dump is cut off");
    diff(GIT, "note: taken on Monday\n", "").exits(0).complains("live/2.yaml: it is among the dumps");
}

#[test]
fn other_programs_output_is_named() {
    let mut archive = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(GIT.len() as u64);
    archive.append_data(&mut header, "a.yaml", GIT.as_bytes()).unwrap();
    for (text, cause) in [
        (
            format!("install.go:225: 2026-01-02 [debug] Original chart version: \"\"\n---\n{GIT}").into_bytes(),
            "--debug",
        ),
        (format!("level=DEBUG msg=\"Original chart version\"\n---\n{GIT}").into_bytes(), "--debug"),
        (
            b"{\"kind\":\"PodList\",\"items\":[]}\n==== START logs for container c of pod d/p ====\n".to_vec(),
            "cluster-info",
        ),
        (archive.into_inner().unwrap(), "tar archive"),
    ] {
        Scratch::with(&[("git.yaml", GIT)])
            .write("saved", text)
            .run("diff --git git.yaml --live saved")
            .exits(2)
            .complains(cause);
    }
}

#[test]
fn the_limits_hold_for_all_files_together() {
    let with_aliases =
        |name: &str| GIT.replace("name: a", &format!("name: {name}")) + "x: &x [1, 2, 3, 4]\ny: [*x, *x]\n";
    let (first, second) = (with_aliases("b"), with_aliases("c"));
    diff(&first, GIT, "--max-alias-nodes 15").exits(0);
    diff(&first, &second, "--max-alias-nodes 15").exits(2).complains("--max-alias-nodes raises");
    diff(&first, &second, "--max-objects 1").exits(2).complains("error: live: there are more than 1 objects");
    diff(&first, &second, "--max-input-bytes 150").exits(2).complains("error: live: the input is larger");
}
