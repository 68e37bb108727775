//! The metadata by which Argo CD knows which Application a live object belongs to.

use std::str::FromStr;

use serde_json::Value;

use super::Settings;
use crate::object::{Error, FieldPath, Lookup, Object, Pointer, Release, ResourceId, Result, Step, object_at};
use crate::source::Document;

const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";
const INSTALLATION_ANNOTATION: &str = "argocd.argoproj.io/installation-id";
const DEFAULT_LABEL: &str = "app.kubernetes.io/instance";
const METHOD_KEY: &str = "application.resourceTrackingMethod";
const LONGEST_LABEL: usize = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrackingMethod {
    /// The deployer adds nothing.
    None,
    Annotation,
    Label,
    AnnotationAndLabel,
}

impl FromStr for TrackingMethod {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "none" => Ok(Self::None),
            "annotation" => Ok(Self::Annotation),
            "label" => Ok(Self::Label),
            "annotation+label" => Ok(Self::AnnotationAndLabel),
            _ => Err(Error::new(format!("{text:?} is not annotation, label or annotation+label"))),
        }
    }
}

impl TrackingMethod {
    fn annotates(self) -> bool {
        matches!(self, Self::Annotation | Self::AnnotationAndLabel)
    }

    fn labels(self) -> bool {
        matches!(self, Self::Label | Self::AnnotationAndLabel)
    }
}

#[derive(Clone, Debug)]
pub struct Tracking {
    method: TrackingMethod,
    /// Whether the user or argocd-cm named the method.
    stated: bool,
    label: String,
    installation: Option<String>,
}

impl Tracking {
    pub fn new(chosen: Option<TrackingMethod>, settings: &Settings, release: Release) -> Result<Self> {
        let configured = settings.get(METHOD_KEY).map(str::parse).transpose();
        let stated = chosen.or(configured.map_err(|error| settings.blame(METHOD_KEY, &error))?);
        let default = if release >= Release(3, 0) { TrackingMethod::Annotation } else { TrackingMethod::Label };
        Ok(Self {
            method: stated.unwrap_or(default),
            stated: stated.is_some(),
            label: settings.get("application.instanceLabelKey").unwrap_or(DEFAULT_LABEL).to_owned(),
            installation: settings.get("installationID").map(str::to_owned),
        })
    }

    /// The instance name of the Application that tracks `live`.
    pub fn owner<'a>(&self, live: &'a impl Object) -> Option<&'a str> {
        self.mark(live).and_then(|(instance, is_copied)| (!is_copied).then_some(instance))
    }

    /// The instance name that `live` carries, and whether a controller copied it from another object.
    pub fn mark<'a>(&self, live: &'a impl Object) -> Option<(&'a str, bool)> {
        if !self.method.annotates() {
            return Some((live.label(&self.label).filter(|_| self.method.labels())?, false));
        }
        if self.installation.as_deref().is_some_and(|own| live.annotation(INSTALLATION_ANNOTATION) != Some(own)) {
            return None;
        }
        let (instance, rest) = live.annotation(TRACKING_ID)?.split_once(':')?;
        let (group_kind, place) = rest.split_once(':')?;
        let ((group, kind), (namespace, name)) = (group_kind.split_once('/')?, place.split_once('/')?);
        let names_itself = live.is(group, kind)
            && name == live.name()
            && (live.namespace().is_empty() || namespace == live.namespace());
        Some((instance, !names_itself))
    }

    /// Argo CD cannot add its mark to a map that holds anything but strings, and then renders nothing at all.
    pub fn check(&self, manifests: &[Document]) -> Result<()> {
        for manifest in manifests {
            let map = match manifest.has_odd_metadata() {
                (true, _) if self.method.labels() => "labels",
                (_, true) if self.method.annotates() => "annotations",
                _ => continue,
            };
            let object = manifest.parse()?;
            let odd = object.entries(&["metadata", map]).find(|(_, value)| !value.is_string());
            if let Some((key, value)) = odd.filter(|_| !manifest.id().is_crd()) {
                let fault = if value.is_null() {
                    "has no value; write \"\" or remove it"
                } else {
                    "is not a string; put it in quotes"
                };
                let path = FieldPath::of(&["metadata", map, key]);
                let message = format!("Argo CD cannot track {}, and so renders nothing: {path} {fault}", manifest.id());
                return Err(Error::at(manifest.origin(), message));
            }
        }
        Ok(())
    }

    /// The Application that `live` would belong to under label tracking, where annotation tracking is only the default.
    pub fn owner_if_by_label<'a>(&self, live: &'a impl Object) -> Option<&'a str> {
        let is_guess = !self.stated && self.method == TrackingMethod::Annotation;
        live.label(&self.label).filter(|_| is_guess && live.annotation(TRACKING_ID).is_none())
    }

    /// Adds what Argo CD adds to a manifest of the Application `instance`.
    pub fn stamp(&self, manifest: &mut Value, id: &ResourceId, instance: &str, destination_namespace: &str) {
        if id.is_crd() {
            return;
        }
        if self.method.annotates() {
            let namespace = if id.namespace.is_empty() { destination_namespace } else { &id.namespace };
            let tracking_id = format!("{instance}:{}/{}:{namespace}/{}", id.group, id.kind, id.name);
            set(manifest, "annotations", TRACKING_ID, &tracking_id);
            if let Some(installation) = &self.installation {
                set(manifest, "annotations", INSTALLATION_ANNOTATION, installation);
            }
        }
        if self.method.labels() {
            set(manifest, "labels", &self.label, &label_value(instance));
        }
    }

    /// With no Application to name, gives a manifest the tracking metadata that its live object has.
    pub fn inherit(&self, manifest: &mut Value, live: &impl Object) {
        if self.method == TrackingMethod::None {
            return;
        }
        if self.method.annotates() || !self.stated {
            for key in [TRACKING_ID, INSTALLATION_ANNOTATION] {
                live.annotation(key).inspect(|value| set(manifest, "annotations", key, value));
            }
        }
        let Some(label) = live.label(&self.label) else { return };
        // A value that Git gives the label is a real change, unless Argo CD is known to overwrite it.
        let overwritten = self.stated && self.method.labels();
        if overwritten || manifest.label(&self.label).is_none() {
            set(manifest, "labels", &self.label, label);
        }
    }

    /// Argo CD's diff takes an object that has the label for one that has the right id, whichever it really has.
    /// A label that was the only one goes with its map.
    pub fn overlook_id(&self, live: &mut Value, stamped_manifest: &Value) {
        if let Some(id) = stamped_manifest.annotation(TRACKING_ID).filter(|_| self.is_forgiving(live)) {
            set(live, "annotations", TRACKING_ID, id);
            if stamped_manifest.label(&self.label).is_none() && live.entries(&["metadata", "labels"]).count() == 1 {
                live.remove_at(&["metadata", "labels"]);
            }
        }
    }

    /// `RespectIgnoreDifferences` also sends back what [`Self::overlook_id`] and [`Self::forgiven`] leave out.
    pub fn keep_overlooked(&self, manifest: &mut Value, live: &Value) {
        if let Some(label) = live.label(&self.label).filter(|_| self.is_forgiving(live)) {
            live.annotation(TRACKING_ID).inspect(|id| set(manifest, "annotations", TRACKING_ID, id));
            if manifest.label(&self.label).is_none() {
                set(manifest, "labels", &self.label, label);
            }
        }
    }

    /// Whether [`Self::overlook_id`] hides a difference.
    pub fn has_other_id(&self, live: &Value, stamped_manifest: &Value) -> bool {
        let is_other = |id| Some(id) != stamped_manifest.annotation(TRACKING_ID);
        self.is_forgiving(live) && live.annotation(TRACKING_ID).is_some_and(is_other)
    }

    fn is_forgiving(&self, live: &impl Object) -> bool {
        self.method.annotates() && live.label(&self.label).is_some()
    }

    /// What annotation tracking forgives a live object that still has the label of the older method.
    pub fn forgiven(&self, stamped_manifest: &Value, live: &impl Object) -> Vec<Pointer> {
        if !self.is_forgiving(live) {
            return Vec::new();
        }
        let pointer = |section: &str, key: &str| ["metadata", section, key].into_iter().map(str::to_owned).collect();
        let annotation = live.annotation(TRACKING_ID).is_none().then(|| pointer("annotations", TRACKING_ID));
        let label = stamped_manifest.label(&self.label).is_none().then(|| pointer("labels", &self.label));
        annotation.into_iter().chain(label).collect()
    }
}

pub fn has_tracking_id(live: &impl Object) -> bool {
    live.annotation(TRACKING_ID).is_some()
}

pub fn is_tracking_id(path: &FieldPath) -> bool {
    matches!(path.steps().last(), Some(Step::Field(field)) if field == TRACKING_ID)
}

fn label_value(instance: &str) -> String {
    let cut: String = instance.chars().take(LONGEST_LABEL).collect();
    cut.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).to_owned()
}

fn set(manifest: &mut Value, section: &str, key: &str, value: &str) {
    if let Some(map) = object_at(manifest, &["metadata", section]) {
        map.insert(key.to_owned(), value.into());
    }
}
