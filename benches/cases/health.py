"""20,000 small objects, each judged by a Lua check."""

from bench import Bench
from figures import Results, within
from measure import Answer, median
from samples import NAMESPACE, as_item, template, write_list

NAMESPACES, PER_NAMESPACE = 2_000, 10
RUNS = 5


def measure(bench: Bench) -> Results:
    documents = (template("certificate.yaml", name=f"site-{n}", namespace=NAMESPACE) for n in range(PER_NAMESPACE))
    write_list(bench.folder / "live.yaml", "".join(map(as_item, documents)), NAMESPACES)
    count = NAMESPACES * PER_NAMESPACE
    command = bench.driftcheck(Answer(0, f"Healthy: {count} Healthy"), "health", "live.yaml")
    return Results([within(f"`health` of {count:,} Certificates, by a Lua check", median(command, RUNS), 2)])
