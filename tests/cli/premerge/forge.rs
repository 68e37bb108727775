//! A stand-in for the comment APIs of GitHub and GitLab, on loopback. It also serves files.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

pub const TOKEN: &str = "test-token";
pub const BOT: &str = "github-actions[bot]";

#[derive(Default)]
pub struct State {
    /// Each with its author. The place is the id.
    pub comments: Vec<(String, String)>,
    /// By path.
    pub files: BTreeMap<String, Vec<u8>>,
}

pub struct Forge {
    pub url: String,
    pub state: Arc<Mutex<State>>,
}

impl Forge {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let forge = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let state = Arc::clone(&forge.state);
        thread::spawn(move || {
            listener.incoming().for_each(|stream| serve(stream.unwrap(), &mut state.lock().unwrap()))
        });
        forge
    }

    pub fn comments(&self) -> Vec<(String, String)> {
        self.state.lock().unwrap().comments.clone()
    }

    /// What both systems tell a job about pull request 7. GitLab's request is named by `CI_MERGE_REQUEST_IID`.
    pub fn variables(&self) -> Vec<(&'static str, String)> {
        let fixed = [
            ("GITHUB_REPOSITORY", "team/gitops"),
            ("DRIFTCHECK_PULL_REQUEST", "7"),
            ("CI_MERGE_REQUEST_PROJECT_ID", "1"),
            ("DRIFTCHECK_TOKEN", TOKEN),
            ("no_proxy", "127.0.0.1"),
        ];
        let urls = [("GITHUB_API_URL", self.url.clone()), ("CI_API_V4_URL", format!("{}/api/v4", self.url))];
        fixed.into_iter().map(|(name, value)| (name, value.to_owned())).chain(urls).collect()
    }
}

fn serve(mut stream: TcpStream, state: &mut State) {
    let mut reader = BufReader::new(&stream);
    let head: Vec<String> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
    let mut body = vec![0; header("Content-Length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    let [method, target] = [0, 1].map(|word| head[0].split(' ').nth(word).unwrap());
    let (path, query) = target.split_once('?').unwrap_or((target, ""));

    let (status, content) = match state.files.get(path) {
        Some(file) => (200, file.clone()),
        None if header("Authorization: Bearer ") != Some(TOKEN) => (401, Vec::new()),
        None => answer(state, method, path, query, &body).map_or((404, Vec::new()), |it| (200, it.to_string().into())),
    };
    write!(stream, "HTTP/1.1 {status} -\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", content.len()).unwrap();
    stream.write_all(&content).unwrap();
}

fn answer(state: &mut State, method: &str, path: &str, query: &str, body: &[u8]) -> Option<Value> {
    const NOTES: &str = "/api/v4/projects/1/merge_requests/7/notes";
    const COMMENTS: &str = "/repos/team/gitops/issues/7/comments";
    let text = || Some(serde_json::from_slice::<Value>(body).ok()?["body"].as_str()?.to_owned());
    match (method, path) {
        ("GET", "/api/v4/user") => return Some(json!({"username": BOT})),
        ("GET", NOTES | COMMENTS) => {
            let page: usize = query.strip_prefix("per_page=100&page=")?.parse().ok()?;
            let entry = |(id, (author, body)): (usize, &(String, String))| match path {
                NOTES => json!({"id": id, "body": body, "author": {"username": author}}),
                _ => json!({"id": id, "body": body, "user": {"login": author}}),
            };
            return Some(state.comments.iter().enumerate().skip(100 * (page - 1)).take(100).map(entry).collect());
        }
        ("POST", NOTES | COMMENTS) => state.comments.push((BOT.to_owned(), text()?)),
        _ => match (method, path.rsplit_once('/')?) {
            ("PUT", (NOTES, id)) | ("PATCH", ("/repos/team/gitops/issues/comments", id)) => {
                state.comments.get_mut(id.parse::<usize>().ok()?)?.1 = text()?;
            }
            _ => return None,
        },
    }
    Some(json!({}))
}
