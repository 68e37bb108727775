"""Cases from examples/ and testdata/released: every command that fits each folder, then help and errors."""

from collections.abc import Iterator
from dataclasses import dataclass

from case import EVERY_FORMAT, FORMATS, NOW, PROJECT, Case, Files, read_files

JUDGING = ("diff", "status", "explain", "plan")
COMMANDS = (*JUDGING, "stage", "compare", "render", "normalize", "health", "health-test", "snapshot")
CONDITIONS = ("change", "drift", "prune", "rejected", "ineffective", "unmanaged", "degraded", "unknown", "warning")
VIEWS = ("", "-v", "--color always", "--with-objects", "--with-objects --show-secrets", "--max-bytes 1500")
GATES = tuple(f"--fail-on {gate}" for gate in (",".join(CONDITIONS), "drift", "rejected,prune", "none"))


@dataclass(frozen=True)
class Example:
    desired: tuple[str, ...] = ()
    """Each way to name its manifests."""
    live: str = "live.yaml"
    edit: tuple[bytes, bytes] = (b"name: ", b"name: old-")
    """Turns the manifests into those of the commit before."""
    more: tuple[str, ...] = ()


APP_OF_APPS = "--app root.yaml --repo ."
SHOP = "--git manifests --live live.yaml"
EXAMPLES = {
    "app-of-apps": Example(
        desired=(APP_OF_APPS, f"{APP_OF_APPS} --argocd-cm argocd-cm.yaml", "--app apps --repo . --shard 1/2"),
        edit=(b"image: ", b"image: old-"),
        more=(f"status {APP_OF_APPS} --live live.yaml --app-name web {NOW} {EVERY_FORMAT}",),
    ),
    "ci": Example(),
    "cronjob-script": Example(
        more=(
            f"health live.yaml --argocd-cm argocd-cm.yaml {NOW} {EVERY_FORMAT}",
            f"health live.yaml --argocd-cm argocd-cm.yaml --now 2026-03-04T00:00:00Z {EVERY_FORMAT}",
            "health-test . --argocd-cm argocd-cm.yaml",
            "health-test . --argocd-cm argocd-cm.yaml -o json -v",
        ),
    ),
    "flux": Example(desired=("--app clusters --repo .",)),
    "hand-edits": Example(desired=("--git manifests -n shop", "--git cache -n shop")),
    "ignore-cluster-ip": Example(
        desired=("--app app.yaml --repo .", "--app app.yaml --git manifests", "--git manifests"),
        edit=(b"port: ", b"port: 1"),
    ),
    "kargo": Example(
        live=".",
        more=(
            *(f"stage --live . {NOW} {EVERY_FORMAT} {flags}" for flags in (*VIEWS, *GATES, "--kargo-version 1.9")),
            f"stage --live . {NOW} --mermaid",
        ),
    ),
    "monorepo": Example(
        desired=(APP_OF_APPS, "--git shop/overlays/prod", "--git charts/gateway --release-name edge"),
        live="empty.json",
        edit=(b"image: ", b"imagePullPolicy: Never\n          image: "),
        more=(
            f"compare shop/overlays/staging shop/overlays/prod {EVERY_FORMAT}",
            f"compare shop/overlays/staging shop/overlays/prod --map-namespace shop-staging=shop-prod {EVERY_FORMAT}",
            f"render {APP_OF_APPS} --print-missing",
            "render --git charts/gateway --values charts/gateway/values-prod.yaml",
        ),
    ),
    "out-of-sync-but-healthy": Example(desired=("--git git.yaml",), edit=(b"image: ", b"image: old-")),
    "shop": Example(
        desired=("--git manifests",),
        edit=(b"web:1.5", b"web:1.4"),
        more=(
            *(f"{command} {SHOP} {NOW} -o {name}" for command in JUDGING for name in FORMATS),
            *(f"diff {SHOP} {NOW} {EVERY_FORMAT} --fail-on {condition}" for condition in CONDITIONS),
            f"diff {SHOP} {NOW} {EVERY_FORMAT} --apply server --field-manager ci --tracking label",
            f"diff {SHOP} {NOW} {EVERY_FORMAT} --ignore Deployment/web:/spec/replicas --ignore Service:/spec/nothing",
            f"diff {SHOP} {NOW} {EVERY_FORMAT} --exclude flags.yaml",
            f"explain Deployment/web {SHOP} {NOW} {EVERY_FORMAT}",
            f"compare live.yaml manifests {EVERY_FORMAT} --with-objects",
            f"snapshot live.yaml {NOW} --kinds deploy,cm --namespaces shop --redact ConfigMap:/data",
            "normalize manifests --minimal",
        ),
    ),
    "synced-but-degraded": Example(desired=("--git git.yaml",), edit=(b"image: ", b"image: old-")),
}

BAD_FILES = {
    "broken.yaml": b"kind: [\n",
    "no-kind.yaml": b"apiVersion: v1\nmetadata: {name: a}\n",
    "bytes.yaml": b"kind: \xff\xfe\n",
    "cut.json": b'{"apiVersion": "v1", "kind": "List", "items": [{"kind": ',
    "utf-16.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: é}\n".encode("utf-16"),
    "wrong-type.yaml": b"apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: many}\n",
    "unknown-key.toml": b"gti = 'manifests'\n",
    "untrusted.toml": b"show-secrets = true\n",
}
BAD_LINES = (
    "dif",
    "diff",
    "diff --git manifests",
    "diff --git absent --live live.yaml",
    "diff --git manifests --live absent.yaml",
    "diff --git - --live -",
    "diff --app manifests --repo . --live live.yaml",
    *(f"diff --git {name} --live live.yaml {NOW}" for name in BAD_FILES if not name.endswith(".toml")),
    *(f"diff --git manifests --live {name} {NOW}" for name in BAD_FILES if not name.endswith(".toml")),
    *(f"diff {SHOP} --config {name}" for name in BAD_FILES if name.endswith(".toml")),
    *(f"diff {SHOP} {flags}" for flags in ("-o html5", "--fail-on all", "--ignore web", "--now noon", "--base absent")),
    *(f"diff {SHOP} {limit}" for limit in ("--max-objects 2", "--max-depth 3", "--max-input-bytes 100")),
    f"diff {SHOP} --git manifests/web.yaml {NOW}",
    f"explain Deployment/absent {SHOP} {NOW}",
    f"stage --live live.yaml {NOW}",
    "compare manifests absent",
    "health-test manifests",
    "snapshot live.yaml --redact nonsense",
)


def dump_lines(live: str) -> Iterator[str]:
    for flags in (*VIEWS, "--fail-on degraded,unknown", "--assume-ready-condition"):
        yield f"health {live} {NOW} {EVERY_FORMAT} {flags}"
    for flags in ("", "--minimal", "-o json --show-secrets"):
        yield f"normalize {live} {flags}"
    for flags in ("", "--secrets hmac -o json", "--out snapshot.yaml.gz"):
        yield f"snapshot {live} {NOW} {flags}"


def desired_lines(desired: str, live: str) -> Iterator[str]:
    for command in JUDGING:
        for flags in (*VIEWS, *GATES):
            yield f"{command} {desired} --live {live} {NOW} {EVERY_FORMAT} {flags}"
    yield f"diff {desired} --live {live} {NOW} -u"
    for flags in ("", "-o json --show-secrets", "--output-dir rendered"):
        yield f"render {desired} {flags}"
    yield f"snapshot --print-script {desired.replace('--argocd-cm argocd-cm.yaml', '')}"


def history_lines(desired: str, live: str) -> Iterator[str]:
    for command in JUDGING:
        for flags in ("", "-v --with-objects --show-secrets", GATES[0]):
            yield f"{command} {desired} --live {live} --base HEAD {NOW} {EVERY_FORMAT} {flags}"
    for flags in ("", "-u", "-v --with-objects --show-secrets", GATES[0]):
        yield f"compare {desired} HEAD {EVERY_FORMAT} {flags}"
    if "--repo" in desired:
        yield f"render {desired} --revision HEAD"
        yield f"diff {desired} --live {live} --changed-since HEAD {NOW} {EVERY_FORMAT}"


def named(folder: str, line: str, files: Files, committed: Files | None = None) -> Case:
    words = line.replace(EVERY_FORMAT, "").replace(NOW, "").split()
    return Case(f"{folder}/{' '.join(words)}", line, files, committed)


def folder_cases(name: str, example: Example) -> Iterator[Case]:
    folder = f"examples/{name}"
    files = read_files(PROJECT / folder)
    lines = list(example.more)
    if example.live == "empty.json":
        files[example.live] = b'{"apiVersion": "v1", "kind": "List", "items": []}'
    else:
        lines += dump_lines(example.live)
    committed = {path: content.replace(*example.edit) for path, content in files.items()}
    for desired in example.desired:
        lines += desired_lines(desired, example.live)
        yield from (named(folder, line, files, committed) for line in history_lines(desired, example.live))
    yield from (named(folder, line, files) for line in dict.fromkeys(lines))


def released_cases() -> Iterator[Case]:
    folder = "testdata/released/a35168f"
    files = read_files(PROJECT / folder)
    changed = {name: content.replace(b"only-an-example", b"another-example") for name, content in files.items()}
    for command in JUDGING:
        yield named(folder, f"{command} {NOW}", files)
        for snapshot in ("drop.yaml", "hmac.json.gz"):
            line = f"{command} --no-config --git manifests --live {snapshot} {EVERY_FORMAT}"
            yield named(folder, line, files)
            yield named(f"{folder}/changed-secret", line, changed)
    # Shows what is masked in each format, where Git and the dump differ in a Secret.
    changed["live.yaml"] = (PROJECT / "examples/shop/live.yaml").read_bytes()
    for command in JUDGING:
        for flags in VIEWS:
            yield named(
                f"{folder}/changed-secret", f"{command} --no-config {SHOP} {NOW} {EVERY_FORMAT} {flags}", changed
            )


def cases() -> Iterator[Case]:
    # From the folder, so that a new example cannot be left out in silence.
    for folder in sorted(path for path in (PROJECT / "examples").iterdir() if path.is_dir()):
        if folder.name not in EXAMPLES:
            raise FileNotFoundError(f"examples/{folder.name} has no entry in EXAMPLES of {__file__}")
        yield from folder_cases(folder.name, EXAMPLES[folder.name])
    yield from released_cases()

    for line in ("", "--help", "-h", "--version", "completions bash", "man pages"):
        yield named("help", line, {})
    for command in (*COMMANDS, "completions", "man"):
        yield from (named("help", f"{command} {flag}", {}) for flag in ("--help", "-h"))

    shop = read_files(PROJECT / "examples/shop")
    yield Case("stdin/diff", f"diff --git - --live live.yaml {NOW}", shop, stdin=shop["manifests/web.yaml"])
    yield from (named("errors", line, shop | BAD_FILES) for line in BAD_LINES)
