//! The shell script that dumps what a Git state needs, and makes a snapshot of it.

use std::collections::BTreeSet;
use std::fmt;

use super::coverage::EVERY;
use super::{Coverage, KindName};
use crate::object::words::shell_word;

const PRELUDE: &str = r#"#!/bin/sh
# Dumps the cluster of the current kubectl context, and makes a snapshot that is safe to store.
# Its arguments go to `driftcheck snapshot`. The dumps hold Secrets, and are removed at the end.
set -eu
dumps=$(mktemp -d)
trap 'rm -rf "$dumps"' EXIT
trap 'exit 2' HUP INT TERM

# A kind that the cluster does not serve has no objects. Any other failure stops the script,
# since a snapshot with a gap would mislead. The third word of the command is the kind.
if_served() {
  "$@" 2>"$dumps/errors" && return
  grep -q "doesn't have a resource type" "$dumps/errors" && answers "$3" && return
  cat "$dumps/errors" >&2
  echo "$3 could not be listed, so no snapshot was made" >&2
  return 1
}

# kubectl says the same of a kind that is not installed and of one whose API server is down.
answers() {
  case $1 in
    *.*) group=${1#*.} ;;
    *) kubectl api-resources >/dev/null 2>"$dumps/errors"; return ;;
  esac
  group_answers "$group" || return
  case $group in v[0-9]*.*) group_answers "${group#*.}" ;; esac
}

group_answers() {
  if ! kubectl get --raw "/apis/$1" >"$dumps/group" 2>"$dumps/errors"; then
    grep -q NotFound "$dumps/errors"
    return
  fi
  for version in $(tr ',{' '\n\n' <"$dumps/group" | sed -n 's/^ *"groupVersion": *"\([^"]*\)".*/\1/p'); do
    kubectl get --raw "/apis/$version" >/dev/null 2>"$dumps/errors" || return
  done
}

"#;

const OPTIONS: &str = "--show-managed-fields -o yaml";

/// Argo CD's own objects, which are wanted wherever they are.
const ARGO_CD: [&str; 3] =
    ["applications.argoproj.io", "applicationsets.argoproj.io", "configmaps --field-selector metadata.name=argocd-cm"];
const CLUSTER_SECRETS: &str = "secrets --selector argocd.argoproj.io/secret-type=cluster";

pub struct Script {
    pub coverage: Coverage,
    /// The kinds of the coverage that need no namespace.
    pub cluster_scoped: BTreeSet<KindName>,
    /// Whether there are Applications, whose destinations and generators need Argo CD's cluster Secrets.
    pub needs_clusters: bool,
    /// Further arguments for `driftcheck snapshot`.
    pub arguments: Vec<String>,
}

impl Script {
    fn commands(&self) -> Vec<String> {
        let (cluster_scoped, namespaced): (Vec<_>, Vec<_>) =
            self.coverage.kinds.iter().partition(|kind| self.cluster_scoped.contains(kind));
        let mut commands = get_all(&cluster_scoped, "");
        if self.coverage.has_all_namespaces() {
            commands.extend(get_all(&namespaced, " --all-namespaces"));
        } else {
            let scopes =
                self.coverage.namespaces.iter().map(|namespace| format!(" --namespace={}", shell_word(namespace)));
            commands.extend(scopes.flat_map(|scope| get_all(&namespaced, &scope)));
        }
        let queries = ARGO_CD.into_iter().chain(self.needs_clusters.then_some(CLUSTER_SECRETS));
        commands.extend(queries.map(|query| format!("if_served kubectl get {query} --all-namespaces {OPTIONS}")));
        commands
    }
}

/// One command for the kinds that every cluster has, and one for each of the others.
fn get_all(kinds: &[&KindName], scope: &str) -> Vec<String> {
    let (well_known, others): (Vec<&KindName>, Vec<&KindName>) =
        kinds.iter().partition(|kind| kind.well_known().is_some());
    let together = (!well_known.is_empty()).then(|| format!("kubectl get {}{scope} {OPTIONS}", listed(well_known)));
    let singly =
        others.iter().map(|kind| format!("if_served kubectl get {}{scope} {OPTIONS}", shell_word(&kind.for_kubectl())));
    together.into_iter().chain(singly).collect()
}

fn listed(names: impl IntoIterator<Item = impl ToString>) -> String {
    shell_word(&names.into_iter().map(|name| name.to_string()).collect::<Vec<_>>().join(","))
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(PRELUDE)?;
        f.write_str("{\n")?;
        self.commands().iter().try_for_each(|command| writeln!(f, "  {command}\n  echo ---"))?;
        f.write_str("} >\"$dumps/live.yaml\"\n\ndriftcheck snapshot \"$dumps/live.yaml\" \\\n")?;
        writeln!(f, "  --kinds {} \\", listed(&self.coverage.kinds))?;
        let namespaces =
            if self.coverage.has_all_namespaces() { listed([EVERY]) } else { listed(&self.coverage.namespaces) };
        write!(f, "  --namespaces {namespaces}")?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {}", shell_word(argument)))?;
        f.write_str(" \"$@\"\n")
    }
}
