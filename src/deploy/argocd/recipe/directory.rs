//! A source that is a folder of plain manifests.

use memchr::memmem;

use crate::deploy::argocd::source::DirectoryOptions;
use crate::lang::decode;
use crate::object::{Pattern, Result};
use crate::source::tree::{File, Found, Visit, path};
use crate::source::{Batch, Reader, Role};

const EXTENSIONS: [&str; 4] = [".yaml", ".yml", ".json", ".jsonnet"];
const SKIP_MARK: &[u8] = b"+argocd:skip-file-rendering";

/// The paths of the files that the source selects.
pub fn select(visit: &Visit, folder: &str, options: &DirectoryOptions) -> Result<Vec<String>> {
    let pattern = |glob: &String| (!glob.is_empty()).then(|| Pattern::new(glob)).transpose();
    let (include, exclude) = (pattern(&options.include)?, pattern(&options.exclude)?);
    let mut selected = Vec::new();
    for file in visit.list(folder, options.recurse)? {
        let relative = path::below(folder, &file);
        let is_wanted = EXTENSIONS.iter().any(|extension| file.ends_with(extension))
            && include.as_ref().is_none_or(|include| include.matches(relative))
            && !exclude.as_ref().is_some_and(|exclude| exclude.matches(relative));
        // A link to a folder, or to nothing, is passed over.
        if is_wanted && matches!(visit.find(&file)?, Found::File(_)) {
            selected.push(file);
        }
    }
    Ok(selected)
}

pub fn read(visit: &Visit, paths: Vec<String>, reader: &Reader) -> Result<Batch> {
    let files = visit.read_all(paths)?.into_iter().filter(|file| memmem::find(&file.content, SKIP_MARK).is_none());
    files.map(|file| manifests(visit, file, reader)).collect()
}

fn manifests(visit: &Visit, File { name, content }: File, reader: &Reader) -> Result<Batch> {
    if name.ends_with(".jsonnet") {
        return Err(visit.error(&name, "Jsonnet is not rendered; run jsonnet, and pass its output with --git"));
    }
    let shown = visit.tree().name(&name);
    // The keys are looked for in decoded text, since a file may be UTF-16.
    let text = decode(content);
    let keys = ["apiVersion", "kind", "metadata"];
    let passed_over = || Batch { passed_over: vec![visit.origin(&name)], ..Batch::default() };
    if keys.iter().all(|key| text.contains(&format!("{key}:")) || text.contains(&format!("\"{key}\":"))) {
        reader.read_bytes(&shown, text.into_bytes(), Role::Manifests)
    } else if keys.iter().all(|key| text.contains(key)) {
        // Objects whose keys are spelt in another way still count, but a fault in such a file does not.
        Ok(reader.read_bytes(&shown, text.into_bytes(), Role::Manifests).unwrap_or_else(|_| passed_over()))
    } else {
        Ok(passed_over())
    }
}
