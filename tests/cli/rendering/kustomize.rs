//! Kustomize sources. Options must give what `kustomize edit` gives.

use super::fixtures::*;
use crate::support::{Outcome, Scratch, has_programs};

const OVERLAY: &str = "\
resources: [../base]
namePrefix: old-
images: [{name: proxy, newName: mirror/proxy, newTag: '2'}]
replicas: [{name: web, count: 2}]
commonLabels: {team: a}
labels: [{pairs: {tier: front}}]
commonAnnotations: {owner: a}
patches: [{patch: '- {op: add, path: /spec/paused, value: false}', target: {kind: Deployment}}]
";

fn repository() -> Option<Scratch> {
    let component = "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [extra.yaml]}";
    has_programs(&["kustomize"]).then(|| {
        Scratch::with(&[
            ("base/kustomization.yaml", "resources: [web.yaml]"),
            ("base/web.yaml", DEPLOYMENT),
            ("extra/kustomization.yaml", component),
            ("extra/extra.yaml", &config_map("extra")),
            ("prod/kustomization.yaml", OVERLAY),
        ])
    })
}

fn render(repository: &Scratch, options: &str) -> Outcome {
    repository.render_source(&format!("path: prod, kustomize: {{{options}}}"))
}

#[test]
fn each_option_gives_what_kustomize_edit_gives() {
    let Some(repository) = repository() else { return };
    let cases: [(&str, &[&str]); 14] = [
        (
            "namePrefix: a-, nameSuffix: -z, namespace: other",
            &["set nameprefix a-", "set namesuffix -- -z", "set namespace other"],
        ),
        ("images: ['proxy:3', 'registry:5000/web=hub:443/web']", &["set image proxy:3 registry:5000/web=hub:443/web"]),
        ("images: ['proxy=*:3', 'registry:5000/web@sha256:ab']", &["set image proxy=*:3 registry:5000/web@sha256:ab"]),
        (
            "images: ['proxy=new:*', 'registry:5000/web:2@sha256:ab']",
            &["set image proxy=new:* registry:5000/web:2@sha256:ab"],
        ),
        ("images: ['proxy:$ARGOCD_APP_NAME']", &["set image proxy:web"]),
        ("replicas: [{name: web, count: '5'}]", &["set replicas web=5"]),
        ("commonLabels: {app-name: $ARGOCD_APP_NAME}", &["add label app-name:web"]),
        ("commonLabels: {team: b}, forceCommonLabels: true", &["add label --force team:b"]),
        ("commonLabels: {new: b}, labelWithoutSelector: true", &["add label --without-selector new:b"]),
        (
            "commonLabels: {new: b}, labelWithoutSelector: true, labelIncludeTemplates: true",
            &["add label --without-selector --include-templates new:b"],
        ),
        ("commonAnnotations: {new: $ARGOCD_APP_NAME}", &["add annotation new:$ARGOCD_APP_NAME"]),
        (
            "commonAnnotations: {owner: $ARGOCD_APP_NAME}, forceCommonAnnotations: true, commonAnnotationsEnvsubst: true",
            &["add annotation --force owner:web"],
        ),
        ("components: [../extra]", &["add component ../extra"]),
        ("components: [../gone, ../extra], ignoreMissingComponents: true", &["add component ../extra"]),
    ];
    for (options, edits) in cases {
        let ours = render(&repository, options).exits(0).objects();
        assert_eq!(repository.read("prod/kustomization.yaml"), OVERLAY);
        repository.write("edited/kustomization.yaml", OVERLAY);
        for edit in edits {
            let mut command = repository.program("kustomize");
            Outcome::from(
                command.current_dir(repository.path("edited")).arg("edit").args(edit.split(' ')).output().unwrap(),
            )
            .exits(0);
        }
        repository.write("built.yaml", repository.tool("kustomize build edited"));
        assert_eq!(ours, repository.run("render --git built.yaml -o json").objects(), "{options}");
    }
}

#[test]
fn patches_are_appended() {
    let Some(repository) = repository() else { return };
    let patch = "patches: [{patch: '- {op: replace, path: /spec/paused, value: true}', target: {kind: Deployment}}]";
    assert_eq!(render(&repository, patch).object("Deployment")["spec"]["paused"], true);
}

#[test]
fn edits_that_kustomize_refuses_are_refused() {
    let Some(repository) = repository() else { return };
    for (options, reason) in [
        ("commonLabels: {team: b}", "forceCommonLabels"),
        ("commonLabels: {tier: b}, labelWithoutSelector: true", "forceCommonLabels"),
        ("commonLabels: {new: b}, labelIncludeTemplates: true", "labelWithoutSelector"),
        ("commonAnnotations: {owner: b}", "forceCommonAnnotations"),
        ("images: [proxy]", "sets no name, tag or digest"),
        ("components: [../gone]", "kustomize failed"),
    ] {
        render(&repository, options).exits(2).complains(reason).never_shows("driftcheck-");
    }
}

#[test]
fn build_options_come_from_argocd_cm() {
    let Some(repository) = repository() else { return };
    repository.write("prod/kustomization.yaml", "resources: [../base/web.yaml]");
    render(&repository, "").exits(2).complains("is not in or below");
    repository.write("cm.yaml", argocd_cm("kustomize.buildOptions: --load-restrictor LoadRestrictionsNone"));
    assert_eq!(repository.render("--argocd-cm cm.yaml").names(), ["web"]);
}

#[test]
fn a_copy_holds_every_file_that_the_build_reads() {
    let Some(repository) = repository().filter(|_| has_programs(&["git"])) else { return };
    let kustomization = "\
bases: [../base]
configMapGenerator: [{name: files, files: [key=conf/a.txt], envs: [conf/b.env]}]
patchesStrategicMerge: [merge.yaml, '{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 7}}']
patchesJson6902: [{path: json.yaml, target: {kind: Deployment, name: web}}]
transformers: [transformer.yaml, ../built]
replacements: [{path: replace.yaml}]
configurations: [config.yaml]
";
    let patch = |field: &str| format!("- {{op: add, path: /spec/{field}, value: 1}}");
    let transformer = |file| {
        format!(
            "{{apiVersion: builtin, kind: PatchTransformer, metadata: {{name: {file}}}, path: {file}, target: {{kind: Deployment}}}}"
        )
    };
    for (name, text) in [
        ("prod/kustomization.yaml", kustomization),
        ("prod/conf/a.txt", "a"),
        ("prod/conf/b.env", "B=b"),
        ("prod/merge.yaml", "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {paused: true}}"),
        ("prod/json.yaml", &patch("one")),
        ("prod/transformer.yaml", &transformer("two.yaml")),
        ("prod/two.yaml", &patch("two")),
        (
            "prod/replace.yaml",
            "{source: {kind: Deployment}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.B]}]}",
        ),
        ("prod/config.yaml", "namePrefix: []"),
        ("built/kustomization.yaml", "resources: [transformer.yaml]"),
        ("built/transformer.yaml", &transformer("three.yaml")),
        ("prod/three.yaml", &patch("three")),
    ] {
        repository.write(name, text);
    }
    let in_place = render(&repository, "");
    assert_eq!(in_place.object("Deployment")["spec"]["three"], 1);
    assert_eq!(repository.commit().render("--revision HEAD").exits(0).objects(), in_place.objects());
    repository.write("prod/kustomization.yaml", kustomization.replace(", ../built", ""));
    assert_eq!(repository.commit().render("--revision HEAD").exits(0).objects(), repository.render("").objects());
}

#[cfg(unix)]
#[test]
fn kubectl_serves_where_kustomize_is_absent() {
    let Some(repository) = repository().filter(|_| has_programs(&["kubectl"])) else { return };
    let path = std::env::var_os("PATH").unwrap();
    let kubectl =
        std::env::split_paths(&path).map(|folder| folder.join("kubectl")).find(|file| file.is_file()).unwrap();
    let render = || -> Outcome {
        let mut command = repository.command();
        command
            .args(["render", "--git", "prod", "-o", "json"])
            .env("PATH", repository.path("bin"))
            .output()
            .unwrap()
            .into()
    };
    repository.write("bin/.keep", "");
    render().exits(2).complains("neither kustomize nor kubectl is on PATH");
    std::os::unix::fs::symlink(kubectl, repository.path("bin/kubectl")).unwrap();
    assert_eq!(render().names(), ["old-web"]);
}
