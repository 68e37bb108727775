//! The commands of `--print-missing`, run for real against servers on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use super::fixtures::*;
use crate::support::{Outcome, Scratch, has_programs};

const CACHE: &str = "--chart-cache cache";

fn fetch(repository: &Scratch) -> Outcome {
    let script = repository.render(&format!("{CACHE} --print-missing")).exits(0).stdout.clone();
    repository.program("sh").env("no_proxy", "*").args(["-c", &script]).output().unwrap().into()
}

/// Gives `answers` to as many requests, and returns its address.
fn web_server(answers: Vec<String>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for (answer, stream) in answers.iter().zip(listener.incoming().flatten()) {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            (&stream).write_all(format!("HTTP/1.0 {answer}").as_bytes()).unwrap();
        }
    });
    address
}

#[test]
fn curl_follows_a_redirect_and_leaves_nothing_of_a_download_that_fails() {
    if !has_programs(&["curl", "kustomize"]) {
        return;
    }
    let server = web_server(vec![
        "404 Not Found\r\n\r\nno".to_owned(),
        format!("200 OK\r\nContent-Length: 999\r\n\r\n{}", config_map("half")),
        "302 Found\r\nLocation: /moved\r\n\r\n".to_owned(),
        format!("200 OK\r\n\r\n{}", config_map("whole")),
    ]);
    let repository = Scratch::with(&[("apps.yaml", &app("web", "path: web"))]);
    repository.write("web/kustomization.yaml", format!("resources: ['{server}/v[1]/a.yaml?x=1&y=$z']"));
    for _failure in ["not found", "cut short"] {
        fetch(&repository).exits(1);
        repository.render(CACHE).exits(2).complains("curl ");
    }
    fetch(&repository).exits(0);
    assert_eq!(repository.render(CACHE).names(), ["whole"]);
}

struct Registry {
    server: Child,
    address: String,
}

impl Registry {
    fn start(folder: &Scratch) -> Self {
        let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let mut command = folder.program("crane");
        command.args(["registry", "serve", "--address", &free.to_string()]).stdout(Stdio::null()).stderr(Stdio::null());
        // Only this name makes the clients speak plain HTTP.
        let mut registry = Self { server: command.spawn().unwrap(), address: format!("localhost:{}", free.port()) };
        while TcpStream::connect(free).is_err() {
            assert!(registry.server.try_wait().unwrap().is_none(), "the registry did not start");
            thread::sleep(Duration::from_millis(20));
        }
        registry
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

#[test]
fn oras_fetches_by_tag_version_range_and_digest_and_is_asked_again_after_a_failure() {
    if !has_programs(&["crane", "helm", "oras"]) {
        return;
    }
    let repository = Scratch::new();
    let registry = Registry::start(&repository);
    let artifact = format!("{}/web", registry.address);
    let push = |tags: &str, name: &str| {
        repository.write("deploy/a.yaml", config_map(name)).tool(&format!("oras push {artifact}:{tags} deploy"))
    };
    let ask_for = |revision: &str| {
        let source = format!("source: {{repoURL: 'oci://{artifact}', path: deploy, targetRevision: '{revision}'}}");
        repository.write("apps.yaml", app_with("web", &source)).tool("rm -rf cache");
    };
    ask_for("1.*");
    fetch(&repository).exits(1);
    push("stable,1.2.0", "old");
    push("1.3.0_build", "new");
    let digest = repository.tool(&format!("oras resolve {artifact}:stable"));
    for (revision, name) in [("stable", "old"), (digest.trim(), "old"), ("1.3.0+build", "new"), ("1.*", "new")] {
        ask_for(revision);
        fetch(&repository).exits(0);
        assert_eq!(repository.render(CACHE).names(), [name], "{revision}");
    }
    ask_for("later");
    fetch(&repository).exits(1);
    push("later", "late");
    fetch(&repository).exits(0);
    assert_eq!(repository.render(CACHE).names(), ["late"]);
}
