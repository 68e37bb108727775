//! The shell script that dumps what a Git state needs, and makes a snapshot of it.

use std::collections::BTreeSet;
use std::fmt;

use super::coverage::EVERY;
use super::{Coverage, KindName};
use crate::object::Release;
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

# The server's version, the kinds that it serves, and its schema where driftcheck does not have that built in.
describe_server() {
  kubectl get --raw /version | tee "$dumps/version"
  grep -q gitVersion "$dumps/version"
  versions=$(kubectl api-versions)
  for version in $versions; do
    case $version in v1) path=api/v1 ;; *) path=apis/$version ;; esac
    kubectl get --raw "/$path" 2>/dev/null || echo "{\"groupVersion\": \"$version\"}"
    grep -q "\"gitVersion\": *\"v$built_in[.]" "$dumps/version" && continue
    case $version in *.k8s.io/*) ;; *.*) continue ;; esac
    kubectl get --raw "/openapi/v3/$path" 2>/dev/null || true
  done
}

"#;

/// The kinds of deployers, which are wanted wherever they are.
const OF_DEPLOYERS: &str = "appprojects.argoproj.io | *.kargo.akuity.io | *.toolkit.fluxcd.io";
const LIST_DEFINITIONS: &str = r#"kubectl get customresourcedefinitions.apiextensions.k8s.io \
    -o 'jsonpath={range .items[*]}{.metadata.name}/{.spec.names.kind}/{.spec.scope}{"\n"}{end}'"#;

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
    /// Whether it takes every kind that a CRD defines, and not only those of deployers.
    pub takes_defined_kinds: bool,
    /// Of those, the ones that it leaves out.
    pub excluded: Vec<KindName>,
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

    /// Dumps the kinds that the cluster's CRDs define when the script runs, and adds them to `$kinds`.
    fn write_defined_kinds(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let patterns = |kinds: &[KindName]| kinds.iter().map(KindName::pattern).collect::<Vec<_>>().join(" | ");
        let skip = |kinds: &[KindName]| match patterns(kinds) {
            patterns if patterns.is_empty() => String::new(),
            patterns => format!(
                "    for name in \"$plural\" \"$kind\"; do case $name in {patterns}) continue 2 ;; esac; done\n"
            ),
        };
        let get = |scope| format!("if_served kubectl get \"$plural\" {scope} {OPTIONS}");
        writeln!(f, "  definitions=$({LIST_DEFINITIONS})\n  for definition in $definitions; do")?;
        f.write_str("    plural=${definition%%/*} kind=${definition#*/}\n")?;
        f.write_str("    kind=$(echo \"${kind%/*}\" | tr '[:upper:]' '[:lower:]').${plural#*.}\n")?;
        f.write_str(&skip(&self.excluded))?;
        writeln!(f, "    case $plural in {OF_DEPLOYERS}) definition=/Cluster ;; *)")?;
        let others = if self.takes_defined_kinds { skip(&self.coverage.kinds) } else { "    continue\n".to_owned() };
        writeln!(f, "  {}\n    esac", if others.is_empty() { "    :" } else { others.trim_end() })?;
        if !self.coverage.has_all_namespaces() {
            writeln!(f, "    if [ \"${{definition##*/}}\" = Namespaced ]; then")?;
            for namespace in &self.coverage.namespaces {
                writeln!(f, "      {}\n      echo ---", get(format!("--namespace={}", shell_word(namespace))))?;
            }
            f.write_str("    else\n  ")?;
        }
        writeln!(f, "    {}", get("--all-namespaces".to_owned()))?;
        if !self.coverage.has_all_namespaces() {
            f.write_str("    fi\n")?;
        }
        f.write_str("    echo ---\n    kinds=$kinds,${plural#*.}/${kind%%.*}\n  done\n")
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
        writeln!(f, "built_in={}\nkinds={}\n{{", Release::KUBERNETES, listed(&self.coverage.kinds))?;
        self.commands().iter().try_for_each(|command| writeln!(f, "  {command}\n  echo ---"))?;
        self.write_defined_kinds(f)?;
        f.write_str("} >\"$dumps/live.yaml\"\ndescribe_server >\"$dumps/server.json\"\n\n")?;
        f.write_str(
            "driftcheck snapshot \"$dumps/live.yaml\" --server \"$dumps/server.json\" --kinds \"$kinds\" \\\n",
        )?;
        let namespaces =
            if self.coverage.has_all_namespaces() { listed([EVERY]) } else { listed(&self.coverage.namespaces) };
        write!(f, "  --namespaces {namespaces}")?;
        self.arguments.iter().try_for_each(|argument| write!(f, " {}", shell_word(argument)))?;
        f.write_str(" \"$@\"\n")
    }
}
