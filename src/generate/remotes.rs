//! What one render reads by URL: other repositories and single files, from checkouts and from the cache.

use std::cell::{Cell, RefCell};
use std::fs;
use std::rc::Rc;

use sha2::{Digest, Sha256};

use super::{Notes, RepoUrl, Repos, Standing, Tools};
use crate::object::words::shell_word;
use crate::object::{Error, Result};
use crate::source::tree::{Visit, path};

pub struct Remotes<'a> {
    repos: &'a Repos,
    tools: &'a Tools,
    notes: &'a Notes,
    /// That of the main repository.
    revision: Option<&'a str>,
    visits: RefCell<Vec<(Standing, Rc<Visit>)>>,
    has_read_a_download: Cell<bool>,
}

impl<'a> Remotes<'a> {
    pub fn new(repos: &'a Repos, tools: &'a Tools, notes: &'a Notes, revision: Option<&'a str>) -> Self {
        Self { repos, tools, notes, revision, visits: RefCell::default(), has_read_a_download: Cell::new(false) }
    }

    pub fn repository(&self, url: &str, target: &str) -> Result<Rc<Visit>> {
        let opened = self.repos.open(url, target.into(), self.revision, self.tools, self.notes)?;
        let visit = Rc::new(Visit::new(&opened.tree));
        self.visits.borrow_mut().push((opened.standing, Rc::clone(&visit)));
        Ok(visit)
    }

    pub fn file(&self, url: &str) -> Result<Vec<u8>> {
        if !["https://", "http://"].iter().any(|scheme| url.starts_with(scheme)) || url.contains(char::is_control) {
            return Err(Error::new(format!("{url} is remote, and only HTTP and HTTPS are read from the cache")));
        }
        let plain = url.split(['?', '#']).next().unwrap_or(url);
        if let Some((repository, target, file)) =
            places_of(plain).find(|(repository, ..)| self.repos.serves(repository))
        {
            let (visit, file) = (self.repository(&repository, target)?, path::join("", file)?);
            return visit
                .read(&file)?
                .ok_or_else(|| visit.error(&file, format!("it should hold a copy of {url}, but does not exist")));
        }
        // The digest keeps apart what the folder's spelling does not: case, queries and odd characters.
        let digest = hex::encode(&Sha256::digest(url)[..4]);
        let place = self.tools.charts.place("files").join(format!("{}.{digest}", RepoUrl::new(plain).as_folder()));
        self.has_read_a_download.set(true);
        self.tools.charts.is_named().then(|| fs::read(&place).ok()).flatten().ok_or_else(|| {
            // Half a download would pass for the file from then on.
            let place = shell_word(&place.to_string_lossy());
            let command =
                format!("curl -fsSLg --create-dirs -o {place} {} || {{ rm -f {place}; false; }}", shell_word(url));
            self.tools.downloads.need(&self.tools.charts.lacks(&format!("{url} is remote, and")), command)
        })
    }

    /// Whether it has read a file that its server may change.
    pub fn floats(&self) -> bool {
        self.has_read_a_download.get()
    }

    pub fn visits(&self) -> Vec<(Standing, Rc<Visit>)> {
        self.visits.borrow().clone()
    }
}

/// The repository, revision and path that a file's URL may stand for, likeliest first.
fn places_of(url: &str) -> impl Iterator<Item = (String, &str, &str)> {
    let on_github = url.strip_prefix("https://raw.githubusercontent.com/").and_then(|rest| {
        let (at, _) = rest.match_indices('/').nth(1)?;
        Some((format!("https://github.com/{}", &rest[..at]), &rest[at + 1..]))
    });
    let elsewhere = ["/-/raw/", "/raw/"].into_iter().find_map(|mark| url.split_once(mark));
    let raw = on_github.or(elsewhere.map(|(repository, rest)| (repository.to_owned(), rest)));
    let raw = raw.and_then(|(repository, rest)| {
        let rest = ["refs/heads/", "refs/tags/"].iter().find_map(|start| rest.strip_prefix(start)).unwrap_or(rest);
        let (target, file) = rest.split_once('/')?;
        Some((repository, target, file))
    });
    let below_a_folder = url.rmatch_indices('/').map(|(at, _)| (url[..at].to_owned(), "", &url[at + 1..]));
    raw.into_iter().chain(below_a_folder)
}
