"""The entries that match a prompt, by meaning and by keyword together."""

from central_brain.conversation import recall
from central_brain.core.home import Env, Home
from central_brain.ledger.driver import Connection
from central_brain.memory import find
from central_brain.search import meaning
from central_brain.search.rules import ranking


def entries(home: Home, env: Env, db: Connection, text: str, projects: list[int]) -> list[int] | None:
    """Entry ids, best first, or None without a model. An entry with no vector yet is judged by its words."""
    depth = find.DEPTH
    cosines, _, scale = meaning.nearest(
        home, env, db, text, project_ids=projects, kinds=["entry"], limit=depth, catch_up=False
    )
    if cosines is None:
        return None
    asked = recall.question(db, text)
    best = asked.best(project_ids=projects, kinds=["entry"], limit=depth, with_waivers=False)
    by_words = find.by_keywords(db, asked, best)
    cosines |= meaning.cosines(home, env, db, text, by_words.keys() - cosines.keys())
    closeness = scale.closeness(cosines)
    fused = ranking.fuse(by_words, closeness, depth, len(asked.terms))
    leaders = sorted(fused, key=lambda number: (-fused[number], -number))
    return recall.accepted(db, text, asked, {number: closeness.get(number) for number in leaders})


def catch_up(home: Home, env: Env, db: Connection, projects: list[int]) -> bool:
    """Embed some of the records that this project's prompts can reach. False without a model."""
    return meaning.nearest(home, env, db, "", project_ids=projects, limit=0).scores is not None
