//! The `driftcheck.toml` that `init` writes.

use crate::deploy::{Environment, Plugin, Survey};
use crate::generate::PROPOSED_CACHE;
use crate::object::words::shell_word;

pub fn starter(survey: &Survey) -> String {
    let key = if survey.defines_units { "app" } else { "git" };
    let mut sections = vec![
        "# The flags of driftcheck for this repository. A key is a flag's long name, and the command line replaces it.\n".to_owned(),
    ];
    if let [only] = &survey.environments[..] {
        let what = match survey.defines_units {
            true if !survey.has_argocd => {
                "The cluster's root folder. The Kustomizations and HelmReleases below it are found by rendering."
            }
            true if survey.has_flux => "The root Applications, and Flux's root folder. The rest is found by rendering.",
            true => "The root Applications and ApplicationSets. Those that they lead to are found by rendering.",
            false => "The manifests. A chart or a kustomization is rendered.",
        };
        sections.push(format!("# {what}\n{}", inputs(key, only, "live.yaml")));
    }
    if !survey.left_out.is_empty() {
        let paths: String = survey.left_out.iter().map(|path| format!("#   {}\n", quoted(path))).collect();
        sections.push(format!("# These seem not to be deployed. If one is, add it to {key}.\n{paths}"));
    }
    sections
        .push("# The checkout of this repository. Add \"URL=DIR\" for one of another.\nrepo = [\".\"]\n".to_owned());
    sections.push(format!(
        "# Charts, other repositories and remote files. `driftcheck render --print-missing | sh` fetches them.\nchart-cache = {}\n",
        quoted(PROPOSED_CACHE)
    ));
    if !survey.kustomize_options.is_empty() {
        let options = quoted(&survey.kustomize_options);
        sections.push(format!(
            "# The flags of `kustomize build` that this repository sets or needs.\nkustomize-options = {options}\n"
        ));
    }
    if !survey.plugins.is_empty() {
        let lines: String = survey.plugins.iter().map(|(name, found)| plugin(name, found)).collect();
        sections.push(format!(
            "# The plugins that only wrap helm, kustomize, jsonnet or directory.\nplugin = [\n{lines}]\n"
        ));
    }
    if survey.has_argocd {
        sections.push("# The release of Argo CD, where it is not the newest.\n# argocd-version = \"3.4\"\n".to_owned());
    }
    for environment in &survey.environments {
        if let Some(name) = &environment.name {
            sections.push(format!("[env.{name}]\n{}", inputs(key, environment, &format!("snapshots/{name}.yaml.gz"))));
        }
    }
    sections.join("\n")
}

fn inputs(key: &str, environment: &Environment, dump: &str) -> String {
    let roots = match &environment.roots[..] {
        [only] => quoted(only),
        several => format!("[\n{}]", several.iter().map(|root| format!("  {},\n", quoted(root))).collect::<String>()),
    };
    let values = environment.values.iter().map(|file| format!("values = {}\n", quoted(file))).collect::<String>();
    format!("{key} = {roots}\n{values}# A dump of the cluster, or a snapshot.\n# live = {}\n", quoted(dump))
}

fn plugin(name: &str, Plugin { wraps, command }: &Plugin) -> String {
    let line = |generator: &str| format!("{},", quoted(&format!("{name}={generator}")));
    match (wraps, command) {
        (Some(generator), _) => format!("  {}\n", line(generator.name())),
        (None, Some(command)) => {
            let flag = shell_word(&format!("{name}={command}")).replace(char::is_control, " ");
            format!(
                "  # This one does more. If you trust it, pass: --plugin-command {flag}\n  # {}\n",
                line("kustomize")
            )
        }
        (None, None) => format!("  # This one is not defined in the repository.\n  # {}\n", line("kustomize")),
    }
}

/// As a TOML string on one line. JSON's escapes are all TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', r"\u007f")
}
