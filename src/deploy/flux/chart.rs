//! Renders a HelmRelease as helm-controller does: its chart, `helm template`, post-renderers and metadata.

use std::rc::Rc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::artifact::{Reading, temporary_tree};
use super::build::kustomize;
use super::catalog::Catalog;
use super::hiding::document_of;
use super::manifest::{Key, Manifest};
use super::source::{Source, key_of};
use super::stamp;
use super::stand_ins::StandIns;
use super::values::{Values, merge};
use crate::deploy::Loader;
use crate::generate::Standing;
use crate::generate::helm::{self, CHART_FILE, Chart, ChartAddress, Release};
use crate::generate::kustomize::FILE_NAMES;
use crate::lang::{versions, yaml};
use crate::object::{Error, Lookup, Object, Origin, ResourceId, Result, hidden};
use crate::source::tree::{File, Visit, path};
use crate::source::{Batch, Document};

/// Carries a manifest's place through the post-renderers.
const PLACE: &str = "driftcheck.internal/place";

#[derive(Debug)]
pub struct ChartSource {
    place: Place,
    /// The `spec` of a HelmChart. Null where the source is the chart.
    spec: Value,
    /// The dump shows that the release has been upgraded, so its objects were last rendered that way too.
    is_upgrade: bool,
}

#[derive(Debug)]
enum Place {
    Registry(String),
    Files(Box<Source>),
}

/// What decides whether Flux takes a chart for the one that it has.
pub struct ChartFacts {
    pub name: String,
    pub version: String,
    /// Its files can change under one version, and Flux then does not look at them.
    pub follows_version: bool,
    /// Of its files.
    pub digest: Vec<u8>,
}

impl ChartSource {
    pub fn of(release: &Manifest, catalog: &Catalog, loader: &Loader) -> Result<Self> {
        let live = catalog.live(&release.key)?.unwrap_or_default();
        let is_upgrade = live.items(&["status", "history"]).iter().any(|it| it["version"].as_i64() > Some(1));
        let of_spec = |user: &Key, spec: Value| {
            let key = key_of(user, &spec["sourceRef"])?;
            let place = match key.id.kind.as_str() {
                "HelmRepository" => Place::Registry(catalog.spec_of(&key)?.text(&["url"]).to_owned()),
                _ => Place::Files(Source::of(user, &spec["sourceRef"], catalog, loader)?.into()),
            };
            Ok(Self { place, spec, is_upgrade })
        };
        match release.spec().at(&["chartRef"]) {
            None => of_spec(&release.key, release.spec()["chart"]["spec"].clone()),
            Some(reference) if reference["kind"] == "HelmChart" => {
                let key = key_of(&release.key, reference)?;
                of_spec(&key, catalog.spec_of(&key)?)
            }
            Some(it) => Ok(Self {
                place: Place::Files(Source::of(&release.key, it, catalog, loader)?.into()),
                spec: Value::Null,
                is_upgrade,
            }),
        }
    }

    pub fn source(&self) -> Option<&Source> {
        if let Place::Files(source) = &self.place { Some(source) } else { None }
    }

    /// The chart, and its `Chart.yaml` where Flux adds to the version.
    fn open(&self, reading: &Reading) -> Result<(Chart, Option<Value>, ChartFacts)> {
        let (tools, name, version) = (&reading.loader.tools, self.spec.text(&["chart"]), self.spec.text(&["version"]));
        let (visit, folder, artifact) = match &self.place {
            Place::Registry(repository) => {
                let cached = tools.charts.find(ChartAddress { repository, name, version }, &tools.downloads)?;
                let standing = if versions::is_exact(version) { Standing::Pinned } else { Standing::Floating };
                (reading.visit(&tools.charts.unpack(&cached)?, standing), String::new(), None)
            }
            Place::Files(source) => {
                let artifact = reading.open(source)?;
                let folder = artifact.folder(name)?;
                (Rc::clone(&artifact.visit), folder, Some(artifact))
            }
        };
        let mut chart = Chart::gather(&visit, &folder, tools)?;
        let is_excluded = |file: &str| artifact.as_ref().map_or(Ok(false), |it| it.ignore.excludes(file));
        for name in chart.files().iter().map(|file| file.name.clone()).collect::<Vec<_>>() {
            // What is not in the folder is a dependency that was added to it.
            let file = path::child(&folder, &name);
            if is_excluded(&file)? && visit.has_file(&file)? {
                chart.remove(&name);
            }
        }
        let (files, mut values) = (self.spec.items(&["valuesFiles"]), json!({}));
        for file in files.iter().map(|file| file.text(&[])) {
            let name = path::join("", file)?;
            match if is_excluded(&name)? { None } else { visit.read_yaml(&name)? } {
                Some(Value::Null) => {}
                Some(more) => merge(&mut values, more),
                None if self.spec["ignoreMissingValuesFiles"] == true => {}
                None => return Err(visit.error(file, "valuesFiles names it, and it does not exist")),
            }
        }
        if !files.is_empty() {
            chart.replace(File { name: "values.yaml".to_owned(), content: values.to_string().into() });
        }
        let follows_revision = self.source().is_some() && self.spec["reconcileStrategy"] == "Revision";
        let is_extended = self.spec.is_null() || follows_revision || !files.is_empty();
        let about = visit.read_yaml(&path::child(&folder, CHART_FILE))?.unwrap_or_default();
        let follows_version = self.source().is_some() && !self.spec.is_null() && !follows_revision;
        let contents =
            chart.files().iter().filter(|_| follows_version).flat_map(|it| [it.name.as_bytes(), &it.content]);
        let digest = contents.fold(Sha256::new(), Digest::chain_update).finalize().to_vec();
        let [name, version] = ["name", "version"].map(|field| about.text(&[field]).to_owned());
        let mut about = Some(about).filter(|it| is_extended && it.is_object());
        if let Some(about) = &mut about {
            let digest = artifact.as_ref().and_then(|artifact| artifact.digest.as_deref()?.get(..12));
            let suffix = digest.map_or_else(|| hidden::placeholder("revision"), str::to_owned);
            about["version"] = format!("{}+{suffix}", about.text(&["version"]).split('+').next().unwrap_or("")).into();
        }
        Ok((chart, about, ChartFacts { name, version, follows_version, digest }))
    }
}

pub fn release_name(id: &ResourceId, spec: &Value) -> String {
    let name = match (spec.text(&["releaseName"]), spec.text(&["targetNamespace"])) {
        ("", "") => id.name.clone(),
        ("", namespace) => format!("{namespace}-{}", id.name),
        (name, _) => name.to_owned(),
    };
    match name.get(..40).filter(|_| name.len() > 53) {
        Some(start) => format!("{start}-{}", hex::encode(&Sha256::digest(&name)[..6])),
        None => name,
    }
}

/// Whether it is a CRD of a chart's `crds/`, which is no part of the release.
pub fn is_from_crds(manifest: &Document) -> bool {
    let mut folders = manifest.origin().file.split('/').rev().skip(1);
    manifest.id().is_crd() && folders.clone().any(|it| it == "crds") && folders.all(|it| it != "templates")
}

pub fn render(
    manifest: &Manifest,
    source: &ChartSource,
    values: &Values,
    reading: &Reading,
) -> Result<(Batch, ChartFacts)> {
    let ((mut chart, about, facts), loader, mut stand_ins) =
        (source.open(reading)?, reading.loader, StandIns::default());
    let spec = manifest.spec();
    let mut template = |given: &Value, round: usize, stand_ins: &mut StandIns| {
        let file = |name: &str, value: Value| File { name: name.to_owned(), content: value.to_string().into() };
        about.iter().for_each(|about| chart.replace(file(CHART_FILE, stand_ins.fill(about.clone(), round))));
        let release = Release {
            name: release_name(&manifest.key.id, spec),
            namespace: manifest.target_namespace().to_owned(),
            capabilities: loader.capabilities(Some(&manifest.destination())).as_ref().clone(),
            values: vec![file("spec.values", stand_ins.fill(given.clone(), round))],
            is_upgrade: source.is_upgrade,
            skip_tests: true,
            skip_schema_validation: ["install", "upgrade"].iter().any(|it| spec[it]["disableSchemaValidation"] == true),
            ..Release::default()
        };
        let mut batch = helm::template(&chart, &release, &loader.tools, loader.reader)
            .map_err(|error| Error::new(values.secrets.without_any(&error.to_string())))?;
        for renderer in stand_ins.fill(spec["postRenderers"].clone(), round).items(&[]) {
            batch.documents = post_render(batch.documents, &renderer["kustomize"], reading)?;
        }
        Ok::<_, Error>(batch)
    };
    let mut batch = template(&values.merged, 0, &mut stand_ins)?;
    let again = (stand_ins.are_used() || batch.may_be_random)
        .then(|| template(&values.merged, 1, &mut stand_ins))
        .transpose()?;
    if again.as_ref().is_some_and(|again| again.documents.len() != batch.documents.len()) {
        return Err(Error::new("which objects the chart makes depends on a value that no file shows"));
    }
    let decoyed = (!values.secrets.is_empty()).then(|| template(&values.decoyed, 0, &mut stand_ins).ok()).flatten();
    let (decoyed, count) = (decoyed.map(|batch| batch.documents).unwrap_or_default(), batch.documents.len());
    for (place, document) in batch.documents.iter_mut().enumerate() {
        let common = if is_from_crds(document) { &Value::Null } else { spec };
        let stamped = |document: &Document| {
            let mut object = document.parse()?;
            stamp(&mut object, &manifest.key.id, common);
            Ok::<_, Error>(object)
        };
        let rendered = stamped(document)?;
        let mut real = rendered.clone();
        if let Some(again) = &again {
            stand_ins.hide(&mut real, &stamped(&again.documents[place])?);
        }
        let mut shown = real.clone();
        if !values.secrets.is_empty() {
            let in_place = decoyed.get(place).filter(|it| decoyed.len() == count && it.kind() == document.kind());
            let other = decoyed.iter().find(|it| it.id() == document.id()).or(in_place).map(stamped).transpose()?;
            let fields = shown.as_object_mut().into_iter().flatten();
            for (key, field) in fields.filter(|(key, _)| !["apiVersion", "kind"].contains(&key.as_str())) {
                values.secrets.hide(field, &rendered[key], other.as_ref().and_then(|other| other.get(key)));
            }
        }
        *document = document_of(shown, real, &document.origin().clone());
    }
    Ok((Batch { may_be_random: false, ..batch }, facts))
}

/// `settings` are the patches and images of one post-renderer.
fn post_render(documents: Vec<Document>, settings: &Value, reading: &Reading) -> Result<Vec<Document>> {
    let (mut done, inputs): (Vec<_>, Vec<_>) = documents.into_iter().partition(is_from_crds);
    let (limits, mut text) = (reading.loader.reader.limits(), String::new());
    for (place, document) in inputs.iter().enumerate() {
        let mut object = document.parse()?;
        merge(&mut object, json!({"metadata": {"annotations": {PLACE: place.to_string()}}}));
        text += &format!("---\n{}", yaml::to_string(&object));
    }
    let visit = Visit::new(&temporary_tree([("release.yaml".to_owned(), text.into())], "postRenderers", limits)?);
    let (patches, images) = (settings.items(&["patches"]), settings.items(&["images"]));
    let kustomization = json!({"resources": ["release.yaml"], "patches": patches, "images": images});
    let output = kustomize(&visit, FILE_NAMES[0].to_owned(), &kustomization, reading)?;
    let anywhere = Origin::file("postRenderers");
    for (mut object, _) in yaml::parse_documents(&output, &anywhere, limits)? {
        let place =
            object.remove_at(&["metadata", "annotations", PLACE]).and_then(|it| it.text(&[]).parse::<usize>().ok());
        if object.entries(&["metadata", "annotations"]).next().is_none() {
            object.remove_at(&["metadata", "annotations"]);
        }
        let origin = place.and_then(|place| inputs.get(place)).map_or(&anywhere, Document::origin);
        done.push(Document::from_value(object, origin.clone()));
    }
    Ok(done)
}
