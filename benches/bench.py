"""What every case works with: the binary, the samples and a scratch folder."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import server
from measure import Answer, Command, Word
from samples import NAMESPACE, Sample


@dataclass(frozen=True)
class Bench:
    binary: Path
    # The case's own folder, where its commands run.
    folder: Path
    # Where the samples that the server made are kept for all cases.
    recordings: Path
    apps: Path | None
    largest: int

    def driftcheck(self, answer: Answer, *arguments: Word) -> Command:
        return Command([self.binary, *arguments], answer, self.folder)

    def fleet_sample(self, edited: bool = False) -> Sample:
        """The application of 50 manifests that the fleet is made of."""
        return self.argo_cd(edited) or self.own("plain", len(server.SERVICES), edited)

    def tracked_sample(self, edited: bool = False) -> Sample:
        """20 manifests, whose live objects have Argo CD's tracking annotation."""
        return self.own("tracked", len(server.TRACKED_SERVICES), edited)

    def argo_cd(self, edited: bool) -> Sample | None:
        return self.public("argo-cd", "argocd", 50, (3, 1) if edited else None)

    def kube_prometheus(self, edited: bool) -> Sample | None:
        return self.public("kube-prometheus", "monitoring", 119, (5, 1) if edited else None)

    def public(self, name: str, namespace: str, manifests: int, edits: tuple[int, int] | None) -> Sample | None:
        if self.apps is None:
            return None
        folder = self.apps / name
        return Sample(folder / "git", folder / dump_name(edits is not None), namespace, manifests, *edits or ())

    def own(self, name: str, services: int, edited: bool) -> Sample:
        if not self.recordings.exists():
            server.record_samples(self.recordings)
        folder, manifests = self.recordings / name, services * server.MANIFESTS_PER_SERVICE
        return Sample(folder / "git", folder / dump_name(edited), NAMESPACE, manifests, updates=int(edited))

    def commit(self, repository: str) -> None:
        """Makes a Git repository of a folder."""
        git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false"]
        for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=Start"]):
            subprocess.run([*git, *step], cwd=self.folder / repository, check=True)


def dump_name(edited: bool) -> str:
    return "live-edited.yaml" if edited else "live.yaml"
