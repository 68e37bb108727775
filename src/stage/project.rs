//! All that the dump holds of one Kargo project, beside its Stages.

use rustc_hash::{FxHashMap, FxHashSet};

use super::freight_index::{Freight, FreightIndex};
use super::listing::Listing;
use super::model::{Promotion, Stage};
use super::policy::Policies;
use super::{Request, parse_all, promotions};
use crate::lang::Parts;
use crate::object::{Error, KARGO_GROUP, Object, Result};
use crate::source::Document;

pub struct Project<'a> {
    pub listing: Listing,
    /// `None` where the dump has no ProjectConfig for it.
    policies: Option<Result<Policies>>,
    promotions: FxHashMap<String, Promotions>,
    warehouses: FxHashSet<&'a str>,
}

/// Those of one Stage.
#[derive(Default)]
pub struct Promotions {
    /// Sorted by name.
    pub read: Vec<Promotion>,
    pub unreadable: Vec<Error>,
}

impl<'a> Project<'a> {
    /// The projects with these names, by name.
    pub fn read_all(names: impl Iterator<Item = &'a str>, request: &Request<'a>) -> Result<FxHashMap<&'a str, Self>> {
        let of_kind = |kind| request.dump.of_kind(KARGO_GROUP, kind).collect::<Vec<_>>();
        let mut freight: FxHashMap<&str, Vec<Freight>> = names.map(|name| (name, Vec::new())).collect();
        let read = |it: &'a Document, object| (it.namespace(), Freight::read(&object, request.release, request.now));
        for (project, read) in parse_all(&of_kind("Freight"), Parts::All, read)? {
            freight.entry(project).or_default().push(read);
        }
        let project = |freight| Self {
            listing: Listing::new(FreightIndex::new(freight), request.release),
            policies: None,
            promotions: FxHashMap::default(),
            warehouses: FxHashSet::default(),
        };
        let mut projects: FxHashMap<_, _> =
            freight.into_iter().map(|(name, freight)| (name, project(freight))).collect();

        let mut documents = of_kind("Promotion");
        documents.sort_by_key(|promotion| promotion.name());
        let read = |it: &'a Document, object| (it.namespace(), promotions::read(it, object));
        for (project, (stage, promotion)) in parse_all(&documents, promotions::PARTS, read)? {
            let Some(project) = projects.get_mut(project) else { continue };
            let of_stage = project.promotions.entry(stage).or_default();
            match promotion {
                Ok(promotion) => of_stage.read.push(promotion),
                Err(error) => of_stage.unreadable.push(error),
            }
        }
        // Kargo reads only the one that is named as its project.
        for config in of_kind("ProjectConfig").into_iter().filter(|config| config.name() == config.namespace()) {
            if let Some(project) = projects.get_mut(config.namespace()) {
                project.policies = Some(Policies::read(config.parse()?));
            }
        }
        for warehouse in of_kind("Warehouse") {
            projects.entry(warehouse.namespace()).and_modify(|it| it.warehouses.extend([warehouse.name()]));
        }
        Ok(projects)
    }

    pub fn freight_index(&self) -> &FreightIndex {
        &self.listing.freight_index
    }

    pub fn promotions_of(&self, stage: &str) -> &Promotions {
        static NONE: Promotions = Promotions { read: Vec::new(), unreadable: Vec::new() };
        self.promotions.get(stage).unwrap_or(&NONE)
    }

    pub fn has_promotions(&self) -> bool {
        !self.promotions.is_empty()
    }

    /// A Warehouse that the Stage requests, and that is not among those of the dump.
    pub fn missing_warehouse<'s>(&self, stage: &'s Stage) -> Option<&'s str> {
        let mut requested = stage.spec.requested_freight.iter().map(|request| request.origin.name.as_str());
        requested.find(|name| !self.warehouses.is_empty() && !self.warehouses.contains(name))
    }

    /// Why auto-promotion is off for the Stage. `None` where it is on.
    pub fn refusal(&self, document: &Document, stage: &Stage) -> Option<String> {
        match &self.policies {
            Some(Ok(policies)) => policies.refusal(document),
            Some(Err(error)) => Some(format!("the ProjectConfig cannot be read: {error}")),
            None if stage.status.auto_promotion_enabled => None,
            None => {
                Some("auto-promotion is off, according to the Stage's status; the dump has no ProjectConfig".to_owned())
            }
        }
    }
}
