"""Large ledgers built quickly, in the scratch home that `measure.scratch` sets up."""

import itertools
import json
import os
import random
import shutil
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

from central_brain import api
from central_brain.core import clock, words
from central_brain.core.text import title_of
from central_brain.ledger import driver, indexes, sessions
from central_brain.memory.rules import links
from central_brain.memory.rules.digests import digest_of
from central_brain.search import meaning
from central_brain.surfaces.caller import current_home
from central_brain.workspace import places

# Where the tests keep the model, so that it is downloaded once.
MODELS = Path(__file__).resolve().parent.parent / ".models" / "models"
CATEGORIES = {"fact": 500, "decision": 250, "learning": 240, "convention": 5, "topic": 3, "thread": 2}
_COMMON = """test file error build cache user request config server database query client token retry timeout
deploy migration index schema queue worker session lock route handler payment invoice webhook limit log
import module version release branch commit docker postgres redis api auth header cookie memory thread"""
CONTRACT = {
    "title": "Rate-limit the API",
    "objective": "No client starves the others.",
    "scope": ["The API"],
    "criteria": [{"claim": "The 101st request is refused", "verify": "test"}],
    "review": {"behaviour": "429.", "coverage": "Nothing else."},
    "work": [{"title": "Token bucket", "serves": ["C1"]}],
}


class Prose:
    """Sentences whose words follow Zipf's law: stop words, then everyday terms, then a long made-up tail."""

    def __init__(self, seed=1):
        self.random = random.Random(seed)
        syllables = [a + b for a in "bdfgklmnprstvz" for b in "aiou"]
        tail = random.Random(0).sample(list(itertools.product(syllables, repeat=3)), 50_000)
        self.vocabulary = [*sorted(words.STOP_WORDS)[:40], *_COMMON.split(), *map("".join, tail)]
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))

    def __call__(self, least, most=None):
        count = self.random.randint(least, most or least)
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.weights, k=count))


def brain(operation, /, **arguments):
    result = api.call(operation, arguments)
    if "error" in result:
        raise RuntimeError(result["error"])
    return result


@contextmanager
def writing():
    sessions.create(current_home().ledger)
    with closing(driver.connect(current_home().ledger)) as db:
        db.execute("PRAGMA cache_size = -100000")
        db.execute("BEGIN IMMEDIATE")
        yield db
        indexes.rebuild(db)
        db.execute("COMMIT")


def add(db, table, **columns):
    now = clock.now()
    row = {
        "uuid": str(uuid4()),
        "human": "bench",
        "created_at": now,
        "updated_at": now,
        "revision": 1,
        **columns,
    }
    statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return db.execute(statement, list(row.values())).lastrowid


def add_project(db, name, folder):
    """A git repository with one commit, registered as a project."""
    subprocess.run(["git", "init", "-q", folder], check=True, capture_output=True)
    subprocess.run(["git", "commit", "-q", "--allow-empty", "-m", name], cwd=folder, check=True)
    first = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=folder, text=True).strip()
    place = places.locate(str(folder))
    return add(db, "projects", name=name, root=place.root, inode=place.inode, first_commit=first, muted=False)


def add_entry(db, project_id, text, title=None, category="fact", tags=()):
    title = title or title_of(text)
    columns = {"title": title, "title_key": links.key(title), "text": text, "digest": digest_of(text)}
    columns |= {"category": category, "status": "active", "tags": json.dumps(list(tags))}
    return add(db, "entries", project_id=project_id, **columns)


def add_goal(db, project_id, prose):
    """A finished goal with three criteria, and one failure with its solution."""
    columns = {"status": "completed", "paths": "[]", "active_at": clock.now(30), "active_seq": 0}
    goal = add(db, "goals", project_id=project_id, title=prose(4, 8), objective=prose(10, 25), **columns)
    db.execute("INSERT INTO goal_projects VALUES (?, ?)", (goal, project_id))
    line = {
        "type": "criterion",
        "optional": False,
        "removed": False,
        "changed_seq": 0,
        "watch": "[]",
        "guard": "[]",
    }
    for label in ("C1", "C2", "C3"):
        add(db, "requirements", goal_id=goal, label=label, text=prose(6, 14), verify="test", **line)
    failure = add(db, "failures", goal_id=goal, project_id=project_id, resolved=True, message=prose(6, 20))
    add(db, "solutions", failure_id=failure, verdict="verified", text=prose(8, 25))


def build(folder, entries, goals=0, projects=50, add_more=lambda db: None):
    """Fill the ledger and return the projects' folders. One entry in a hundred is global."""
    prose = Prose()
    folders = [Path(folder, f"project-{number}") for number in range(projects)]
    categories = prose.random.choices(list(CATEGORIES), list(CATEGORIES.values()), k=entries)
    with writing() as db:
        ids = [add_project(db, each.name, each) for each in folders]
        for number, category in enumerate(categories):
            project = None if number % 100 == 99 else prose.random.choice(ids)
            title = prose(3, 8) if number % 2 else None
            add_entry(
                db, project, prose(15, 90), title, category, prose.random.sample(_COMMON.split(), number % 3)
            )
        for number in range(goals):
            add_goal(db, ids[number % projects], prose)
        add_more(db)
    return folders


def add_past():
    """A finished unit for each goal, and an event for each entry and goal, as use would have left."""
    events = (
        "INSERT INTO events (uuid, at, kind, subject, goal_id, project_id, human, data) "
        "SELECT uuid, created_at, {}, project_id, human, '{{}}' FROM {}"
    )
    with closing(driver.connect(current_home().ledger)) as db:
        db.execute("BEGIN")
        for goal, project, title in db.execute("SELECT id, project_id, title FROM goals").fetchall():
            add(db, "work", goal_id=goal, project_id=project, title=title, status="done", claimed_in="{}")
        db.execute(events.format("'knowledge.added', 'K' || id, NULL", "entries"))
        db.execute(events.format("'goal.completed', 'G' || id, id", "goals"))
        db.execute("COMMIT")


def start_goal():
    """A goal under way in the working directory, with evidence. Returns its id."""
    goal = brain("goal create", **CONTRACT, start=True)
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    return goal["id"]


def install_model():
    """Fetch the default model, and embed what the ledger holds."""
    if MODELS.exists() and not os.path.exists(current_home().folder("models")):
        shutil.copytree(MODELS, current_home().folder("models"))
    brain("embed reindex")


def add_vectors():
    """Give every document a random vector, since embedding 100,000 texts takes half an hour."""
    import numpy as np

    generator, size = np.random.default_rng(1), meaning.load(current_home(), os.environ).dimensions
    with closing(driver.connect(current_home().ledger)) as db:
        digests = [digest for (digest,) in db.execute("SELECT digest FROM search_documents")]
        meaning.store(
            current_home(),
            os.environ,
            db,
            ((digest, generator.standard_normal((1, size), np.float32)) for digest in digests),
        )
