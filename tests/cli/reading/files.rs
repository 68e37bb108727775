//! Files as people save them, and the places that an input can come from.

use super::{config_map, gzip, names, places, read};
use crate::support::{Scratch, has_programs};

fn two_manifests() -> String {
    format!("{}data:\n  text: |\n    café\n    two\n---\n{}", config_map("a"), config_map("b"))
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn however_a_file_was_saved_it_reads_as_a_clean_one() {
    let text = two_manifests();
    let windows = text.replace('\n', "\r\n");
    let clean = read(&text).exits(0).json();
    for (how, bytes) in [
        ("CRLF", windows.clone().into_bytes()),
        ("CR", text.replace('\n', "\r").into_bytes()),
        ("a byte order mark", format!("\u{feff}{text}").into_bytes()),
        ("a mark after ---", text.replace("---\n", "---\n\u{feff}").into_bytes()),
        ("a mark before ---", text.replace("---\n", "\u{feff}---\n").into_bytes()),
        ("UTF-16 LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&text, u16::to_be_bytes)),
        ("no last line break", text.trim_end().into()),
        ("gzip", gzip(&text)),
        ("gzip in two members", [gzip(&text[..20]), gzip(&text[20..])].concat()),
    ] {
        assert_eq!(read(bytes).exits(0).json(), clean, "{how}");
    }
}

#[test]
fn a_latin_1_byte_becomes_the_replacement_character() {
    let outcome = read([config_map("a").as_bytes(), b"data:\n  text: caf\xe9\n"].concat());
    assert_eq!(outcome.exits(0).json()["data"]["text"], "caf\u{fffd}");
}

#[test]
fn stdin_is_read_once() {
    let scratch = Scratch::new();
    assert_eq!(names(&scratch.run_with_stdin("normalize - -o json", gzip(two_manifests()))), ["a", "b"]);
    scratch.run_with_stdin("compare - -", two_manifests()).exits(2).complains("<stdin>: only one input can be -");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read_like_a_file() {
    assert_eq!(names(&Scratch::new().run_with_stdin("normalize /dev/stdin -o json", two_manifests())), ["a", "b"]);
}

#[test]
fn each_object_keeps_its_file_and_line() {
    let scratch = Scratch::with(&[("m/two.yaml", &format!("# A comment\n\n{}", two_manifests()))]);
    assert_eq!(places(&scratch, "--git ./m"), ["a m/two.yaml:3", "b m/two.yaml:12"]);
}

#[test]
fn a_revision_is_read_without_the_work_tree() {
    if !has_programs(&["git"]) {
        return;
    }
    let scratch = Scratch::with(&[("m/a.yaml", &config_map("old")), ("m/values.yaml", "replicas: 1\n")]);
    scratch.commit().write("m/a.yaml", config_map("new"));
    assert_eq!(names(&scratch.run("normalize HEAD:m -o json")), ["old"]);
    assert_eq!(names(&scratch.run("normalize main:m/a.yaml -o json")), ["old"]);
    scratch.run("normalize HEAD:absent").exits(2).complains("absent does not exist");
}

#[cfg(unix)]
#[test]
fn a_file_with_a_colon_in_its_name_is_no_revision() {
    assert_eq!(names(&Scratch::with(&[("v1:a.yaml", &config_map("a"))]).run("normalize v1:a.yaml -o json")), ["a"]);
}
