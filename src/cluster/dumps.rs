//! The dumps of all clusters, and which one shows a destination.

use rustc_hash::FxHashMap;

use super::{ClusterSecret, Dump};
use crate::object::secret::describes_a_cluster;
use crate::object::{Destination, Result};

#[derive(Default)]
pub struct Dumps {
    live: Option<Dump>,
    named: Vec<(String, Dump)>,
    /// The server URL of each cluster name that Argo CD's cluster Secrets define.
    servers: FxHashMap<String, String>,
}

impl Dumps {
    /// `live` is `--live`; each of `named` is a `--cluster`, by name or server URL.
    pub fn new(live: Option<Dump>, named: Vec<(String, Dump)>) -> Result<Self> {
        let mut dumps = Self { live, named, servers: FxHashMap::default() };
        let secrets = dumps.own().into_iter().flat_map(|dump| dump.of_kind("", "Secret"));
        let secrets = secrets.filter(|secret| describes_a_cluster(*secret));
        let secrets = secrets.map(ClusterSecret::read).collect::<Result<Vec<_>>>()?;
        let named = secrets.into_iter().filter(|secret| !secret.name.is_empty() && !secret.server.is_empty());
        dumps.servers.extend(named.map(|secret| (secret.name, secret.server)));
        Ok(dumps)
    }

    /// The dump of the cluster that Argo CD runs in, which holds Applications and argocd-cm.
    pub fn own(&self) -> Option<&Dump> {
        self.live.as_ref().or_else(|| self.named_for(Destination::OWN_SERVER))
    }

    pub fn all(&self) -> impl Iterator<Item = &Dump> {
        self.live.iter().chain(self.named.iter().map(|(_, dump)| dump))
    }

    /// The one spelling of a destination's cluster: its URL where that is known, else its name.
    pub fn server_of<'a>(&'a self, destination: &'a Destination) -> &'a str {
        self.resolve(if destination.server.is_empty() { &destination.name } else { &destination.server })
    }

    /// The dump to judge a destination by. `--live` stands for a remote cluster only when nothing else could be meant.
    pub fn dump_for(&self, destination: &Destination, is_only_destination: bool) -> Option<&Dump> {
        let server = self.server_of(destination);
        let live_serves = server == Destination::OWN_SERVER || (is_only_destination && self.named.is_empty());
        let named = self.named_for(server).or_else(|| self.named_for(self.resolve(&destination.name)));
        named.or(self.live.as_ref().filter(|_| live_serves))
    }

    /// Whether a `--cluster` names the destination.
    pub fn is_named(&self, destination: &Destination) -> bool {
        self.named_for(self.server_of(destination)).is_some()
    }

    fn named_for(&self, server: &str) -> Option<&Dump> {
        self.named.iter().find(|(name, _)| self.resolve(name) == server).map(|(_, dump)| dump)
    }

    fn resolve<'a>(&'a self, name_or_server: &'a str) -> &'a str {
        let unlisted = if name_or_server == Destination::OWN_NAME { Destination::OWN_SERVER } else { name_or_server };
        self.servers.get(name_or_server).map_or(unlisted, String::as_str).trim_end_matches('/')
    }
}
