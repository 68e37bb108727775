//! `--base`: tells what the change under review does from what a sync of the base would do anyway.

use rustc_hash::{FxHashMap, FxHashSet};

use super::app::App;
use super::judge::judge;
use super::opaque::written_value;
use super::run::{Pair, Run};
use super::{Comparison, Report};
use crate::object::{Code, FieldPath, Lookup, ResourceId, Result, Warning, words};
use crate::source::Document;

/// The parts of an Application that change a verdict without changing a manifest.
const POLICY: [&[&str]; 2] = [&["spec", "ignoreDifferences"], &["spec", "syncPolicy", "syncOptions"]];

pub struct Base<'a> {
    run: Run<'a>,
    apps: FxHashMap<(String, &'a str), usize>,
    /// By the place of their Application in the base.
    pairs: FxHashMap<(Option<usize>, ResourceId, &'a str), usize>,
}

impl<'a> Base<'a> {
    pub fn of(head: &Run<'a>) -> Result<Option<Self>> {
        let Some(desired) = &head.inputs.base else { return Ok(None) };
        let run = Run::of(desired, head.inputs, head.options)?;
        let apps = run.apps.iter().enumerate().map(|(index, app)| (app_key(app), index)).collect();
        let pairs = run.pairs.iter().enumerate().map(|(index, pair)| (pair_key(pair.app, pair), index)).collect();
        Ok(Some(Self { run, apps, pairs }))
    }

    /// Marks whether the resource is touched, and which of its changes are older. Secrets are not yet masked.
    pub fn attribute(&self, head: &Run<'a>, pair: &Pair<'a>, comparison: &mut Comparison) -> Result<()> {
        let Some(before) = self.counterpart(head, pair) else {
            comparison.touched = Some(true);
            return Ok(());
        };
        let is_edited = match (pair.git, before.git) {
            (Some(now), Some(before)) => !now.same_as(before)?,
            (now, before) => now.is_some() != before.is_some(),
        };
        let has_new_policy = head.app_of(pair).zip(self.run.app_of(before)).is_some_and(|(now, before)| {
            POLICY.iter().any(|field| now.application.object.at(field) != before.application.object.at(field))
        });
        comparison.touched = Some(is_edited);
        if let Some((now, before)) = pair.git.zip(before.git).filter(|_| is_edited) {
            comparison.edited_not_compared = edited_not_compared(comparison, now, before)?;
        }
        // A changed CRD can make the server refuse a manifest that stayed as it was.
        if !is_edited && !has_new_policy && comparison.rejected.is_none() {
            comparison.changes.iter_mut().for_each(|change| change.older = true);
        } else if !comparison.changes.is_empty() || !is_edited {
            let earlier = judge(&self.run, before)?.comparison;
            let older: FxHashSet<_> = earlier.changes.iter().map(|change| (&change.path, &change.to)).collect();
            comparison.changes.iter_mut().for_each(|change| change.older = older.contains(&(&change.path, &change.to)));
            comparison.touched = Some(is_edited || has_new_outcome(comparison, &earlier));
        }
        Ok(())
    }

    pub fn attribute_applications(&self, head: &Run<'a>, report: &mut Report) {
        for (app, entry) in head.apps.iter().zip(&mut report.applications) {
            let is_same = self.counterpart_of_app(app).map(|index| &self.run.apps[index]).is_some_and(|before| {
                app.application.object.get("spec") == before.application.object.get("spec")
                    && app.pairs.len() == before.pairs.len()
                    && app.unknown.is_some() == before.unknown.is_some()
                    && !app.may_hide_a_change
            });
            entry.touched =
                Some(!is_same || report.resources[app.pairs.clone()].iter().any(|resource| !resource.is_untouched()));
        }
    }

    /// Manifests that the change drops, where the dump cannot show whether that deletes anything.
    pub fn unseen_removals(&self, head: &Run<'a>) -> Option<Warning> {
        let is_unseen =
            |pair: &&Pair| pair.live.is_none() && pair.is_managed() && !self.run.site_of(pair).would_show(&pair.id);
        let mut unseen = self.run.pairs.iter().filter(is_unseen).peekable();
        unseen.peek().filter(|_| head.failure.is_none())?;
        let kept: FxHashSet<_> = head.pairs.iter().map(|pair| &pair.id).collect();
        let dropped: Vec<_> = unseen.filter(|pair| !kept.contains(&pair.id)).map(|pair| pair.id.to_string()).collect();
        (!dropped.is_empty()).then(|| {
            let names = words::some_of(&dropped);
            Code::RemovalNotInDump.warn(format!(
                "this change drops {names} from Git, and the dump cannot show whether a sync would prune that"
            ))
        })
    }

    fn counterpart(&self, head: &Run<'a>, pair: &Pair<'a>) -> Option<&Pair<'a>> {
        let app = match head.app_of(pair) {
            Some(app) => Some(self.counterpart_of_app(app)?),
            None => None,
        };
        self.pairs.get(&pair_key(app, pair)).map(|&index| &self.run.pairs[index])
    }

    /// An Application that moves to another cluster is new there.
    fn counterpart_of_app(&self, app: &App<'a>) -> Option<usize> {
        let server = |app: &App<'a>| self.run.inputs.clusters.server_of(&app.application.destination);
        self.apps.get(&app_key(app)).copied().filter(|&index| server(&self.run.apps[index]) == server(app))
    }
}

fn app_key<'a>(app: &App<'a>) -> (String, &'a str) {
    (app.namespace.clone(), &app.application.name)
}

fn pair_key<'a>(app: Option<usize>, pair: &Pair<'a>) -> (Option<usize>, ResourceId, &'a str) {
    (app, pair.id.clone(), if pair.id.name.is_empty() { pair.document().generate_name() } else { "" })
}

/// Live cannot tell whether a value that is not compared would change, but the base can.
fn edited_not_compared(comparison: &Comparison, now: &Document, before: &Document) -> Result<Vec<FieldPath>> {
    if comparison.not_compared.is_empty() {
        return Ok(Vec::new());
    }
    let (now, before) = (now.parse()?, before.parse()?);
    let shown: FxHashSet<_> = comparison.changes.iter().map(|change| change.path.to_string()).collect();
    let is_edited = |path: &&FieldPath| {
        let is_changed = written_value(&before, path).is_some_and(|old| Some(old) != written_value(&now, path));
        is_changed && !shown.contains(&path.to_string())
    };
    Ok(comparison.not_compared.iter().filter(is_edited).cloned().collect())
}

fn has_new_outcome(now: &Comparison, before: &Comparison) -> bool {
    let outcome = |comparison: &Comparison| (comparison.sync, comparison.rejected.is_some(), comparison.deletes());
    outcome(now) != outcome(before) || now.changes.iter().any(|change| !change.older)
}
