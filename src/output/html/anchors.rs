//! The places that can be linked to. Each is named after what it shows, so a link still works in the next report.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::object::{KARGO_GROUP, ResourceId, credentials};
use crate::report::plan::Step;
use crate::report::{Report, Subject};

/// `resource/prod/shop/Deployment.apps/shop/web`. It holds only what needs no escape in a URL.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Anchor(String);

impl From<&'static str> for Anchor {
    fn from(section: &'static str) -> Self {
        Self(section.to_owned())
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Anchor {
    /// `~` and two hexadecimal digits stand for any other byte.
    fn new(sort: &'static str, names: &[&str]) -> Self {
        let mut path = sort.to_owned();
        for name in names.iter().filter(|name| !name.is_empty()) {
            path.push('/');
            for byte in credentials::masked(name).bytes() {
                if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
                    path.push(byte.into());
                } else {
                    path.extend(["~", &hex::encode([byte])]);
                }
            }
        }
        Self(path)
    }

    pub fn of_environment(report: &Report) -> Self {
        Self::new("environment", &[&report.environment.to_string()])
    }
}

/// Those of one report.
pub struct Anchors<'a> {
    of_subject: FxHashMap<Subject, Anchor>,
    /// All that show an object of this identity, which clusters may share, each with the name of its Application.
    of_object: FxHashMap<ResourceId, Vec<(Option<&'a str>, Subject)>>,
}

impl<'a> Anchors<'a> {
    pub fn of(report: &'a Report) -> Self {
        let environment = report.environment.to_string();
        let (mut of_subject, mut uses) = (FxHashMap::default(), FxHashMap::<Anchor, usize>::default());
        let mut add = |subject, sort, names: &[&str]| {
            let anchor = Anchor::new(sort, &[&[environment.as_str()], names].concat());
            let count = *uses.entry(anchor.clone()).and_modify(|count| *count += 1).or_insert(1);
            of_subject.insert(subject, if count == 1 { anchor } else { Anchor(format!("{anchor}:{count}")) });
        };

        let mut clusters = FxHashMap::<&str, (&str, bool)>::default();
        for application in &report.applications {
            let (first, are_several) = clusters.entry(&application.name).or_insert((&application.cluster, false));
            *are_several |= *first != application.cluster;
        }
        // A cluster is named only where Applications of several share a name.
        let cluster = |application: Option<&str>, cluster: Option<&'a str>| {
            cluster
                .filter(|_| application.and_then(|name| clusters.get(name)).is_some_and(|it| it.1))
                .unwrap_or_default()
        };
        for (index, it) in report.applications.iter().enumerate() {
            let names = [cluster(Some(&it.name), Some(&it.cluster)), it.noun(), &it.namespace, &it.name];
            add(Subject::Application(index), "unit", &names);
        }
        for (index, it) in report.stages.iter().flatten().enumerate() {
            add(Subject::Stage(index), "stage", &[&it.namespace, &it.name]);
        }
        for (index, it) in report.syncs.iter().flatten().enumerate() {
            add(Subject::Sync(index), "sync", &[it.application.as_deref().unwrap_or("manifests")]);
        }
        let mut add_object = |subject, sort, owner: (Option<&str>, Option<&'a str>), id: &ResourceId, prefix: &str| {
            let kind = if id.group.is_empty() { id.kind.clone() } else { format!("{}.{}", id.kind, id.group) };
            let name = if id.name.is_empty() { prefix } else { &id.name };
            add(subject, sort, &[cluster(owner.0, owner.1), owner.0.unwrap_or_default(), &kind, &id.namespace, name]);
        };
        for (index, it) in report.resources.iter().enumerate() {
            let owner = (it.application.as_deref(), it.cluster.as_deref());
            add_object(Subject::Resource(index), "resource", owner, &it.id, &it.generate_name);
        }
        for (index, it) in report.edits.iter().enumerate() {
            let owner = (it.application.as_deref(), it.cluster.as_deref());
            add_object(Subject::Edit(index), "edit", owner, &it.id, &it.generate_name);
        }
        for (index, it) in report.hand_made.iter().enumerate() {
            add_object(Subject::HandMade(index), "hand-made", (None, None), &it.id, "");
        }
        for (index, it) in report.problems.iter().flatten().enumerate() {
            add_object(Subject::Problem(index), "cause", (None, None), it.at_fault(), "");
        }
        Self { of_subject, of_object: objects(report) }
    }

    /// `None` for what has no place of its own, as a warning.
    pub fn find(&self, subject: Subject) -> Option<&Anchor> {
        self.of_subject.get(&subject)
    }

    /// For an Application, a resource, an edit, an object made by hand, a Stage, a sync or a problem.
    pub fn get(&self, subject: Subject) -> &Anchor {
        &self.of_subject[&subject]
    }

    /// `None` unless exactly one place shows it.
    pub fn of_object(&self, id: &ResourceId) -> Option<&Anchor> {
        let [(_, subject)] = self.of_object.get(id)?.as_slice() else { return None };
        self.find(*subject)
    }

    pub fn of_step(&self, step: &Step) -> Option<&Anchor> {
        let mut own = self.of_object.get(&step.id)?.iter().filter(|(owner, _)| *owner == step.application.as_deref());
        self.find(own.next().filter(|_| own.next().is_none())?.1)
    }
}

fn objects(report: &Report) -> FxHashMap<ResourceId, Vec<(Option<&str>, Subject)>> {
    let mut objects = FxHashMap::<_, Vec<_>>::default();
    for (index, it) in report.resources.iter().enumerate() {
        objects.entry(it.id.clone()).or_default().push((it.application.as_deref(), Subject::Resource(index)));
    }
    for (index, it) in report.hand_made.iter().enumerate() {
        objects.entry(it.id.clone()).or_default().push((None, Subject::HandMade(index)));
    }
    for (index, it) in report.stages.iter().flatten().enumerate() {
        let id = ResourceId::new(KARGO_GROUP, "Stage", &it.namespace, &it.name);
        objects.insert(id, vec![(None, Subject::Stage(index))]);
    }
    objects
}
