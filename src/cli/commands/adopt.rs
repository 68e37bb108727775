//! `driftcheck adopt`

use std::path::{Path, PathBuf};

use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::judging::JudgingArgs;
use crate::cli::missing::print_script;
use crate::engine::{Adoption, Export, Request};
use crate::object::{Code, Error, Pattern, Result, words};
use crate::output::style::{FAINT, STRONG};
use crate::output::{Cell, file_patch};
use crate::report::Masking;
use crate::source::{origin_of, write_below};

/// Bring live objects into Git, as new manifests or as a patch for hand edits
///
/// With --output-dir, writes a short manifest for each object of the dump and a kustomization.yaml, and lists what it
/// left out. With --git or --app, prints a patch for `git apply` that makes Git say what was changed by hand, and
/// changes no file. Exits with 1 when there is a hand edit that it could not put in the patch.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  kubectl get all,cm,sa,ing,pvc -n shop -o yaml --show-managed-fields | driftcheck adopt --live - --output-dir shop
  driftcheck adopt --git manifests --live live.yaml | git apply
  driftcheck adopt --git overlays/prod --live live.yaml --only deploy/web")]
pub struct Args {
    /// Write manifests for the dump into this folder, replacing no file
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
    /// With --output-dir, write Secrets too, with their values
    #[arg(long, requires = "output_dir")]
    show_secrets: bool,
    #[command(flatten)]
    judging: JudgingArgs,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let request = self.judging.plain_request()?;
        match &self.output_dir {
            _ if self.judging.desired.print_missing => {
                print_script(&context.engine.missing_downloads(&request)?, context)
            }
            Some(_) if !request.is_dump_alone() => Err(Error::new(
                "--output-dir writes new manifests, and --git or --app patches existing ones; \
                 give one of them, with --no-config if driftcheck.toml has the other",
            )),
            Some(folder) => self.export(request, folder, context),
            None if request.is_dump_alone() => Err(Error::new(
                "name a folder for new manifests with --output-dir, or the manifests to patch with --git",
            )),
            None => patch(&request, context),
        }
    }

    fn export(&self, mut request: Request, folder: &Path, Context { engine, console, .. }: &Context) -> Result<Exit> {
        request.reporting.detail.masking = if self.show_secrets { Masking::ShowSecrets } else { Masking::MaskSecrets };
        request.selection.namespaces.extend(request.options.namespace.as_deref().map(Pattern::new).transpose()?);
        let Export { files, left_out, warnings } = engine.export(&request)?;
        for (path, text) in files.iter().map(|(name, text)| (folder.join(name), text)) {
            if path.symlink_metadata().is_ok()
                && !engine.reader.bytes(&path).is_ok_and(|bytes| bytes == text.as_bytes())
            {
                return Err(Error::at(
                    &origin_of(&path),
                    "it already exists, so nothing was written; name another folder",
                ));
            }
        }
        for (name, text) in &files {
            write_below(folder, &name.split('/').collect::<Vec<_>>(), text.as_bytes())?;
        }
        console.warn(&warnings);
        let mut page = console.page();
        let written = words::count(files.len() - 1, "manifest");
        page.line(0, Cell::new(STRONG, format!("Wrote {written} and a kustomization.yaml to {}", folder.display())));
        for (why, names) in &left_out {
            const MOST_NAMED: usize = 20;
            let shown = if page.verbose { names.len() } else { names.len().min(MOST_NAMED) };
            page.gap();
            page.line(0, Cell::plain(format!("Left out, because {why}:")));
            names[..shown].iter().for_each(|name| page.line(4, Cell::plain(name)));
            if names.len() > shown {
                page.line(4, Cell::new(FAINT, format!("… {} more; -v shows them", names.len() - shown)));
            }
        }
        console.print(&page.finish()).map(|()| Exit::Clean)
    }
}

fn patch(request: &Request, Context { engine, console, .. }: &Context) -> Result<Exit> {
    let Adoption { files, adopted, warnings } = engine.adopt(request)?;
    console.warn(&warnings);
    let patches = files.iter().map(|(path, edit)| file_patch(path, edit.old.as_deref(), &edit.new, edit.is_sensitive));
    console.print(&patches.collect::<String>())?;
    let is_whole = warnings.iter().all(|warning| warning.code != Code::NotAdopted);
    console.aside(|page| {
        for (resource, paths) in &adopted {
            let fields: Vec<_> = paths.iter().map(ToString::to_string).collect();
            page.line(0, Cell::new(FAINT, format!("adopted: {resource}: {}", words::some_of(&fields))));
        }
        if adopted.is_empty() && is_whole {
            page.line(0, Cell::plain("There is no hand edit to adopt."));
        }
    });
    Ok(Exit::clean_if(is_whole))
}
