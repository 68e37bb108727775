//! What a clone may lack: submodules, LFS files, and all that a sparse or partial clone leaves out.

use super::fixtures::*;
use crate::support::{Outcome, Scratch, has_programs};

const GIT: &str = "git -c protocol.file.allow=always";

fn repository() -> Option<Scratch> {
    let repository = has_programs(&["git"]).then(Scratch::new)?;
    repository.write("apps.yaml", app("web", "path: web, directory: {recurse: true}"));
    repository.write("web/one/a.yaml", config_map("a")).write("web/two/b.yaml", config_map("b")).commit();
    Some(repository)
}

fn clone_of(origin: &Scratch, flags: &str) -> Scratch {
    let clone = Scratch::new();
    clone.tool(&format!("git clone -q {flags} file://{} .", origin.path("").display()));
    clone
}

/// Runs the script that `--print-missing` prints.
fn fetch(clone: &Scratch, flags: &str) {
    let script = clone.render(&format!("--print-missing {flags}")).exits(0).stdout.clone();
    let ran = clone.program("sh").env("GIT_ALLOW_PROTOCOL", "file").args(["-c", &script]).output();
    Outcome::from(ran.unwrap()).exits(0);
}

#[test]
fn a_submodule_is_unknown_until_it_is_fetched_and_then_read_at_any_revision() {
    let Some(origin) = repository() else { return };
    let library = Scratch::with(&[("c.yaml", &config_map("old"))]);
    origin.tool(&format!("{GIT} submodule add -q {} web/vendor", library.commit().path("").display()));
    origin.commit().write("web/vendor/c.yaml", config_map("new")).tool("git -C web/vendor commit -qam new");
    origin.tool("git -C web/vendor push -q origin HEAD:refs/heads/next");
    let clone = clone_of(origin.commit(), "");

    for flags in ["", "--revision HEAD~1"] {
        clone.render(flags).exits(2).complains("web/vendor: it is a submodule that is not checked out");
    }
    assert_eq!(clone.render_source("path: web/one").names(), ["a"]);
    clone.tool("git checkout -q apps.yaml");
    fetch(&clone, "");
    assert_eq!(clone.render("").names(), ["a", "b", "new"]);
    assert_eq!(clone.render("--revision HEAD~1").names(), ["a", "b", "old"]);

    // Git leaves a submodule behind when it changes commits.
    clone.tool("git checkout -q HEAD~1");
    clone.render("").exits(2).complains("at a different commit");
    clone.tool("git rm -qf web/vendor");
    assert_eq!(clone.commit().render("--revision main").names(), ["a", "b", "new"]);
}

#[test]
fn a_plain_folder_with_a_submodule_that_is_not_checked_out_is_not_judged() {
    let Some(origin) = repository() else { return };
    let library = Scratch::with(&[("deep/c.yaml", &config_map("c"))]);
    origin.tool(&format!("{GIT} submodule add -q {} web/vendor", library.commit().path("").display()));
    origin.write("linked/d.yaml", config_map("d")).tool("ln -s ../web/vendor/deep linked/more");
    let clone = clone_of(origin.commit(), "");

    let cause = "web/vendor: it is a submodule that is not checked out";
    for input in [
        "--git web",
        "--git HEAD:web",
        "--git web/vendor",
        "--git web/vendor/deep",
        "--git linked",
        "--app web --repo .",
    ] {
        clone.run(&format!("render {input}")).exits(2).complains(cause).never_shows("driftcheck init");
        clone.run(&format!("render {input} --print-missing")).exits(0).prints("submodule update --init");
    }
    clone.run("compare web web/one").exits(1).prints(cause);
    assert_eq!(clone.run("render --git web/one -o json").names(), ["a"]);
    for flags in ["", "--revision HEAD"] {
        assert_eq!(clone.run(&format!("render --git web --exclude vendor -o json {flags}")).names(), ["a", "b"]);
    }
    fetch(&clone, "");
    assert_eq!(clone.run("render --git web -o json").names(), ["a", "b", "c"]);
}

#[test]
fn a_plain_folder_of_a_sparse_checkout_is_completed_from_git() {
    let Some(origin) = repository() else { return };
    let clone = clone_of(&origin, "--sparse");
    clone.tool("git sparse-checkout set web/one");
    clone.write("web/one/a.yaml", config_map("edited"));
    assert_eq!(clone.run("render --git web -o json").names(), ["edited", "b"]);
    assert_eq!(clone.run("render --git web/two/b.yaml -o json").names(), ["b"]);
}

#[test]
fn the_printed_commands_fetch_lfs_files_in_a_submodule_and_at_a_revision_too() {
    let Some(origin) = repository().filter(|_| has_programs(&["git-lfs"])) else { return };
    let library = Scratch::new();
    for (repository, file) in [(&origin, "web/big.yaml"), (&library, "big.yaml")] {
        repository.commit().tool("git lfs install --local");
        repository.tool("git lfs track big.yaml");
        repository.write(file, config_map(if file == "big.yaml" { "inner" } else { "old" })).commit();
    }
    origin.tool(&format!("{GIT} submodule add -q file://{} web/vendor", library.path("").display()));
    origin.commit().write("web/big.yaml", config_map("new")).commit();
    let clone = clone_of(&origin, "");
    for _lacking in ["the submodule", "the file", "the submodule's file"] {
        clone.render("").exits(2);
        fetch(&clone, "");
    }
    assert_eq!(clone.render("").names(), ["new", "a", "b", "inner"]);
    fetch(&clone, "--revision HEAD~1");
    assert_eq!(clone.render("--revision HEAD~1").names(), ["old", "a", "b", "inner"]);
}

#[test]
fn an_lfs_pointer_is_not_the_file() {
    let Some(repository) = repository() else { return };
    let id = "ab".repeat(32);
    repository.write("web/big.yaml", format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 9\n"));
    repository.commit().render("").exits(2).complains("web/big.yaml: it is a Git LFS pointer");
    repository.render("--print-missing").prints("git -C . lfs pull");
    repository.run("render --git web").exits(2).complains("web/big.yaml: it is a Git LFS pointer");
    repository.run("render --git web --print-missing").prints("git -C . lfs pull");
    repository.run("health web/big.yaml").exits(2).complains("it is a Git LFS pointer");
    repository.render("--revision HEAD --print-missing").prints("git -C . lfs fetch origin");
    repository.write(&format!(".git/lfs/objects/ab/ab/{id}"), config_map("big"));
    assert_eq!(repository.render("--revision HEAD").names(), ["big", "a", "b"]);
}

#[test]
fn a_sparse_checkout_is_completed_from_git_and_a_partial_clone_says_what_to_fetch() {
    let Some(origin) = repository() else { return };
    origin.tool("git config uploadpack.allowFilter true");
    let clone = clone_of(&origin, "--sparse --filter=blob:none");
    clone.tool("git sparse-checkout set web/one");
    clone.write("web/one/a.yaml", config_map("edited")).render("").exits(2).complains("partial clone");
    fetch(&clone, "");
    assert_eq!(clone.render("").names(), ["edited", "b"]);
}

#[test]
fn a_revision_has_the_line_ends_that_a_checkout_would_write() {
    let Some(origin) = repository().filter(|_| has_programs(&["kustomize"])) else { return };
    origin.write("k/kustomization.yaml", "configMapGenerator: [{name: s, files: [a.bat, b.bat, c.txt]}]");
    origin.write("k/a.bat", "a\nb\n").write("k/b.bat", "a\nb\n").write("k/c.txt", "a\nb\n");
    let clone = clone_of(origin.write(".gitattributes", "*.bat text eol=crlf\nb.bat -text\n").commit(), "");
    assert_eq!(clone.read("k/a.bat"), "a\r\nb\r\n");
    clone.run("compare HEAD:k k").exits(0);
}

#[cfg(unix)]
#[test]
fn one_tracked_link_out_of_the_repository_fails_every_render_as_in_argo_cd() {
    let Some(repository) = repository() else { return };
    std::os::unix::fs::symlink("../elsewhere", repository.path("notes")).unwrap();
    repository.render("").exits(0);
    repository.commit().render("").exits(2).complains("notes: it is a link that leaves the repository");
    repository.render("--allow-oob-symlinks").exits(0);
    repository.run("compare --app apps.yaml --repo . HEAD~1").exits(1);
}
