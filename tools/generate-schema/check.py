"""Compares `driftcheck normalize` with a real server's decoding, on seeded random objects of every built-in kind.

Run it as: .ci/with-apiserver python3 tools/generate-schema/check.py BINARY [OBJECTS_PER_KIND [SEED]]
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

import openapi
from model import LIST, MAP, Field, Json, Kind, Struct
from places import KEY, SAMPLES, containers, zero
from server import Server, complete

DIGEST = "@sha256:" + "ab" * 32
VALUES: dict[str, list[Json]] = {
    "quantity": [0.5, 2, 1e-7, "1024Mi", "1.5Gi", "0.1Ki", "1000m", "1.250", "+01", "12e2", "1u", "-0.0001", "9Ei"],
    "time": ["2020-01-02T03:04:05Z", "2020-01-02T03:04:05.9+02:00"],
    "micro-time": ["2020-01-02T03:04:05.000006Z", "2020-01-02T03:04:05.100000-01:00"],
    "bytes": ["eA==", "eB==", "eH\nh4\n"],
    "int-or-string": [7, "7", "25%", ""],
}
# Strings that a default depends on, where OpenAPI has no enum for them.
WORDS: dict[str, list[Json]] = {
    "allocationMode": ["All", "ExactCount"],
    "image": ["a", "a:1", "a:latest", "a" + DIGEST, "a:latest" + DIGEST, "Host:50/a", "A", "a_b.io/c", "a//b", "$(A)"],
    "kind": ["User", "Group", "ServiceAccount", "PersistentVolumeClaim"],
    "type": ["Container", "Pod", "Limited", "Exempt", "Queue"],
}
# What reading from etcd adds or cannot show: these depend on allocation, the clock, a feature gate, or a write.
UNSEEN = {
    "core/v1/ServiceSpec": {"clusterIP", "clusterIPs"},
    "core/v1/PersistentVolumeClaimSpec": {"dataSource"},
    "core/v1/PodSpec": {"resources"},
    "core/v1/ServiceAccount": {"secrets"},
    "core/v1/Volume": {"image"},
    "discovery/v1/Endpoint": {"deprecatedTopology"},
    "resource/v1/Device": {"taints"},
}
NOT_COMPARED = {"status", "ipFamilies", "ipFamilyPolicy"}
# The server refuses an empty value here, where it fills in or hides an absent one.
NEVER_EMPTY = {"internalTrafficPolicy", "policies"}


class Objects:
    def __init__(self, structs: dict[str, Struct], seed: int) -> None:
        self.structs = structs
        self.random = random.Random(seed)

    def of(self, kind: Kind) -> Json:
        content = self.struct(kind.type, depth=0)
        content["metadata"] = self.random.choice([{}, {"labels": {}}, {"labels": {KEY: None}}])
        content.pop("status", None)
        return complete(kind, content)

    def struct(self, name: str, depth: int) -> Json:
        fields = [field for field in self.structs[name].fields if field.name not in UNSEEN.get(name, ())]
        share = 0.9 if depth == 0 else self.random.choice([0.1, 0.5, 0.9]) / max(1, depth / 4) ** 2
        return {field.name: self.field(field, depth) for field in fields if self.random.random() < share}

    def field(self, field: Field, depth: int) -> Json:
        if depth > 0 and self.random.random() < 0.2:
            return (
                self.random.choice([None, zero(field)])
                if field.type != "any" and field.name not in NEVER_EMPTY
                else None
            )
        value = self.element(field, depth)
        for container in reversed(containers(field)):
            value = {LIST: [value], MAP: {KEY: value}}[container]
        return value

    def element(self, field: Field, depth: int) -> Json:
        if field.element in self.structs:
            return self.struct(field.element, depth + 1)
        words = WORDS.get(field.name) if field.element == "string" else None
        return self.random.choice(field.enum or words or VALUES.get(field.element) or [SAMPLES.get(field.element, {})])


def differences(ours: Json, theirs: Json, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in sorted({*ours, *theirs} - NOT_COMPARED):
            yield from differences(ours.get(key), theirs.get(key), f"{path}.{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for our_item, their_item in zip(ours, theirs, strict=True):
            yield from differences(our_item, their_item, path + LIST)
    # Protobuf storage, which this check goes around, turns an empty list or byte string into null.
    elif ours != theirs and not (ours is None and (theirs == [] or path.endswith(".request"))):
        yield path, f"ours {json.dumps(ours)}, the server's {json.dumps(theirs)}"


def normalized(binary: str, manifest: Json) -> Json:
    command = [binary, "normalize", "-", "--show-secrets", "-o", "json"]
    return json.loads(subprocess.check_output(command, input=json.dumps(manifest), text=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("objects_per_kind", nargs="?", type=int, default=100)
    parser.add_argument("seed", nargs="?", type=int, default=1)
    options = parser.parse_args()

    server = Server()
    kinds, structs = openapi.read(server)
    objects = Objects(structs, options.seed)
    verdicts: Counter[bool] = Counter()
    examples: dict[str, str] = {}
    for kind in kinds:
        manifests = [objects.of(kind) for _ in range(options.objects_per_kind)]
        results = normalized(options.binary, {"apiVersion": "v1", "kind": "List", "items": manifests})["items"]
        for manifest, ours in zip(manifests, results, strict=True):
            theirs = server.decode(kind, manifest)
            # The only annotation that a probe gets is a DaemonSet's generation.
            if kind.kind == "DaemonSet":
                del theirs["metadata"]["annotations"]
            found = dict(differences(ours, theirs, f"{kind.api_version} {kind.kind}"))
            examples |= found
            verdicts[not found] += 1
    for path, example in sorted(examples.items()):
        print(f"{path}: {example}")
    print(f"{verdicts[True]} of {verdicts.total()} objects agree")
    return 1 if examples else 0


if __name__ == "__main__":
    sys.exit(main())
