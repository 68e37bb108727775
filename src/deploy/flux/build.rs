//! Builds a Kustomization as kustomize-controller does: its edits, `kustomize build`, variables and metadata.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::artifact::{Artifact, Reading};
use super::hiding::{document_of, hide_encrypted_files};
use super::manifest::Manifest;
use super::source::Source;
use super::variables::{Lacks, Variables};
use super::{KUSTOMIZE_GROUP, stamp};
use crate::generate::Capabilities;
use crate::generate::kustomize::{Build, BuildOptions, FILE_NAMES, kustomization_file};
use crate::lang::{decode, yaml};
use crate::object::{Code, Error, Lookup, Object, Origin, Result, object_at};
use crate::source::tree::{Found, Visit, path};
use crate::source::{Batch, Role};

/// Where the objects of plain files are written, by kind and name. `None` where several share those.
type Origins = BTreeMap<(String, String), Option<Origin>>;

pub fn render(manifest: &Manifest, source: &Source, variables: &Variables, reading: &Reading) -> Result<Batch> {
    let (artifact, spec) = (reading.open(source)?, manifest.spec());
    let folder = artifact.folder(spec.text(&["path"]))?;
    let own_file = kustomization_file(&artifact.visit, &folder)?;
    let mut origins = Origins::new();
    let mut kustomization = match &own_file {
        Some(file) => artifact.visit.read_yaml(file)?.unwrap_or_default(),
        None => generated(&artifact, &folder, &mut origins)?,
    };
    let origin = artifact.visit.origin(own_file.as_ref().unwrap_or(&folder));
    let is_bare = own_file.is_some() && kustomization.items(&["resources"]).is_empty();
    edit(&mut kustomization, spec, is_bare, &artifact.browser, &folder).map_err(|error| error.or_at(&origin))?;
    if own_file.is_none() && ["resources", "components"].iter().all(|list| kustomization.items(&[list]).is_empty()) {
        let message = format!("{} renders no manifest, so all that it has applied is left to prune", manifest.key.id);
        return Ok(Batch { warnings: vec![Code::NoManifests.warn(message)], ..Batch::default() });
    }
    let file = own_file.unwrap_or_else(|| path::child(&folder, FILE_NAMES[0]));
    let output = kustomize(&artifact.visit, file, &kustomization, reading).map_err(|error| error.or_at(&origin))?;
    artifact.check_files_read()?;

    let (reader, mut lacks, mut batch) = (reading.loader.reader, Lacks::default(), Batch::default());
    // Flux substitutes in the text that Kustomize prints, so quotes and types follow from that text.
    for text in output.split_inclusive("\n---\n").map(|text| text.strip_suffix("---\n").unwrap_or(text)) {
        let name = format!("kustomize's output for {origin}");
        let Some(built) = reader.read_bytes(&name, text.into(), Role::Manifests)?.documents.pop() else { continue };
        let own_origin = origins.get(&(built.kind().to_owned(), built.name().to_owned())).cloned().flatten();
        let origin = own_origin.as_ref().unwrap_or(&origin);
        let key = format!("{KUSTOMIZE_GROUP}/substitute");
        let is_exempt = [built.label(&key), built.annotation(&key)].contains(&Some("disabled"));
        let sides = if variables.are_used() && !is_exempt && text.contains('$') {
            substituted(text, variables, &mut lacks, reading).map_err(|error| error.within(built.id()).or_at(origin))?
        } else {
            [built.parse()?, Value::Null]
        };
        let finish = |mut object: Value| {
            if !object.is_null() {
                stamp(&mut object, &manifest.key.id, spec);
                if spec.at(&["decryption"]).is_some() {
                    hide_encrypted_files(&mut object).map_err(|error| error.or_at(origin))?;
                }
            }
            Ok(object)
        };
        let [shown, real]: [Result<Value>; 2] = sides.map(finish);
        batch.documents.push(document_of(shown?, real?, origin));
    }
    let warnings = variables.warnings(&lacks, &manifest.key.id);
    batch.warnings.extend(warnings);
    Ok(batch)
}

/// The object with placeholders for secret values, and the real one, or null where they are the same.
fn substituted(text: &str, variables: &Variables, lacks: &mut Lacks, reading: &Reading) -> Result<[Value; 2]> {
    let limits = reading.loader.reader.limits();
    let [shown, real] = variables.substitute(text, lacks, limits)?;
    let unset = lacks.unset_note();
    // The parser's own message may quote a secret value.
    let parse = |text: &str| match yaml::parse_value(text, &Origin::file(""), limits) {
        Ok(object) if !object.name().is_empty() && !object.kind().is_empty() => Ok(object),
        _ => Err(Error::new(format!("with its variables substituted, it is no valid YAML, or has no name{unset}"))),
    };
    Ok([parse(&shown)?, if shown == real { Value::Null } else { parse(&real)? }])
}

/// What Kustomize prints for `kustomization`, in the place of `file`.
pub fn kustomize(visit: &Visit, file: String, kustomization: &Value, reading: &Reading) -> Result<String> {
    let (tools, options) =
        (&reading.loader.tools, BuildOptions::parse("--load-restrictor LoadRestrictionsNone", false)?);
    let build = Build::of(visit, file, kustomization, options, tools, &reading.remotes)?;
    build.output(visit, &Capabilities::default(), tools).map(decode)
}

/// For a folder that has none: every YAML file below it, and every folder that has a kustomization of its own.
fn generated(artifact: &Artifact, folder: &str, origins: &mut Origins) -> Result<Value> {
    let files = artifact.files(folder)?;
    let is_kustomization = |file: &&String| FILE_NAMES.contains(&path::file_name(file));
    let bases: BTreeSet<&str> = files.iter().filter(is_kustomization).map(|file| path::parent(file)).collect();
    let (mut resources, mut seen) = (Vec::new(), BTreeSet::new());
    for file in &files {
        let base = path::ancestors(file).filter(|above| bases.contains(above)).min_by_key(|above| above.len());
        if base.is_none() && !file.ends_with(".yaml") && !file.ends_with(".yml") {
            continue;
        }
        let resource = base.unwrap_or(file);
        if seen.insert(resource) {
            resources.push(format!("./{}", path::below(folder, resource)));
        }
        if base.is_none() {
            let (text, visit) = (artifact.browser.read(file)?.map(decode).unwrap_or_default(), &artifact.browser);
            for (object, origin) in yaml::parse_documents(&text, &visit.origin(file), visit.limits())? {
                let place = origins.entry((object.kind().to_owned(), object.name().to_owned()));
                place.and_modify(|shared| *shared = None).or_insert(Some(origin));
            }
        }
    }
    Ok(json!({"apiVersion": "kustomize.config.k8s.io/v1beta1", "kind": "Kustomization", "resources": resources}))
}

/// `is_bare`: the repository's own kustomization lists no resources.
fn edit(kustomization: &mut Value, spec: &Value, is_bare: bool, visit: &Visit, folder: &str) -> Result<()> {
    let mut components = Vec::new();
    for component in spec.items(&["components"]) {
        let name = component.text(&[]);
        if name.starts_with('/') || name.contains("://") || name.starts_with("git@") || name.starts_with("github.com") {
            return Err(Error::new(format!("the component {name} must be a relative path")));
        }
        if spec["ignoreMissingComponents"] != true || visit.find(&path::join(folder, name)?)? != Found::Nothing {
            components.push(component.clone());
        }
    }
    let mut images = kustomization.items(&["images"]).to_vec();
    for image in spec.items(&["images"]) {
        match images.iter_mut().find(|own| own["name"] == image["name"]) {
            Some(own) => own.clone_from(image),
            None => images.push(image.clone()),
        }
    }
    let extended = |list: &'static str, more: &[Value]| (list, [kustomization.items(&[list]), more].concat());
    let lists =
        [extended("patches", spec.items(&["patches"])), extended("components", &components), ("images", images)];
    let fields = object_at(kustomization, &[]).ok_or_else(|| Error::new("a kustomization must be a map"))?;
    fields.extend(
        lists.into_iter().filter(|(_, items)| !items.is_empty()).map(|(list, items)| (list.into(), items.into())),
    );
    // Flux sets this to keep Kustomize from refusing an empty file, and the annotations reach what is generated.
    fields.extend(is_bare.then(|| ("buildMetadata".to_owned(), json!(["originAnnotations"]))));
    for (from, to) in [
        ("targetNamespace", "namespace"),
        ("namePrefix", "namePrefix"),
        ("nameSuffix", "nameSuffix"),
        ("buildMetadata", "buildMetadata"),
    ] {
        fields.extend(spec.at(&[from]).map(|value| (to.to_owned(), value.clone())));
    }
    Ok(())
}
