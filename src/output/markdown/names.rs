//! How the comment names things that many Applications and environments share.

use rustc_hash::FxHashSet;

use super::escape::{code, html_code, prose};
use crate::object::Origin;
use crate::output::grouping::{distinct, grouped};
use crate::report::{Edit, Report, Resource};

const MOST_NAMES: usize = 10;

/// A resource, an edit or an Application of one environment.
pub struct Named<'a> {
    /// `Deployment shop/web (shop)`
    pub label: String,
    pub environment: Option<String>,
    pub source: Option<&'a Origin>,
}

/// Names things of one report.
pub struct Namer<'a> {
    pub report: &'a Report,
    /// The names that Applications of several clusters have.
    repeated: FxHashSet<&'a str>,
}

impl<'a> Namer<'a> {
    pub fn new(report: &'a Report) -> Self {
        let mut seen = FxHashSet::default();
        Self {
            report,
            repeated: report.applications.iter().map(|it| it.name.as_str()).filter(|it| !seen.insert(*it)).collect(),
        }
    }

    pub fn resource(&self, resource: &'a Resource) -> Named<'a> {
        let label = self.label(resource.to_string(), resource.application.as_deref(), resource.cluster.as_deref());
        Named { source: resource.source.as_ref(), ..self.plain(label) }
    }

    pub fn edit(&self, edit: &'a Edit) -> Named<'a> {
        let label = match edit
            .cluster
            .as_ref()
            .filter(|_| edit.application.is_none() && self.repeated.contains(&*edit.id.name))
        {
            Some(cluster) => format!("{edit} (on {cluster})"),
            None => self.label(edit.to_string(), edit.application.as_deref(), edit.cluster.as_deref()),
        };
        Named { source: Some(&edit.source), ..self.plain(label) }
    }

    pub fn plain(&self, label: impl Into<String>) -> Named<'a> {
        Named { label: label.into(), environment: self.report.environment.label(), source: None }
    }

    fn label(&self, name: String, application: Option<&str>, cluster: Option<&str>) -> String {
        match (application, cluster) {
            (Some(application), Some(cluster)) if self.repeated.contains(application) => {
                format!("{name} ({application} on {cluster})")
            }
            (Some(application), _) => format!("{name} ({application})"),
            (None, _) => name,
        }
    }
}

/// The first few, in code spans: `` `Deployment shop/web` in dev, prod ``.
pub fn names(all: &[Named]) -> String {
    listed(all, MOST_NAMES)
}

pub fn listed(all: &[Named], most: usize) -> String {
    let by_label = by_label(all);
    let is_alike = by_label.iter().all(|(_, environments)| *environments == by_label[0].1);
    let own = |environments| if is_alike { String::new() } else { places(environments) };
    let shown: Vec<_> =
        by_label.iter().take(most).map(|(label, environments)| code(label) + &own(environments)).collect();
    let more = if by_label.len() > most { format!(" and {} more", by_label.len() - most) } else { String::new() };
    let shared =
        by_label.first().filter(|_| is_alike).map(|(_, environments)| places(environments)).unwrap_or_default();
    format!("{}{more}{shared}", shown.join(", "))
}

/// For a `<summary>`, where Markdown is not read. The name of an environment holds nothing that acts in HTML.
pub fn title(all: &[Named]) -> String {
    let labels = by_label(all);
    let more = if labels.len() > 1 { format!(" and {} more", labels.len() - 1) } else { String::new() };
    let environments = distinct(all.iter().filter_map(|named| named.environment.as_deref()));
    let places = if environments.is_empty() { String::new() } else { format!(" in {}", environments.join(", ")) };
    format!("{}{more}{places}", html_code(&all[0].label))
}

/// ` in dev, prod`, or nothing.
pub fn places(environments: &[&str]) -> String {
    if environments.is_empty() { String::new() } else { format!(" in {}", prose(environments.join(", "))) }
}

fn by_label<'a>(all: &'a [Named]) -> Vec<(&'a str, Vec<&'a str>)> {
    let groups = grouped(all.iter().map(|named| (named.label.as_str(), named.environment.as_deref())));
    groups.into_iter().map(|(label, environments)| (label, distinct(environments.into_iter().flatten()))).collect()
}
