//! Scripts by the kinds that they judge: those of argocd-cm, of a folder, and the bundled ones.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::CheckSource;
use super::lua::{Chunk, Libraries, Modules, Script};
use crate::kube::schema::Registry;
use crate::object::{Error, GroupKind, Pattern, Result};
use crate::source::{Reader, origin_of};

pub const SCRIPT_FILE: &str = "health.lua";
/// `lib/a/b.lua` of a folder is `require("a.b")`.
const MODULE_FOLDER: &str = "lib/";

/// The Lua files of `checks/` by their paths, sorted.
static BUNDLED_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled_checks.rs"));

static BUNDLED_MODULES: LazyLock<Arc<Modules>> = LazyLock::new(|| {
    let module = |&(path, text): &(&str, &'static str)| Some((module_name(path)?, Arc::new(Chunk::bundled(text))));
    Arc::new(BUNDLED_FILES.iter().filter_map(module).collect())
});

#[derive(Default)]
pub struct Catalog {
    /// By `GROUP/KIND`, or `KIND` in the core group.
    exact: FxHashMap<String, Arc<Script>>,
    /// The first that matches wins.
    wildcards: Vec<Wildcard>,
}

struct Wildcard {
    pattern: Pattern,
    /// In argocd-cm a `*` also matches the `/` after a group. In a folder's name it does not.
    core_group_only: bool,
    script: Arc<Script>,
}

impl Wildcard {
    fn matches(&self, name: &str) -> bool {
        !(self.core_group_only && name.contains('/')) && self.pattern.matches(name)
    }
}

impl Catalog {
    pub fn bundled() -> Result<Self> {
        let mut catalog = Self::default();
        for &(path, text) in BUNDLED_FILES {
            if let Some(folder) = kind_folder(path) {
                let script = open_script(
                    format!("bundled {path}"),
                    Chunk::bundled(text),
                    CheckSource::Bundled,
                    &BUNDLED_MODULES,
                );
                catalog.add_folder(folder, script)?;
            }
        }
        Ok(catalog)
    }

    /// The scripts of a folder that is laid out as Argo CD's `resource_customizations`.
    pub fn of_folder(root: &Path, reader: &Reader) -> Result<Self> {
        let files = reader.files(root)?;
        let modules = read_modules(root, &files, reader)?;
        let mut catalog = Self::default();
        let mut scripts: Vec<_> = files.iter().map(|file| (relative_name(file, root), file)).collect();
        scripts.sort();
        for (name, file) in &scripts {
            if let Some(folder) = kind_folder(name) {
                let script = read_script(root, file, &modules, reader)?;
                catalog.add_folder(folder, script).map_err(|error| error.or_at(&origin_of(file)))?;
            }
        }
        if catalog.exact.is_empty() && catalog.wildcards.is_empty() {
            return Err(Error::at(&origin_of(root), format!("holds no GROUP/KIND/{SCRIPT_FILE}")));
        }
        Ok(catalog)
    }

    /// Adds a script of a deployer's settings, which have it at `place`. Of the wildcards, the first added wins.
    pub fn add_configured(&mut self, target: &str, place: String, text: String, libraries: Libraries) -> Result<()> {
        let script = Script::new(place, Chunk::new(text), CheckSource::ArgocdCm, libraries, Arc::default());
        self.add(target, Arc::new(script))
    }

    /// `folder` is `GROUP/KIND` or `KIND`, with `_` for a wildcard.
    pub fn add_folder(&mut self, folder: &str, script: Arc<Script>) -> Result<()> {
        self.add(&folder.replace('_', "*"), script)
    }

    fn add(&mut self, target: &str, script: Arc<Script>) -> Result<()> {
        let pattern = Pattern::new(target)?;
        match pattern.exact() {
            Some(name) => drop(self.exact.insert(name.to_owned(), script)),
            None => {
                let core_group_only = script.source != CheckSource::ArgocdCm && !target.contains('/');
                self.wildcards.push(Wildcard { pattern, core_group_only, script });
            }
        }
        Ok(())
    }

    /// `name` is `GROUP/KIND`, or `KIND` in the core group.
    pub fn script_for(&self, name: &str) -> Option<&Arc<Script>> {
        let wildcard = || self.wildcards.iter().find(|wildcard| wildcard.matches(name));
        self.exact.get(name).or_else(|| Some(&wildcard()?.script))
    }

    pub fn names_exactly(&self, name: &str) -> bool {
        self.exact.contains_key(name)
    }

    /// The scripts that look meant for `kind` and miss it: by letter case, by punctuation, or for want of its group.
    pub fn near_misses(&self, kind: &GroupKind) -> Vec<&Script> {
        let name = kind.to_string();
        if self.script_for(&name).is_some() {
            return Vec::new();
        }
        let lacks_group = |target: &str| target == kind.kind && !Registry::default().is_built_in("", target);
        let near = self.exact.iter().filter(|(target, _)| letters(target).eq(letters(&name)) || lacks_group(target));
        near.map(|(_, script)| &**script).collect()
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// The bundled modules, and over them those among `files`, which are the files of the folder `root`.
pub fn read_modules(root: &Path, files: &[PathBuf], reader: &Reader) -> Result<Arc<Modules>> {
    let mut modules = Modules::clone(&BUNDLED_MODULES);
    for file in files {
        if let Some(name) = module_name(&relative_name(file, root)) {
            modules.insert(name, Arc::new(Chunk::new(reader.text_inside(root, file)?)));
        }
    }
    Ok(Arc::new(modules))
}

/// The script of `--script`, which may use the bundled modules.
pub fn read_single_script(file: &Path, reader: &Reader) -> Result<Arc<Script>> {
    Ok(open_script(origin_of(file).to_string(), Chunk::new(reader.text(file)?), CheckSource::Script, &BUNDLED_MODULES))
}

/// A script of the folder `root`. An error quotes the script's text, so a link must not make it just any file.
pub fn read_script(root: &Path, file: &Path, modules: &Arc<Modules>, reader: &Reader) -> Result<Arc<Script>> {
    Ok(open_script(
        origin_of(file).to_string(),
        Chunk::new(reader.text_inside(root, file)?),
        CheckSource::HealthDir,
        modules,
    ))
}

fn open_script(place: String, chunk: Chunk, source: CheckSource, modules: &Arc<Modules>) -> Arc<Script> {
    Arc::new(Script::new(place, chunk, source, Libraries::Open, Arc::clone(modules)))
}

/// The path of `file` from `root`, with `/` on every platform.
pub fn relative_name(file: &Path, root: &Path) -> String {
    let parts = file.strip_prefix(root).unwrap_or(file).iter().map(|part| part.to_string_lossy());
    parts.collect::<Vec<_>>().join("/")
}

/// `GROUP/KIND` of `GROUP/KIND/health.lua`, and `KIND` of `KIND/health.lua`.
fn kind_folder(path: &str) -> Option<&str> {
    path.strip_suffix(SCRIPT_FILE)?.strip_suffix('/').filter(|folder| folder.matches('/').count() <= 1)
}

fn module_name(path: &str) -> Option<String> {
    Some(path.strip_prefix(MODULE_FOLDER)?.strip_suffix(".lua")?.replace('/', "."))
}
