//! A folder of scripts, test files and inputs, which may be a whole `resource_customizations` or any part of one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::file::TEST_FILE;
use crate::health::catalog::{self, Catalog, SCRIPT_FILE};
use crate::health::lua::Script;
use crate::lang::yaml;
use crate::object::{Error, Object, Result};
use crate::source::{Reader, may_hold_objects, origin_of};

const INPUT_FOLDER: &str = "testdata";

pub struct Folder<'a> {
    path: &'a Path,
    /// The same folder from the file system's root, since `.` does not say which group and kind it is.
    absolute: &'a Path,
    files: Vec<PathBuf>,
    /// For each folder above a script, the scripts as `--health-dir` would see them from there.
    catalogs: BTreeMap<PathBuf, Catalog>,
    /// A script in the folder itself, which serves whatever the folder is called.
    own_script: Option<Arc<Script>>,
    reader: &'a Reader,
}

impl<'a> Folder<'a> {
    pub fn read(path: &'a Path, absolute: &'a Path, reader: &'a Reader) -> Result<Self> {
        let files = reader.files(path)?;
        let modules = catalog::read_modules(path, &files, reader)?;
        let mut scripts: Vec<_> = files.iter().filter(|file| file.ends_with(SCRIPT_FILE)).cloned().collect();
        scripts.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        let mut folder = Self { path, absolute, files, catalogs: BTreeMap::new(), own_script: None, reader };
        for file in scripts {
            folder.add(&file, catalog::read_script(path, &file, &modules, reader)?);
        }
        Ok(folder)
    }

    fn add(&mut self, file: &Path, script: Arc<Script>) {
        let home = self.absolute_of(folder_of(file));
        for root in home.ancestors().skip(1).take(2) {
            // A folder whose name is no glob is no group either, and its script is then found from the other root.
            let catalog = self.catalogs.entry(root.to_owned()).or_default();
            catalog.add_folder(&catalog::relative_name(&home, root), Arc::clone(&script)).ok();
        }
        if home == self.absolute {
            self.own_script = Some(script);
        }
    }

    fn absolute_of(&self, inside: &Path) -> PathBuf {
        self.absolute.join(inside.strip_prefix(self.path).unwrap_or(inside))
    }

    /// The folders that hold a file of this name.
    pub fn holding(&self, name: &str) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(move |file| file.ends_with(name)).map(|file| folder_of(file))
    }

    pub fn has(&self, folder: &Path, name: &str) -> bool {
        self.files.binary_search(&folder.join(name)).is_ok()
    }

    /// The script for the kind `name`, for a test in the folder `home`. The nearest tree of scripts wins.
    pub fn script_for(&self, name: &str, home: &Path) -> Option<&Arc<Script>> {
        let home = self.absolute_of(home);
        let listed = home.ancestors().find_map(|root| self.catalogs.get(root)?.script_for(name));
        listed.or(self.own_script.as_ref())
    }

    /// The first object of the file at `input_path` from `home`.
    pub fn input(&self, home: &Path, input_path: &str) -> Result<Value> {
        let file = home.join(input_path);
        // A script can quote its input, so a test from a pull request must not name just any file.
        let text = self.reader.text_inside(self.path, &file)?;
        let documents = yaml::parse_documents(&text, &origin_of(&file), self.reader.limits())?;
        let first = documents.into_iter().map(|(object, _)| object).next().filter(|object| !object.kind().is_empty());
        first.ok_or_else(|| Error::at(&origin_of(&file), "it holds no object with a kind"))
    }

    pub fn test_file(&self, home: &Path) -> Result<Value> {
        let file = home.join(TEST_FILE);
        yaml::parse_value(&self.reader.text_inside(self.path, &file)?, &origin_of(&file), self.reader.limits())
    }

    /// The YAML and JSON files that are no test files, by the folder that their test file belongs in.
    pub fn samples(&self) -> BTreeMap<&Path, Vec<String>> {
        let mut samples = BTreeMap::<_, Vec<_>>::new();
        for file in self.files.iter().filter(|file| may_hold_objects(file) && !file.ends_with(TEST_FILE)) {
            let above = || file.ancestors().skip(1).take_while(|folder| folder.starts_with(self.path));
            let home = above()
                .find(|folder| self.has(folder, SCRIPT_FILE) || self.has(folder, TEST_FILE))
                .or_else(|| above().zip(above().skip(1)).find(|(child, _)| child.ends_with(INPUT_FOLDER)).map(|f| f.1))
                .unwrap_or(folder_of(file));
            samples.entry(home).or_default().push(catalog::relative_name(file, home));
        }
        samples
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}
