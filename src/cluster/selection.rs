//! Which objects the user asked about: by kind, name, namespace and label, spelt as for kubectl.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use crate::lang::Parts;
use crate::object::{CRD_GROUP, CRD_KIND, Code, Error, LabelSelector, Lookup, Object, Pattern, ResourceId};
use crate::object::{Result, Warning, words};
use crate::source::Document;
use crate::source::snapshot::KindName;

/// Short names that people type for kinds whose CRD a dump seldom holds.
const SHORT_NAMES: [(&str, &str); 9] = [
    ("app", "argoproj.io/Application"),
    ("apps", "argoproj.io/Application"),
    ("appproj", "argoproj.io/AppProject"),
    ("appset", "argoproj.io/ApplicationSet"),
    ("cert", "cert-manager.io/Certificate"),
    ("csr", "certificates.k8s.io/CertificateSigningRequest"),
    ("hr", "helm.toolkit.fluxcd.io/HelmRelease"),
    ("ks", "kustomize.toolkit.fluxcd.io/Kustomization"),
    ("ro", "argoproj.io/Rollout"),
];

/// An object must match one of `only`, one of `namespaces` and all of `labels`. An empty list asks nothing.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub only: Vec<Only>,
    pub namespaces: Vec<Pattern>,
    pub labels: Vec<LabelSelector>,
}

/// `[GROUP/]KIND[/NAME]`
#[derive(Clone, Debug)]
pub struct Only {
    text: String,
    /// Two parts are a group and a kind, as in `apps/deploy`, or a kind and a name, as in `deploy/web`.
    readings: Vec<Reading>,
}

#[derive(Clone, Debug)]
struct Reading {
    kind: KindName,
    name: Option<Pattern>,
}

impl FromStr for Only {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let in_group = |group: &str, kind: &str| format!("{}/{kind}", if group == "core" { "" } else { group });
        let spellings = match text.split('/').collect::<Vec<_>>()[..] {
            [kind] => vec![(kind.to_owned(), None)],
            [first, second] => vec![(first.to_owned(), Some(second)), (in_group(first, second), None)],
            [group, kind, name] => vec![(in_group(group, kind), Some(name))],
            _ => Vec::new(),
        };
        let mut readings = Vec::new();
        for (kind, name) in spellings.into_iter().filter(|(_, name)| *name != Some("")) {
            let name = name.map(Pattern::new).transpose()?;
            let long = SHORT_NAMES.iter().find(|(short, _)| *short == kind).map(|(_, long)| *long);
            let kinds = [kind.as_str()].into_iter().chain(long).filter_map(|kind| kind.parse().ok());
            readings.extend(kinds.map(|kind| Reading { kind, name: name.clone() }));
        }
        if readings.is_empty() {
            return Err(Error::new("expected [GROUP/]KIND[/NAME], as in deploy/web"));
        }
        Ok(Self { text: text.to_owned(), readings })
    }
}

impl fmt::Display for Only {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Only {
    fn takes(&self, id: &ResourceId) -> bool {
        let is_named = |reading: &Reading| reading.name.as_ref().is_none_or(|name| name.matches(&id.name));
        self.readings.iter().any(|reading| is_named(reading) && reading.kind.names(&id.group, &id.kind))
    }

    fn is_built_in(&self) -> bool {
        self.readings.iter().any(|reading| reading.kind.well_known().is_some())
    }

    /// Adds the kind that `crd` defines, if its plural or one of its short names was typed.
    fn learn(&mut self, crd: &Value) {
        let (group, names) = (crd.text(&["spec", "group"]), &crd["spec"]["names"]);
        let Ok(kind) = format!("{group}/{}", names.text(&["kind"])).parse::<KindName>() else { return };
        let aliases =
            || names.items(&["shortNames"]).iter().chain(names.at(&["plural"])).filter_map(|name| name.as_str());
        let meant = self.readings.iter().filter(|reading| aliases().any(|alias| reading.kind.names(group, alias)));
        let meant: Vec<_> = meant.map(|reading| Reading { kind: kind.clone(), name: reading.name.clone() }).collect();
        self.readings.extend(meant);
    }
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.only.is_empty() && self.namespaces.is_empty() && self.labels.is_empty()
    }

    /// The same, knowing the plurals and short names of the CRDs among `documents`.
    pub fn with_crds<'a>(&self, documents: impl IntoIterator<Item = &'a Document>) -> Result<Self> {
        const NAMES: Parts = Parts::Only(&[("spec", Parts::Only(&[("group", Parts::All), ("names", Parts::All)]))]);
        let mut selection = self.clone();
        if !self.only.iter().all(Only::is_built_in) {
            for crd in documents.into_iter().filter(|document| document.is(CRD_GROUP, CRD_KIND)) {
                let crd = crd.parse_parts(NAMES)?;
                selection.only.iter_mut().for_each(|only| only.learn(&crd));
            }
        }
        Ok(selection)
    }

    /// `versions` are the resource in Git and live. The labels of either will do.
    pub fn takes<'a>(&self, id: &ResourceId, versions: impl IntoIterator<Item = &'a Document>) -> bool {
        let namespace = if id.is("", "Namespace") { &id.name } else { &id.namespace };
        let is_labelled =
            |version: &Document| self.labels.iter().all(|wanted| wanted.matches(|key| version.label(key)));
        (self.only.is_empty() || self.only.iter().any(|only| only.takes(id)))
            && (self.namespaces.is_empty() || self.namespaces.iter().any(|wanted| wanted.matches(namespace)))
            && (self.labels.is_empty() || versions.into_iter().any(is_labelled))
    }

    /// Drops the documents that are not selected. It is an error if none is left.
    pub fn narrow(&self, documents: &mut Vec<Document>) -> Result<Vec<Warning>> {
        if self.is_everything() {
            return Ok(Vec::new());
        }
        let (selection, all) = (self.with_crds(&*documents)?, documents.iter().map(Document::id).collect::<Vec<_>>());
        documents.retain(|document| selection.takes(&document.id(), [document]));
        selection.check(!documents.is_empty(), &all.iter().collect::<Vec<_>>())
    }

    /// Refuses a selection that takes nothing of `all`, and warns of each object that it names and `all` lacks.
    pub fn check(&self, takes_any: bool, all: &[&ResourceId]) -> Result<Vec<Warning>> {
        let mut unmatched = self.only.iter().filter(|only| !all.iter().any(|id| only.takes(id)));
        let complaint = |only: &Only| {
            let spelling = |id: &&ResourceId| match only.text.split_once('/') {
                Some((kind, _)) if kind.parse().is_ok_and(|kind: KindName| kind.names(&id.group, &id.kind)) => {
                    format!("{kind}/{}", id.name)
                }
                Some(_) => format!("{}/{}", id.kind, id.name),
                None => id.kind.clone(),
            };
            let spellings: Vec<_> = all.iter().map(spelling).collect();
            format!(
                "--only {only} matches no object{}",
                words::did_you_mean(&only.text, spellings.iter().map(String::as_str))
            )
        };
        if !takes_any && !self.is_everything() {
            let whole = || format!("the selection matches none of the {}", words::count(all.len(), "object"));
            return Err(Error::new(unmatched.next().map_or_else(whole, complaint)));
        }
        let named = unmatched.filter(|only| only.text.contains('/'));
        Ok(named.map(|only| Code::SelectionMatchesNothing.warn(complaint(only))).collect())
    }
}
