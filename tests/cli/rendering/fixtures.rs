//! Small repositories, and what `render` makes of them.

use serde_json::Value;

use crate::support::{Outcome, Scratch};

pub const URL: &str = "https://git.example.com/team/gitops.git";
pub const DESTINATION: &str = "destination: {server: 'https://kubernetes.default.svc', namespace: shop}";

/// An Application with `fields` in its spec.
pub fn app_with(name: &str, fields: &str) -> String {
    let head =
        format!("apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: {name}, namespace: argocd}}");
    format!("---\n{head}\nspec: {{project: sales, {DESTINATION}, {fields}}}\n")
}

/// An Application with `fields` in its one source, which is in the main repository.
pub fn app(name: &str, fields: &str) -> String {
    app_with(name, &format!("source: {{repoURL: '{URL}', {fields}}}"))
}

pub fn config_map(name: &str) -> String {
    format!("---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n")
}

pub fn argocd_cm(data: &str) -> String {
    format!("{}data: {{{data}}}\n", config_map("argocd-cm"))
}

pub const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: 'registry:5000/web:1'}, {name: proxy, image: 'proxy:1'}]}
";

/// It prints what Helm gives it.
const MIRROR: &str = "\
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}, namespace: {{ .Release.Namespace }}}
data: {chart: {{ .Chart.Name }}-{{ .Chart.Version }}, values: {{ toJson .Values | quote }}}
";

pub trait Repository {
    /// Writes the chart `name` in `folder`, whose one ConfigMap shows its release and values.
    fn chart(&self, folder: &str, name: &str, version: &str) -> &Self;

    /// Renders `apps.yaml` as JSON, with this folder as the repository.
    fn render(&self, flags: &str) -> Outcome;

    /// The same, for one Application `web` with `fields` in its source.
    fn render_source(&self, fields: &str) -> Outcome;
}

impl Repository for Scratch {
    fn chart(&self, folder: &str, name: &str, version: &str) -> &Self {
        self.write(&format!("{folder}/Chart.yaml"), format!("apiVersion: v2\nname: {name}\nversion: {version}\n"));
        self.write(&format!("{folder}/templates/mirror.yaml"), MIRROR)
    }

    fn render(&self, flags: &str) -> Outcome {
        self.run(&format!("render --app apps.yaml --repo . -o json {flags}"))
    }

    fn render_source(&self, fields: &str) -> Outcome {
        self.write("apps.yaml", app("web", fields)).render("")
    }
}

pub trait Printed {
    /// The objects on stdout, whatever the exit code.
    fn objects(&self) -> Vec<Value>;

    /// Their names, after a run that succeeded.
    fn names(&self) -> Vec<String>;

    fn object(&self, kind: &str) -> Value;

    /// The values that the first chart of [`Repository::chart`] saw.
    fn values(&self) -> Value;
}

impl Printed for Outcome {
    #[track_caller]
    fn objects(&self) -> Vec<Value> {
        let printed = self.json();
        printed["items"].as_array().cloned().unwrap_or(vec![printed])
    }

    #[track_caller]
    fn names(&self) -> Vec<String> {
        self.exits(0).objects().iter().map(|object| object["metadata"]["name"].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    fn object(&self, kind: &str) -> Value {
        self.exits(0).objects().into_iter().find(|object| object["kind"] == kind).expect("an object of the kind")
    }

    #[track_caller]
    fn values(&self) -> Value {
        serde_json::from_str(self.object("ConfigMap")["data"]["values"].as_str().unwrap()).unwrap()
    }
}

/// An ApplicationSet whose Applications render nothing. `spec` and `template` are fields in flow style.
pub fn app_set(spec: &str, metadata: &str) -> String {
    let source = format!("source: {{repoURL: '{URL}', path: empty}}");
    let template = format!("template: {{metadata: {{{metadata}}}, spec: {{project: sales, {DESTINATION}, {source}}}}}");
    format!(
        "---\napiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {{name: set, namespace: ops}}\nspec: {{{spec}, {template}}}\n"
    )
}

/// Compares `apps.yaml` with a base that has no Applications, which shows each that it generates.
pub fn expand(scratch: &Scratch, definitions: &str) -> Outcome {
    scratch.write("apps.yaml", definitions).write("empty/.keep", "").write(".base/.keep", "");
    scratch.run("compare --app apps.yaml --repo . .base -o json --with-objects")
}

/// The Applications of [`expand`], by name.
#[track_caller]
pub fn generated(outcome: &Outcome) -> Vec<Value> {
    assert_eq!(outcome.json()["sync"], "OutOfSync", "{}", outcome.stdout);
    let definitions = outcome.list("resources").into_iter().filter(|resource| resource["kind"] == "Application");
    definitions.map(|resource| resource["predicted"].clone()).collect()
}

/// Why the set of [`expand`] is Unknown.
#[track_caller]
pub fn refusal(outcome: &Outcome) -> String {
    let set = outcome.exits(1).application("set");
    assert_eq!(set["sync"], "Unknown");
    set["message"].as_str().unwrap().to_owned()
}
