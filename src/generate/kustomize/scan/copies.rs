//! Puts a copy in a kustomization's own folder for each entry that it names by URL.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Pending, Scan, User};
use crate::generate::kustomize::fields::{
    FILES, GENERATOR_FILES, OTHER_FILES, PATCHES, PLUGINS, RESOURCES, select_mut, texts,
};
use crate::generate::kustomize::kustomization_file;
use crate::generate::kustomize::remote::{Remote, looks_like_git};
use crate::object::{Error, Origin, Result};
use crate::source::tree::{File, Found, path};

/// Remote bases inside remote bases. More than a few are a cycle.
const MAX_REMOTE_DEPTH: usize = 8;

impl Scan<'_> {
    /// `kustomization` with copies in place of what is remote. `None` if nothing is.
    pub(super) fn with_local_copies(
        &mut self,
        this: &Pending,
        kustomization: &Value,
        checks: &mut Vec<Result<()>>,
    ) -> Option<Value> {
        let remote = self.remote_entries(this, kustomization);
        let mut local = (!remote.is_empty()).then(|| kustomization.clone())?;
        for (number, ((entry, user), remote)) in remote.into_iter().enumerate() {
            let mut name = format!(".remote-{number}");
            let place = path::child(&this.folder, &name);
            checks.push(match remote {
                _ if self.visit.find(&place) != Ok(Found::Nothing) => {
                    Err(self.visit.error(&place, "the name is reserved"))
                }
                Remote::File(url) => self.copy_file(url, place, user.as_ref()),
                Remote::Repository { url, path, revision } => path::join("", path).and_then(|inside| {
                    name = format!("{name}/{inside}");
                    self.depend_on_built_configuration(user.as_ref(), entry)?;
                    self.copy_base(&url, revision, &inside, &place, user.as_ref())
                        .map_err(|error| error.within(format!("{entry} is remote")))
                }),
            });
            replace_paths(&mut local, entry, &name);
        }
        Some(local)
    }

    /// By the entry, and the kustomization whose plugins it configures.
    fn remote_entries<'k>(
        &self,
        this: &Pending,
        kustomization: &'k Value,
    ) -> BTreeMap<(&'k str, Option<User>), Remote<'k>> {
        let entries =
            |fields: &'static [&'static str]| fields.iter().flat_map(move |field| texts(kustomization, field));
        let is_file = |entry: &str| {
            matches!(path::join(&this.folder, entry).and_then(|path| self.visit.find(&path)), Ok(Found::File(_)))
        };
        let plugins = entries(&PLUGINS).filter(|entry| self.inline(entry).is_none());
        let bases = (entries(&RESOURCES).map(|entry| (entry, this.configures.clone())))
            .chain(plugins.map(|entry| (entry, Some(User::Folder(this.folder.clone())))))
            .filter(|(entry, _)| entry.contains("://") || (looks_like_git(entry) && !is_file(entry)))
            .filter_map(|(entry, user)| Some(((entry, user), Remote::of_resource(entry)?)));
        let files = (entries(&FILES).chain(entries(&PATCHES)).chain(entries(&OTHER_FILES)))
            .chain(entries(&GENERATOR_FILES).map(|entry| key_and_path(entry).1))
            .filter(|entry| entry.starts_with("http") && entry.contains("://"));
        files.map(|entry| ((entry, None), Remote::File(entry))).chain(bases).collect()
    }

    fn copy_file(&mut self, url: &str, place: String, configures: Option<&User>) -> Result<()> {
        let content = self.remotes.file(url)?;
        if let Some(user) = configures {
            self.configure_from(user, &content, &Origin::file(url))?;
        }
        self.needs.pulled.push(File { name: place, content });
        Ok(())
    }

    /// Adds all that the kustomization at `inside` of another repository reads, with that repository's root at `place`.
    fn copy_base(
        &mut self,
        url: &str,
        revision: &str,
        inside: &str,
        place: &str,
        configures: Option<&User>,
    ) -> Result<()> {
        if self.depth == MAX_REMOTE_DEPTH {
            return Err(Error::new(format!("remote bases are nested more than {MAX_REMOTE_DEPTH} deep")));
        }
        let visit = self.remotes.repository(url, revision)?;
        let file = kustomization_file(&visit, inside)?.ok_or_else(|| visit.error(inside, "it has no kustomization"))?;
        let scan = Scan { depth: self.depth + 1, ..Scan::new(&visit, self.options, self.tools, self.remotes) };
        let needs =
            scan.run_for(configures.map(|_| User::Outer), &file, &visit.read_yaml(&file)?.unwrap_or_default())?;
        let files = visit.files_read_through_links()?.into_iter().chain(needs.pulled);
        self.needs.pulled.extend(files.map(|file| File { name: path::child(place, &file.name), ..file }));
        self.needs.floats |= needs.floats;
        self.needs.runs_helm |= needs.runs_helm;
        self.needs.runs_plugins |= needs.runs_plugins;
        let Some(user) = configures else { return Ok(()) };
        needs.configurations.into_iter().try_for_each(|configuration| self.configure(user, configuration))
    }
}

/// A generator's file is `KEY=PATH`, or a path whose last part is the key.
fn key_and_path(entry: &str) -> (&str, &str) {
    entry.split_once('=').unwrap_or((path::file_name(entry), entry))
}

/// Puts `new` for `old` in every field that names a file.
fn replace_paths(kustomization: &mut Value, old: &str, new: &str) {
    for field in RESOURCES.iter().chain(&PLUGINS).chain(&FILES).chain(&PATCHES).chain(&OTHER_FILES) {
        select_mut(kustomization, field)
            .into_iter()
            .filter(|entry| **entry == old)
            .for_each(|entry| *entry = new.into());
    }
    for field in GENERATOR_FILES {
        for entry in select_mut(kustomization, field) {
            if let Some((key, _)) = entry.as_str().map(key_and_path).filter(|(_, path)| *path == old) {
                *entry = format!("{key}={new}").into();
            }
        }
    }
}
