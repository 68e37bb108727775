//! `serviceAccountName`: the account in whose name Flux writes.
//!
//! The API server lets Flux act as an account that does not exist, so only the lack of a binding refuses a write.

use rustc_hash::FxHashSet;

use super::catalog::Clusters;
use super::manifest::{Key, Manifest};
use super::walk::Walk;
use crate::cluster::Presence;
use crate::object::{Code, Lookup, Object, ResourceId, Result, Warning};

const RBAC_GROUP: &str = "rbac.authorization.k8s.io";
/// Every cluster has it, so a dump that holds it was asked for all ClusterRoleBindings.
const BUILT_IN_BINDING: &str = "cluster-admin";

pub struct Accounts<'a> {
    clusters: &'a Clusters<'a>,
    in_git: FxHashSet<Key>,
    /// The users and groups that a binding names, in Git or in a dump, each with its cluster.
    bound: FxHashSet<(&'a str, String)>,
    is_whole: bool,
}

impl<'a> Accounts<'a> {
    pub fn new(walk: &'a Walk, clusters: &'a Clusters<'a>) -> Result<Self> {
        let is_whole = walk.is_whole() && walk.defined.iter().all(|key| walk.manifests_of(key).is_some());
        let mut accounts = Self { clusters, in_git: FxHashSet::default(), bound: FxHashSet::default(), is_whole };
        let units = || walk.nodes.values().map(|node| &node.manifest);
        let wanted: FxHashSet<_> =
            units().filter(|it| account_of(it).is_some()).map(Manifest::target_cluster).collect();
        let in_git = units().filter(|unit| wanted.contains(unit.target_cluster())).flat_map(|unit| {
            let documents = walk.manifests_of(&unit.key).unwrap_or_default();
            documents.iter().map(move |it| (unit.target_cluster(), unit.target_namespace(), it))
        });
        let live = wanted.iter().flat_map(|cluster| clusters.documents(cluster).iter().map(|it| (*cluster, "", it)));
        for (cluster, default_namespace, document) in in_git.chain(live) {
            let namespace = Some(document.namespace()).filter(|it| !it.is_empty()).unwrap_or(default_namespace);
            if document.is("", "ServiceAccount") {
                let id = ResourceId::new("", "ServiceAccount", namespace, document.name());
                accounts.in_git.insert(Key { cluster: cluster.to_owned(), id });
            } else if document.group() == RBAC_GROUP && document.kind().ends_with("Binding") {
                for subject in document.parse()?.items(&["subjects"]) {
                    let name = match (subject.text(&["kind"]), subject.text(&["namespace"]), subject.text(&["name"])) {
                        ("ServiceAccount", "", name) => user_name(namespace, name),
                        ("ServiceAccount", namespace, name) => user_name(namespace, name),
                        // Kubernetes binds these to all accounts, and they permit no write.
                        _ if document.name().starts_with("system:") => continue,
                        (_, _, name) => name.to_owned(),
                    };
                    accounts.bound.insert((cluster, name));
                }
            }
        }
        Ok(accounts)
    }

    /// Why the server refuses every write of the unit, where the files show that.
    pub fn refusal(&self, unit: &'a Manifest, warnings: &mut Vec<Warning>) -> Option<String> {
        let account = account_of(unit).filter(|it| self.is_whole && !self.in_git.contains(it))?;
        let Presence::Absent = self.clusters.lookup(&account) else { return None };
        let ResourceId { namespace, name, .. } = &account.id;
        let groups = ["system:authenticated", "system:serviceaccounts", &format!("system:serviceaccounts:{namespace}")];
        let mut names = groups.into_iter().map(str::to_owned).chain([user_name(namespace, name)]);
        let is_bound = names.any(|name| self.bound.contains(&(unit.target_cluster(), name)));
        let binding = |kind, namespace, name| {
            self.clusters.lookup(&Key { id: ResourceId::new(RBAC_GROUP, kind, namespace, name), ..account.clone() })
        };
        let shows_bindings = matches!(binding("ClusterRoleBinding", "", BUILT_IN_BINDING), Presence::Present(_))
            && self.clusters.has_kind(&account.cluster, RBAC_GROUP, "RoleBinding");
        let lack = format!("{}, which is neither in Git nor live", account.id);
        if shows_bindings && !is_bound {
            return Some(format!("is written as {lack}, and which no binding gives a role"));
        }
        let effect = "its writes fail unless a binding names that, and deleting it prunes nothing";
        let message = format!("{} acts as {lack}; {effect}", unit.key.id);
        warnings.push(Code::ServiceAccountMissing.warn(message).at(unit.document.origin()));
        None
    }
}

fn account_of(unit: &Manifest) -> Option<Key> {
    let name = Some(unit.spec().text(&["serviceAccountName"])).filter(|name| !name.is_empty())?;
    let id = ResourceId::new("", "ServiceAccount", &unit.key.id.namespace, name);
    Some(Key { cluster: unit.target_cluster().to_owned(), id })
}

fn user_name(namespace: &str, name: &str) -> String {
    format!("system:serviceaccount:{namespace}:{name}")
}
