//! Sync windows: the times at which a project allows or denies a sync.

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde_json::Value;

use super::Glob;
use crate::deploy::Gatekeeping;
use crate::deploy::argocd::Application;
use crate::kube::apply::Schedule;
use crate::object::{GoDuration, Lookup};

/// An entry of `syncWindows`.
#[derive(Clone)]
pub struct Window(pub Value);

pub fn gatekeeping(
    windows: &[Window],
    application: &Application,
    project: &str,
    now: Timestamp,
) -> Option<Gatekeeping> {
    let (mut denying, mut closed, mut is_allowed) = (Vec::new(), Vec::new(), false);
    for window in windows.iter().filter(|window| window.covers(application)) {
        match (window.0.text(&["kind"]), window.is_open(now)) {
            (_, None) => {
                return Some(Gatekeeping::Blocks(format!(
                    "the sync window {} of the project {project} is invalid",
                    window.title()
                )));
            }
            ("deny", Some(true)) => denying.push(window),
            ("allow", Some(true)) => is_allowed = true,
            ("allow", Some(false)) => closed.push(window),
            _ => {}
        }
    }
    let (blocking, state) = match denying.is_empty() {
        false => (denying, "denies syncs"),
        true if is_allowed => return None,
        true => (closed, "is closed"),
    };
    let why = format!("the sync window {} of the project {project} {state} at {now:.0}", blocking.first()?.title());
    let allows_manual = blocking.iter().all(|window| window.0["manualSync"] == true);
    Some(if allows_manual { Gatekeeping::OnlyByHand(why) } else { Gatekeeping::Blocks(why) })
}

impl Window {
    fn title(&self) -> String {
        format!("{:?} for {}", self.0.text(&["schedule"]), self.0.text(&["duration"]))
    }

    fn covers(&self, application: &Application) -> bool {
        let to = &application.destination;
        let lists =
            [("applications", application.name.as_str()), ("clusters", to.cluster()), ("namespaces", &to.namespace)];
        let matches = |(key, text): (&str, &str)| {
            let globs = Some(self.0.items(&[key])).filter(|globs| !globs.is_empty())?;
            Some(globs.iter().any(|glob| Glob::new(glob.text(&[])).matches(text)))
        };
        let matched: Vec<_> = lists.into_iter().filter_map(matches).collect();
        matched.contains(&true) && !(self.0["andOperator"] == true && matched.contains(&false))
    }

    /// `None` where its schedule or duration cannot be read.
    fn is_open(&self, now: Timestamp) -> Option<bool> {
        let schedule = Schedule::parse(self.0.text(&["schedule"]))?;
        let GoDuration(length) = self.0.text(&["duration"]).parse().ok()?;
        let offset = TimeZone::get(self.0.text(&["timeZone"])).map_or(Offset::UTC, |zone| zone.to_offset(now));
        let now = offset.to_datetime(now);
        Some(schedule.last_start(now).is_some_and(|start| now.duration_since(start) < length))
    }
}
