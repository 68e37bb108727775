//! What a `sourceRef` leads to, as plain data.

use regex::Regex;
use serde_json::Value;

use super::catalog::Catalog;
use super::fields::Unjudged;
use super::manifest::Key;
use super::source_ignore::Packing;
use super::{FLUX_SYSTEM, SOURCE_GROUP};
use crate::deploy::Loader;
use crate::generate::Bucket;
use crate::generate::oci::{Choice, Layer};
use crate::object::{Code, Error, Lookup, Object, Result, Warning};

/// Sources inside sources. More than a few are a cycle.
const MAX_DEPTH: usize = 4;

#[derive(Debug)]
pub struct Source {
    /// As messages name it.
    pub title: String,
    pub place: Place,
    pub packing: Packing,
    /// Files of other sources that are laid over its own.
    pub copies: Vec<Copy>,
}

#[derive(Debug)]
pub enum Place {
    /// The repository that `--repo` names first, for lack of anything that says otherwise.
    Main,
    Git {
        url: String,
        revision: String,
    },
    Oci {
        repository: String,
        reference: String,
        choice: Choice,
    },
    Bucket(Bucket),
    /// It has only its copies.
    Empty,
}

#[derive(Debug)]
pub struct Copy {
    pub source: Source,
    /// A file, a folder or a glob.
    pub from: String,
    /// It ends in `/` where it is a folder.
    pub to: String,
    pub exclude: Vec<String>,
}

impl Source {
    /// The source that `user` names in `reference`.
    pub fn of(user: &Key, reference: &Value, catalog: &Catalog, loader: &Loader) -> Result<Self> {
        Resolver { catalog, loader, depth: 0 }.source(&key_of(user, reference)?)
    }

    /// The URLs of its Git repositories.
    pub fn urls(&self) -> Vec<&str> {
        let own = if let Place::Git { url, .. } = &self.place { Some(url.as_str()) } else { None };
        own.into_iter().chain(self.copies.iter().flat_map(|copy| copy.source.urls())).collect()
    }

    pub fn assumption(&self) -> Option<Warning> {
        let own = matches!(self.place, Place::Main).then(|| {
            Code::RepositoryAssumed
                .warn(format!("{} is neither in Git nor in the dump, so it is taken to be this repository", self.title))
        });
        own.or_else(|| self.copies.iter().find_map(|copy| copy.source.assumption()))
    }
}

pub fn key_of(user: &Key, reference: &Value) -> Result<Key> {
    match (reference.text(&["kind"]), reference.text(&["name"])) {
        ("", _) | (_, "") => Err(Error::new("it must name its source, with a kind and a name")),
        (kind, _) => Ok(user.follow(SOURCE_GROUP, kind, reference)),
    }
}

#[derive(Clone, Copy)]
struct Resolver<'a> {
    catalog: &'a Catalog<'a>,
    loader: &'a Loader<'a>,
    depth: usize,
}

impl Resolver<'_> {
    fn source(self, key: &Key) -> Result<Source> {
        if self.depth > MAX_DEPTH {
            return Err(Error::new(format!("{} is made of sources that are nested too deeply", key.id)));
        }
        let (id, inner) = (&key.id, Self { depth: self.depth + 1, ..self });
        let (alias, repos) = (format!("{}/{}", id.kind, id.name), &self.loader.repos);
        let way_out = format!("name a folder with its files: --repo {alias}=DIR");
        let checkout = |url: &str| Place::Git { url: url.to_owned(), revision: String::new() };
        let spec = self.catalog.spec_of(key);
        let packing = spec.as_ref().map(|spec| Packing::of(&id.kind, spec)).unwrap_or_default();
        let mut copies = Vec::new();
        let place = match (id.kind.as_str(), spec) {
            _ if repos.serves(&alias) => checkout(&alias),
            ("ExternalArtifact", _) => {
                let generated = inner.generated(key)?;
                copies = generated.ok_or_else(|| Error::new(format!("no ArtifactGenerator makes {id}; {way_out}")))?;
                Place::Empty
            }
            ("GitRepository" | "OCIRepository", Err(_)) if id.name == FLUX_SYSTEM => Place::Main,
            (_, Err(error)) => return Err(Error::new(format!("{error}; {way_out}"))),
            ("GitRepository", Ok(spec)) => {
                copies = spec.items(&["include"]).iter().map(|it| inner.included(key, it)).collect::<Result<_>>()?;
                Place::Git { url: spec.text(&["url"]).to_owned(), revision: git_revision(&spec["ref"]) }
            }
            ("OCIRepository", Ok(spec)) if repos.serves(spec.text(&["url"])) => checkout(spec.text(&["url"])),
            ("OCIRepository", Ok(spec)) => Place::Oci {
                repository: spec.text(&["url"]).trim_start_matches("oci://").trim_end_matches('/').to_owned(),
                reference: first_of(&spec["ref"], &["digest", "semver", "tag"]).map_or("latest", |it| it.1).to_owned(),
                choice: oci_choice(&spec).map_err(|error| error.within(id))?,
            },
            ("Bucket", Ok(spec)) => Place::Bucket(bucket(&spec)),
            _ => return Err(Error::new(format!("{id} cannot be read offline; {way_out}"))),
        };
        Ok(Source { title: id.to_string(), place, packing, copies })
    }

    /// One entry of a GitRepository's `include`.
    fn included(self, key: &Key, entry: &Value) -> Result<Copy> {
        let other = key.follow(SOURCE_GROUP, "GitRepository", &entry["repository"]);
        let to = first_of(entry, &["toPath"]).map_or(other.id.name.as_str(), |(_, path)| path);
        let (from, to) = (format!("{}/**", entry.text(&["fromPath"])), format!("{to}/"));
        Ok(Copy { source: self.source(&other)?, from, to, exclude: Vec::new() })
    }

    /// The copies of the ArtifactGenerator that makes the artifact `key`.
    fn generated(self, key: &Key) -> Result<Option<Vec<Copy>>> {
        for generator in self.catalog.generators(key) {
            let spec = generator.parse()?["spec"].take();
            if let Some(artifact) = spec.items(&["artifacts"]).iter().find(|it| it["name"] == key.id.name) {
                self.catalog.unjudged.borrow_mut().extend(Unjudged::all_in(&generator.id(), &spec, generator.origin()));
                let copies = artifact.items(&["copy"]).iter().map(|copy| self.copy(key, &spec, copy));
                let within = |error: Error| error.within(generator.id());
                return copies.collect::<Result<_>>().map(Some).map_err(within);
            }
        }
        Ok(None)
    }

    fn copy(self, key: &Key, generator: &Value, copy: &Value) -> Result<Copy> {
        if let Some((_, strategy)) = first_of(copy, &["strategy"]).filter(|(_, strategy)| *strategy != "Overwrite") {
            return Err(Error::new(format!("the strategy {strategy} is not supported")));
        }
        let split = |field| copy.text(&[field]).strip_prefix('@').and_then(|path| path.split_once('/'));
        let (Some((alias, from)), Some((_, to))) = (split("from"), split("to")) else {
            return Err(Error::new("a copy needs from and to, each as @ALIAS/PATH"));
        };
        let reference = generator.items(&["sources"]).iter().find(|source| source["alias"] == alias);
        let reference = reference.ok_or_else(|| Error::new(format!("no source has the alias {alias}")))?;
        let exclude = copy.items(&["exclude"]).iter().map(|glob| glob.text(&[]).to_owned()).collect();
        Ok(Copy {
            source: self.source(&key_of(key, reference)?)?,
            from: from.to_owned(),
            to: format!("/{to}"),
            exclude,
        })
    }
}

/// The first of `fields` that is set, with its text.
fn first_of<'a>(value: &'a Value, fields: &[&'a str]) -> Option<(&'a str, &'a str)> {
    fields.iter().map(|field| (*field, value.text(&[field]))).find(|(_, text)| !text.is_empty())
}

fn oci_choice(spec: &Value) -> Result<Choice> {
    let layer = first_of(&spec["layerSelector"], &["mediaType"]).map(|(_, name)| Layer::OfType(name.to_owned()));
    let filter = first_of(&spec["ref"], &["semver"]).and(first_of(&spec["ref"], &["semverFilter"]));
    let tags = filter.map(|(_, filter)| Regex::new(filter)).transpose();
    let tags = tags.map_err(|_| Error::new("spec.ref.semverFilter is not a regular expression"))?;
    Ok(Choice { layer: layer.unwrap_or(Layer::First), tags })
}

fn bucket(spec: &Value) -> Bucket {
    let [provider, endpoint, region, name, prefix] =
        ["provider", "endpoint", "region", "bucketName", "prefix"].map(|field| spec.text(&[field]).to_owned());
    let scheme = if spec["insecure"] == true { "http" } else { "https" };
    let endpoint = if endpoint.contains("://") { endpoint } else { format!("{scheme}://{endpoint}") };
    let is_public = ["", "generic"].contains(&&*provider) && spec["secretRef"].is_null() && spec["sts"].is_null();
    Bucket { provider, endpoint, region, name, prefix, is_public }
}

fn git_revision(reference: &Value) -> String {
    match first_of(reference, &["commit", "name", "semver", "tag", "branch"]) {
        Some(("tag", tag)) => format!("refs/tags/{tag}"),
        Some(("branch", branch)) => format!("refs/heads/{branch}"),
        Some((_, revision)) => revision.to_owned(),
        None => "refs/heads/master".to_owned(),
    }
}
