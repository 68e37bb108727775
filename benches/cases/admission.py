"""What 60 policies in the dump cost: on a fleet that is in sync, and on 1,000 workloads that all change."""

from bench import Bench
from figures import Figure, Results, at_most_times
from measure import Answer, side_by_side
from samples import template, write

POLICIES, WORKLOADS, FLEET, RUNS = 60, 1_000, 10_000, 7
#: Each holds for every workload here, so that none is cut short.
EXPRESSIONS = [
    "variables.containers.all(c, c.image.startsWith('registry.example/') && !c.image.endsWith(':latest'))",
    "variables.containers.all(c, quantity(c.resources.limits.memory).isLessThan(quantity('4Gi')))",
    "variables.containers.all(c, !c.?securityContext.privileged.orValue(false))",
    "object.metadata.labels.all(key, key.matches('^[a-z][a-z0-9./-]*$'))",
    "!has(variables.pod.volumes) || variables.pod.volumes.all(v, !has(v.hostPath))",
    "variables.containers.all(c, c.?env.orValue([]).all(e, !e.name.lowerAscii().contains('password')))",
]


def measure(bench: Bench) -> Results:
    policies = [
        template("policy.yaml", number=n, expression=EXPRESSIONS[n % len(EXPRESSIONS)]) for n in range(POLICIES)
    ]
    write(bench.folder / "policies.yaml", "".join(policies))

    sample = bench.fleet_sample()
    copies = min(FLEET, bench.largest) // sample.manifests
    sample.write_git(bench.folder / "fleet", copies)
    sample.write_yaml_dump(bench.folder / "fleet.yaml", copies)
    in_sync = slowdown(bench, f"{copies * sample.manifests:,} manifests in sync", "fleet", sample.answer(copies), 1.1)

    for name, tag in (("changed/all.yaml", 2), ("changed.yaml", 1)):
        write(bench.folder / name, "".join(template("workload.yaml", number=n, tag=tag) for n in range(WORKLOADS)))
    answer = Answer(1, f"OutOfSync: {WORKLOADS} to update\n")
    return Results([in_sync, slowdown(bench, f"{WORKLOADS:,} changed workloads", "changed", answer, 3)])


def slowdown(bench: Bench, what: str, name: str, answer: Answer, most: float) -> Figure:
    words = ["diff", "--git", name, "--live", f"{name}.yaml"]
    commands = [bench.driftcheck(answer, *words, "--live", "policies.yaml"), bench.driftcheck(answer, *words)]
    under_policies, without = side_by_side(commands, RUNS)
    return at_most_times(f"{what}: with {POLICIES} policies against none", under_policies, without, most)
