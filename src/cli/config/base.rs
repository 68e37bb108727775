//! A change to the file cannot hide anything from the gate of its own pull request.
//!
//! Almost any key can hide something, so none is judged by its name. Where the flags of a run differ from the base's,
//! the check runs with the base's too, and reports what only that run finds.

use std::ffi::OsString;
use std::path::Path;

use super::file::{self, Config, Setting};
use super::given::Given;
use super::{Run, Version, candidates, parse};
use crate::deploy::Base;
use crate::lang::decode;
use crate::object::Limits;
use crate::report::{Edit, Environment};
use crate::source::tree::Visit;
use crate::source::{Placed, Source, WorkTree, counterpart};

/// Where one of these is gone from the head, it is what the change deletes.
const DESIRED_STATE: [&str; 2] = ["git", "app"];
/// A first file may give what the command line lacks to run at all.
const INPUTS: [&str; 4] = ["repo", "live", "clusters", "chart_cache"];

#[derive(Clone)]
pub struct FileEdit {
    name: String,
    before: Option<String>,
    after: Option<String>,
}

impl FileEdit {
    pub fn to_edit(&self) -> Edit {
        Edit::of_configuration(&self.name, self.before.as_deref(), self.after.as_deref())
    }
}

/// `runs` are those of the `head`'s file, which reads as `config`.
pub fn add_runs(runs: &mut Vec<Run>, head: Option<Version>, config: &Config, given: &Given, arguments: &[OsString]) {
    // Whatever is wrong with the base, the run itself says so.
    let Some(before) = given.base().and_then(|base| at_base(&base, given)) else { return };
    let Some(path) = head.as_ref().or(before.as_ref()).map(|version| &version.path) else { return };
    let [old_file, new_file] = [&before, &head].map(|side| side.as_ref().map(|it| (&it.path, &it.text)));
    if old_file == new_file {
        return;
    }
    let text = |side: &Option<Version>| side.as_ref().map(|version| version.text.clone());
    let edit = FileEdit { name: path.display().to_string(), before: text(&before), after: text(&head) };

    // A file that could not be read has checked nothing, so its repair can hide nothing.
    let old = before.as_ref().map_or(Ok(Config::default()), |it| file::read(&it.path, &it.text, &given.command)).ok();
    let flags = |config: &Config, name: &Option<String>| -> Vec<_> {
        given.not_replaced(config.settings(name.as_deref())).into_iter().flat_map(|setting| setting.arguments).collect()
    };
    let differs = |name: &Option<String>| old.as_ref().is_none_or(|old| flags(old, name) != flags(config, name));
    let mut showing: Vec<_> = (0..runs.len()).filter(|place| differs(&runs[*place].environment.name)).collect();
    showing.extend(showing.is_empty().then_some(0));
    showing.into_iter().for_each(|place| runs[place].edit = Some(edit.clone()));

    let Some(old) = old.as_ref().filter(|_| before.is_some() || given.has_own_inputs()) else { return };
    for name in older_environments(old, given) {
        if differs(&name) || runs.iter().all(|run| run.environment.name != name) {
            let settings = runnable(old.settings(name.as_deref()), &config.settings(name.as_deref()), before.is_none());
            let environment = Environment { name, under_base_config: true };
            let cli = parse(arguments, &given.not_replaced(settings)).ok();
            runs.extend(cli.map(|cli| Run { cli, environment, edit: None }));
        }
    }
}

fn older_environments(old: &Config, given: &Given) -> Vec<Option<String>> {
    if old.environments.is_empty() || given.has_own_inputs() && !given.has("env") {
        let has_inputs = old.general.iter().any(|setting| DESIRED_STATE.contains(&setting.id.as_str()));
        return if has_inputs || given.has_own_inputs() { vec![None] } else { Vec::new() };
    }
    old.environments.iter().filter(|(name, _)| given.picks(name)).map(|(name, _)| Some(name.clone())).collect()
}

/// The file as `base` has it. The outer `None` is a base that cannot tell.
fn at_base(base: &Base, given: &Given) -> Option<Option<Version>> {
    let paths = given.config().map_or_else(candidates, |named| vec![named]);
    let work_tree = WorkTree::new(&Placed::of(paths.first()?).ok()?.top, &Limits::default());
    let revision = match base {
        Base::Branch(branch) => work_tree.fork_point(branch, None).ok()?.unwrap_or_else(|| branch.clone()),
        Base::Revision(rev) | Base::Source(Source::Revision { rev, .. }) => rev.clone(),
        Base::Source(Source::Path(checkout)) => {
            // It may as well be a folder of manifests, which says nothing about the file.
            let read = |path: &Path| std::fs::read(counterpart(path, &work_tree.folder, checkout)?).ok().map(decode);
            return paths.into_iter().find_map(|path| Some(Some(Version { text: read(&path)?, path })));
        }
        Base::Source(Source::Stdin) => return None,
    };
    let visit = Visit::new(&work_tree.tree(Some(&revision)).ok()?);
    for path in paths {
        if let Some(content) = visit.read(&path_in_repository(&path)?).ok()? {
            return Some(Some(Version { path, text: decode(content) }));
        }
    }
    Some(None)
}

/// The file itself may be a link, at either revision, and so is not resolved here.
fn path_in_repository(path: &Path) -> Option<String> {
    let folder = Placed::of(&Path::new(".").join(path.parent()?)).ok()?.path;
    Some(crate::source::tree::path::child(&folder, path.file_name()?.to_str()?))
}

/// The base's settings, with each file that the change has moved at its new place.
fn runnable(mut old: Vec<Setting>, new: &[Setting], is_first_file: bool) -> Vec<Setting> {
    let is_gone = |argument: &String| {
        let path = argument.rsplit('=').next().unwrap_or_default();
        matches!(Source::parse(path.as_ref()), Source::Path(path) if !path.exists())
    };
    let is_input = |setting: &&mut Setting| setting.names_files && !["copies", "base"].contains(&setting.id.as_str());
    for setting in old.iter_mut().filter(is_input).filter(|setting| setting.arguments.iter().any(is_gone)) {
        let now = new.iter().filter(|now| now.id == setting.id).flat_map(|now| &now.arguments);
        let added: Vec<_> = now.filter(|argument| !setting.arguments.contains(argument)).cloned().collect();
        if !added.is_empty() || !DESIRED_STATE.contains(&setting.id.as_str()) {
            setting.arguments.retain(|argument| !is_gone(argument));
            setting.arguments.extend(added);
        }
    }
    old.extend(new.iter().filter(|setting| is_first_file && INPUTS.contains(&setting.id.as_str())).cloned());
    old
}
