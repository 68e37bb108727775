//! The files of one source: a Git repository, a chart or an OCI artifact.

use std::rc::Rc;

use crate::deploy::Loader;
use crate::deploy::argocd::source::AppSource;
use crate::generate::helm::ChartAddress;
use crate::generate::{Opened, Standing, Target, oci};
use crate::lang::versions;
use crate::object::Result;
use crate::source::tree::Visit;

pub struct Files {
    pub visit: Rc<Visit>,
    pub standing: Standing,
    revision: Revision,
}

enum Revision {
    Git(Opened),
    /// A chart's version, or a digest.
    Published(String),
}

impl Files {
    /// `revision` is that of the main repository.
    pub fn open(source: &AppSource, revision: Option<&str>, loader: &Loader) -> Result<Self> {
        let (url, version, tools) = (&source.repo_url, &source.target_revision, &loader.tools);
        let (tree, published, is_pinned) = if !source.chart.is_empty() {
            let cached =
                tools.charts.find(ChartAddress { repository: url, name: &source.chart, version }, &tools.downloads)?;
            (tools.charts.unpack(&cached)?, cached.version, versions::is_exact(version))
        } else if let Some(repository) = url.strip_prefix("oci://") {
            let artifact = oci::open(repository.trim_end_matches('/'), version, tools)?;
            (artifact.tree, artifact.revision, artifact.is_pinned)
        } else {
            let opened = loader.open(url, Target { revision: version, tag_prefix: &source.tag_prefix }, revision)?;
            let (visit, standing) = (Rc::new(Visit::new(&opened.tree)), opened.standing);
            return Ok(Self { visit, standing, revision: Revision::Git(opened) });
        };
        let standing = if is_pinned { Standing::Pinned } else { Standing::Floating };
        Ok(Self { visit: Rc::new(Visit::new(&tree)), standing, revision: Revision::Published(published) })
    }

    pub fn revision(&self) -> Result<String> {
        match &self.revision {
            Revision::Published(version) => Ok(version.clone()),
            Revision::Git(opened) => {
                // Any change makes another commit.
                self.visit.depend_on("");
                opened.commit().map_err(|error| error.within("$ARGOCD_APP_REVISION"))
            }
        }
    }

    /// Argo CD looks at every link of a repository before it renders any of it.
    pub fn check_links(&self) -> Result<()> {
        let Some(link) = self.visit.tree().outside_link() else { return Ok(()) };
        self.visit.depend_on(link);
        let cause = "it is a link that leaves the repository, so Argo CD renders none of the repository";
        Err(self.visit.error(link, format!("{cause} unless it has --allow-oob-symlinks")))
    }
}
