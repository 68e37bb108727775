//! Man pages and completions come from the arguments.

use std::fs;

use super::files;
use crate::support::{Scratch, driftcheck};

#[test]
fn the_man_pages_are_current_and_have_examples() {
    let scratch = Scratch::new();
    scratch.run("man .").exits(0);
    let committed = files("man", "1");
    assert_eq!(committed.len(), fs::read_dir(scratch.path("")).unwrap().count());
    for (path, text) in committed {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(text == scratch.read(name), "man/{name} is out of date; run: cargo run -- man man");
        assert!(text.contains(".SH EXAMPLES"), "{name}");
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        driftcheck(&format!("completions {shell}")).exits(0).prints("health-test").prints("argocd-cm");
    }
}
