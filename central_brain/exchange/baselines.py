"""A criterion's guard baseline, when two ledgers each added to it."""

import json
from hashlib import sha256

from central_brain.exchange.queries import contracts
from central_brain.ledger.driver import Connection
from central_brain.ledger.rules.versions import Version
from central_brain.proof.guards.baselines import Baseline


def combined(db: Connection, ranked: list[Version]) -> str | None:
    """The digest of a baseline that guards all that any of these does."""
    found = [(each, document) for each in ranked if (document := _load(db, each.values["baseline"]))]
    if len(found) < 2:
        return (found[0][0] if found else ranked[0]).values["baseline"] or None
    whole = found[0][1]
    for version, other in found[1:]:
        whole["plans"] += [plan for plan in other["plans"] if plan not in whole["plans"]]
        for path, entry in other["files"].items():
            if path not in whole.get("outputs", ()):
                known = whole["files"].setdefault(path, entry)["versions"]
                known += [each for each in entry["versions"] if each and each not in known]
        # Each ledger's runs are judged by themselves. Inherited ones may be older runs of the same ledger.
        for number, runs in enumerate(
            other.get("runs", {}).values() if version.source != "inherited" else ()
        ):
            if runs not in whole.setdefault("runs", {}).values():
                whole["runs"][f"{version.id}-{number}"] = runs
    content = json.dumps(whole, sort_keys=True)
    digest = sha256(content.encode()).hexdigest()
    db.execute("INSERT OR IGNORE INTO blobs (digest, content) VALUES (?, ?)", (digest, content))
    return digest


def _load(db: Connection, digest: str | None) -> Baseline | None:
    content = contracts.blob(db, digest)
    return None if content is None else json.loads(content)
