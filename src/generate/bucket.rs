//! The objects of a storage bucket, from the cache.

use std::sync::Arc;

use super::{RepoUrl, Tools};
use crate::object::words::shell_word;
use crate::object::{Error, Result};
use crate::source::tree::{Tree, path};

#[derive(Debug)]
pub struct Bucket {
    /// `gcp`, `azure`, or anything else for the protocol of S3.
    pub provider: String,
    /// With its scheme.
    pub endpoint: String,
    pub region: String,
    pub name: String,
    /// What the keys of the wanted objects begin with.
    pub prefix: String,
    /// Whether it is read without credentials.
    pub is_public: bool,
}

#[derive(Clone, Copy)]
enum Extent {
    Folder,
    File,
}

impl Bucket {
    /// It holds at least the objects that have the prefix, under their whole keys, and `also` if the bucket has that.
    pub fn open(&self, also: &str, tools: &Tools) -> Result<Arc<Tree>> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
        if !self.name.starts_with(|c: char| c.is_ascii_alphanumeric()) || !self.name.chars().all(is_plain) {
            return Err(Error::new(format!("{:?} is not the name of a bucket", self.name)));
        }
        let below = path::join("", path::parent(self.prefix.trim_start_matches('/')))?;
        // Each folder of a bucket has a copy of its own, so that none is taken for more than it holds.
        let copy =
            if below.is_empty() { self.name.clone() } else { format!("{}+{}", self.name, below.replace('/', "+")) };
        let folder = tools.charts.place("bucket").join(RepoUrl::new(&self.endpoint).as_folder()).join(copy);
        if tools.charts.is_named() && folder.is_dir() {
            return Tree::folder(&folder, None, &tools.limits);
        }
        // An empty folder that a failed download left behind would read as an empty bucket.
        let partial = format!("{}~", folder.display());
        let mut download = self.download(&below, Extent::Folder, &partial);
        if !below.is_empty() {
            download += &format!(" && {{ {} || true; }}", self.download(also, Extent::File, &partial));
        }
        let [partial, folder] = [&*partial, &*folder.to_string_lossy()].map(shell_word);
        let command = format!("mkdir -p {partial} && {download} && mv {partial} {folder}");
        Err(tools.downloads.need(&tools.charts.lacks(&format!("the bucket {}", self.name)), command))
    }

    /// The command that copies `below` of the bucket to the same path in `folder`.
    fn download(&self, below: &str, extent: Extent, folder: &str) -> String {
        let (gcloud, aws, pattern) = match extent {
            Extent::Folder => ("rsync --recursive", "sync", path::child(below, "*")),
            Extent::File => ("cp", "cp", below.to_owned()),
        };
        let option = |flag: &str, value: &str| format!(" --{flag}={}", shell_word(value));
        let from = |scheme: &str| shell_word(format!("{scheme}://{}/{below}", self.name).trim_end_matches('/'));
        let to = shell_word(format!("{folder}/{below}").trim_end_matches('/'));
        match self.provider.as_str() {
            "gcp" => format!("gcloud storage {gcloud} {} {to}", from("gs")),
            "azure" => [
                "az storage blob download-batch --auth-mode=login".to_owned(),
                option("blob-endpoint", &self.endpoint),
                option("source", &self.name),
                option("pattern", &pattern),
                option("destination", folder),
            ]
            .concat(),
            _ => {
                let region = if self.region.is_empty() { String::new() } else { option("region", &self.region) };
                let unsigned = if self.is_public { " --no-sign-request" } else { "" };
                let endpoint = option("endpoint-url", &self.endpoint);
                format!("aws s3 {aws} {} {to}{endpoint}{region}{unsigned}", from("s3"))
            }
        }
    }
}
