"""Holds driftcheck's answer to a case against the server's."""

import enum
import json
import re

from case import CUSTOM_GROUP, Case, Json
from comparing import BOOKKEEPING, differences, with_visible_nulls

BOOKKEEPING_ANNOTATIONS = (
    "kubectl.kubernetes.io/last-applied-configuration",
    "deprecated.daemonset.template.generation",
)
#: The server picks these. One may be missing from a prediction only if neither Git nor live holds its value.
ALLOCATED = re.compile(r"/(clusterIPs?|nodePort|healthCheckNodePort|(batch.kubernetes.io/)?controller-uid)$")


class Verdict(enum.Enum):
    AGREED = "accepted, and predicted exactly"
    WRONG_OBJECT = "accepted, but the prediction differs"
    FALSE_SYNCED = 'false "Synced"'
    FALSE_REFUSAL = "false refusal"
    FORESEEN = "refused, and foreseen"
    MISSED = "refused, but not foreseen"


def judge(case: Case, answer: Json) -> tuple[Verdict, str]:
    """The verdict, and what went wrong if anything did."""
    if isinstance(answer, str):
        # Stopping at a manifest that cannot be read blocks a merge just as a refusal does.
        is_input_error = answer.startswith("exit 2")
        if case.refusal:
            return (Verdict.FORESEEN if is_input_error else Verdict.MISSED), answer
        return (Verdict.FALSE_REFUSAL if is_input_error else Verdict.WRONG_OBJECT), answer
    rejected, synced = answer.get("rejected"), answer["sync"] == "Synced"
    if case.refusal:
        verdict = Verdict.FORESEEN if rejected else Verdict.FALSE_SYNCED if synced else Verdict.MISSED
        return verdict, "server: " + case.refusal[-400:]
    if rejected:
        return Verdict.FALSE_REFUSAL, rejected["message"]
    stored, known = _essence(case.after), json.dumps([case.git, case.live])
    changes = list(differences(_essence(case.live), stored)) if case.live else [("", None, "a new object")]
    if synced and changes:
        return Verdict.FALSE_SYNCED, "{}: live {!r}, server {!r}".format(*changes[0])
    for path, predicted, real in differences(_essence(answer["predicted"]), stored):
        if not (predicted is None and _is_allocated(path, real, known)):
            return Verdict.WRONG_OBJECT, f"{path}: predicted {json.dumps(predicted)}, server {json.dumps(real)}"
    if not synced and not changes:
        return Verdict.WRONG_OBJECT, f"OutOfSync, but the server changed nothing: {answer.get('changes')}"
    return Verdict.AGREED, ""


def _essence(obj: Json) -> Json:
    metadata = {key: value for key, value in obj["metadata"].items() if key not in BOOKKEEPING}
    annotations = metadata.get("annotations") or {}
    metadata["annotations"] = {k: v for k, v in annotations.items() if k not in BOOKKEEPING_ANNOTATIONS} or None
    essence = {**obj, "metadata": metadata, "status": None}
    if obj["apiVersion"].startswith(f"{CUSTOM_GROUP}/"):
        essence["spec"] = with_visible_nulls(obj.get("spec"))
    return essence


def _is_allocated(path: str, value: Json, known: str) -> bool:
    if isinstance(value, dict):
        return bool(value) and all(_is_allocated(f"{path}/{key}", child, known) for key, child in value.items())
    first = value[0] if isinstance(value, list) and value else value
    return bool(ALLOCATED.search(path)) and not re.search(rf" \[?{re.escape(json.dumps(first))}[],}}]", known)
