//! Dumps so large that they stay on disk.

use crate::support::Scratch;

const GIT: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: menu, namespace: shop}\ndata: {dish: crêpe}\n";

/// The ConfigMap of Git with another dish, after 17 MiB of others.
fn large_dump() -> String {
    let item = |name: &str, data: &str| {
        format!(
            "- apiVersion: v1\n  kind: ConfigMap\n  metadata: {{name: {name}, namespace: shop}}\n  data:\n    {data}\n"
        )
    };
    let bulk = format!("bulk: é{}", "x".repeat(1 << 20));
    let others: String = (0..17).map(|number| item(&format!("other-{number}"), &bulk)).collect();
    format!("apiVersion: v1\nitems:\n{others}{}kind: List\n", item("menu", "dish: soufflé"))
}

#[test]
fn a_large_dump_reads_like_a_small_one_however_it_is_saved() {
    let dump = large_dump();
    let stored = {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
        std::io::Write::write_all(&mut packer, dump.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let saved = [dump.clone().into(), dump.replace('\n', "\r\n").into(), format!("\u{feff}{dump}").into(), stored];
    for bytes in saved {
        let outcome = Scratch::with(&[("git.yaml", GIT)]).write("live", bytes).run("diff --git git.yaml --live live");
        outcome.exits(1).prints("soufflé").prints("crêpe").prints("1 to update");
    }
}

#[cfg(unix)]
#[test]
fn a_dump_that_is_overwritten_during_the_run_gives_no_verdict() {
    use std::io::Write;
    use std::{fs, thread};

    let scratch = Scratch::new();
    scratch.write("live.yaml", large_dump()).tool("mkfifo git.yaml");
    let outcome = thread::scope(|scope| {
        let run = scope.spawn(|| scratch.run("diff --git git.yaml --live live.yaml"));
        // The pipe opens once driftcheck turns to Git, which it reads after the dump.
        let mut pipe = fs::File::create(scratch.path("git.yaml")).unwrap();
        scratch.write("live.yaml", large_dump().replace("soufflé", "crêpe  "));
        pipe.write_all(GIT.as_bytes()).unwrap();
        drop(pipe);
        run.join().unwrap()
    });
    outcome.exits(2).complains("live.yaml: the dump changed").never_shows("Synced");
}
