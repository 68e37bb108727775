//! `driftcheck init`

use std::path::Path;

use crate::cli::config::{FILE, starter};
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::deploy::Survey;
use crate::engine::Trial;
use crate::generate::PROPOSED_CACHE;
use crate::object::words::{count, some_of};
use crate::object::{Error, Result};
use crate::output::{Cell, Page};
use crate::source::write_whole;

const ENVIRONMENTS_SHOWN: usize = 10;
const FAILURES_SHOWN: usize = 5;

/// Write a driftcheck.toml for the repository in the current folder
///
/// Finds its root Applications or root chart, its environments and its plugins, and says what renders and what to do
/// next. It overwrites nothing, fetches nothing, and runs no plugin.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck init
  driftcheck init && driftcheck render")]
pub struct Args {}

impl Args {
    pub fn run(&self, Context { engine, console }: &Context) -> Result<Exit> {
        let file = Path::new(FILE);
        if file.symlink_metadata().is_ok() {
            return Err(Error::new(format!("{FILE} already exists, and init never overwrites it")));
        }
        let (survey, trial) = engine.survey()?;
        write_whole(file, starter(&survey).as_bytes())?;
        let mut page = console.page();
        draw(&survey, &trial, &mut page);
        console.print(&page.finish())?;
        Ok(Exit::Clean)
    }
}

fn draw(survey: &Survey, trial: &Trial, page: &mut Page) {
    let mut say = |indent: usize, text: &str| page.line(indent, Cell::plain(text));
    say(0, &format!("Wrote {FILE}."));
    for environment in survey.environments.iter().take(ENVIRONMENTS_SHOWN) {
        say(2, &format!("{}: {}", environment.name.as_deref().unwrap_or("roots"), some_of(&environment.roots)));
    }
    if survey.environments.len() > ENVIRONMENTS_SHOWN {
        say(2, &format!("and {} more environments", survey.environments.len() - ENVIRONMENTS_SHOWN));
    }
    if !survey.defines_units {
        say(0, "");
        say(0, "No Application or Flux unit is defined here, so the roots are plain manifests.");
        say(0, "If the Applications exist only in the cluster, save them and name the file with --app:");
        say(2, "kubectl get applications -A -o yaml > applications.yaml");
    }
    let all = count(
        trial.rendered + trial.waiting + trial.failures.len(),
        match (survey.defines_units, survey.has_argocd) {
            (_, true) if survey.has_flux => "unit",
            (_, true) => "Application",
            (true, _) => "Flux unit",
            _ => "root",
        },
    );
    say(0, "");
    say(
        0,
        &format!(
            "Of {all}, {} rendered, {} waiting for downloads, {} failed.",
            trial.rendered,
            trial.waiting,
            trial.failures.len()
        ),
    );
    for (name, error) in trial.failures.iter().take(FAILURES_SHOWN) {
        say(2, &format!("{name}: {}", error.to_string().lines().next().unwrap_or_default()));
    }
    if trial.failures.len() > FAILURES_SHOWN {
        say(2, &format!("and {} more, which render shows", trial.failures.len() - FAILURES_SHOWN));
    }

    let first = survey.environments.iter().find_map(|environment| environment.name.as_deref());
    let render = first.map_or_else(|| "driftcheck render".to_owned(), |name| format!("driftcheck render --env {name}"));
    let fetch = format!(
        "make {} into {PROPOSED_CACHE}, which Git should ignore; repeat until none is left",
        count(trial.downloads.len(), "download")
    );
    let steps = [
        (!trial.downloads.is_empty()).then_some(("driftcheck render --print-missing | sh", fetch.as_str())),
        Some((render.as_str(), "print the manifests")),
        Some(("driftcheck compare HEAD", "show what your edits change, with no cluster")),
        Some((
            "driftcheck diff --live live.yaml",
            "compare them with a dump; driftcheck snapshot --help shows how to make one",
        )),
    ];
    say(0, "");
    say(0, "Next:");
    for (command, purpose) in steps.into_iter().flatten() {
        say(2, command);
        say(6, purpose);
    }
}
