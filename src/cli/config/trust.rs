//! What the file may not do. It comes with the pull request, so it is trusted no more than the manifests.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use clap::Arg;

use crate::object::{Error, Result};
use crate::source::Source;

const COMMAND_LINE_ONLY: [&str; 8] =
    ["env", "plugin-command", "show-secrets", "allow-plugins", "config", "no-config", "help", "version"];

/// These are read as objects or as archives of charts, and CI keeps them beside the checkout.
const MAY_BE_OUTSIDE: [&str; 5] = ["live", "cluster", "crd", "argocd-cm", "chart-cache"];

pub struct Trust {
    /// The file's folder, as the user would name it.
    folder: PathBuf,
    /// The repository around it, or the folder itself, with links resolved.
    top: PathBuf,
}

impl Trust {
    pub fn new(file: &Path) -> Result<Self> {
        let folder = file.parent().unwrap_or(Path::new("")).to_owned();
        let real =
            folder.join(".").canonicalize().map_err(|error| Error::new(format!("{}: {error}", file.display())))?;
        let top = real.ancestors().find(|above| above.join(".git").exists()).unwrap_or(&real).to_owned();
        Ok(Self { folder, top })
    }

    pub fn check_key(name: &str) -> Result<(), &'static str> {
        if COMMAND_LINE_ONLY.contains(&name) {
            return Err("can be given only on the command line, since a pull request can change this file");
        }
        Ok(())
    }

    /// `value`, with the path in it made relative to the file. It may not reach out of the repository.
    pub fn place(&self, flag: &Arg, value: String) -> Result<String, String> {
        let form = form_of(flag);
        if !names_files(flag) {
            return Ok(value);
        }
        let split = value.find('=').filter(|_| form.contains('=')).map_or(0, |at| at + 1);
        let (name, path) = (&value[..split], self.folder.join(&value[split..]));
        let is_no_path = !path.exists()
            && form.ends_with("SRC")
            && (flag.get_long() == Some("base")
                || !matches!(Source::parse(OsStr::new(&value[split..])), Source::Path(_)));
        if is_no_path {
            return Ok(value);
        }
        // A flag decides for itself whether its whole value is a path, so that reading must be safe too.
        let is_safe = self.holds(&path) && (split == 0 || !Path::new(&value).exists());
        if !is_safe && flag.get_long().is_none_or(|long| !MAY_BE_OUTSIDE.contains(&long)) {
            return Err(format!(
                "names {value:?}, which is outside the repository's files; give it on the command line"
            ));
        }
        Ok(format!("{name}{}", path.display()))
    }

    /// Whether `path`, which need not exist yet, is in the repository and not in `.git`.
    fn holds(&self, path: &Path) -> bool {
        let path = Path::new(".").join(path);
        let Some(existing) = path.ancestors().find(|part| part.symlink_metadata().is_ok()) else { return false };
        let (Ok(real), Ok(rest)) = (existing.canonicalize(), path.strip_prefix(existing)) else { return false };
        let is_plain = |part: Component| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
        real.strip_prefix(&self.top).is_ok_and(|inside| inside.components().chain(rest.components()).all(is_plain))
    }
}

pub fn names_files(flag: &Arg) -> bool {
    ["SRC", "DIR", "FILE"].iter().any(|ending| form_of(flag).ends_with(ending))
}

fn form_of(flag: &Arg) -> &str {
    flag.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
}
