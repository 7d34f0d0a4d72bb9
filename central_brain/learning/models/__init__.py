"""Ask a model one question through the owner's own logged-in CLI. Brain holds no key."""

from central_brain.learning.models.asking import MARK, Unreadable, ask, choose, outgoing
from central_brain.learning.models.engines import Cost, Engine, Outgoing, ReportedCost
from central_brain.learning.models.process import side_by_side

__all__ = [
    "MARK",
    "Cost",
    "Engine",
    "Outgoing",
    "ReportedCost",
    "Unreadable",
    "ask",
    "choose",
    "outgoing",
    "side_by_side",
]
