"""Facts of which a newer entry says something else."""

import pytest

from central_brain.ledger.rules.statements import Statement
from tests.support import sql

OLD, NEW = "The project database is PostgreSQL", "The project database is now MySQL, we moved off PostgreSQL"
OVERTAKEN = [
    (OLD, NEW),
    (OLD, "The project database is MySQL."),
    (OLD, "We migrated the project database from PostgreSQL to MySQL in March"),
    (OLD, f"{NEW} because it was too slow"),
    (OLD, "Update: the project database is now MySQL"),
    (OLD, "The project's database is now MySQL"),
    (OLD, "We migrated the project database to MySQL"),
    (OLD, "The project database was switched to MySQL"),
    ("We support Python 3.9 and later", "We now support Python 3.10 and later"),
    ("We use npm for package management", "We switched\u00a0from  npm to pnpm\r\n"),
    ("the database is postgres", "the database is now mysql"),
    ("Chose Postgres for billing", "Billing moved from Postgres to MySQL"),
    ("The rate limit is 100 requests per minute", "The rate limit is 500 requests per minute"),
    ("The rate limit is 100", "We raised the rate limit from 100 to 500"),
    ("The cache listens on 6379", "The cache listens on 6390"),
    ("Sessions expire after 30 minutes", "Sessions expire after 2 hours"),
    ("The timeout is 30 seconds", "The timeout is 2 minutes because uploads were cut"),
    ("Max upload size: 10 MB", "Max upload size: 1 GB"),
    ("The default branch is master", "The default branch is main"),
    ("The API runs on Python 3.11", "The API runs on Python 3.13"),
    ("Logs are stored in `/var/log/shop`", "Logs are stored in `/srv/logs`"),
    ("Deploys go through Jenkins", "Deploys now go through GitHub Actions"),
    ("Deploys happen on Tuesdays", "Deploys happen on Thursdays"),
    ("We use npm for package management", "We switched from npm to pnpm"),
    ("We use Jest for tests", "We use Vitest for tests"),
    ("Use Jest for unit tests", "We no longer use Jest; tests run with Vitest"),
    ("We picked RabbitMQ for the order queue", "Kafka replaced RabbitMQ for the order queue"),
    ("Jenkins runs the deploys", "Jenkins was retired, and Buildkite does the deploys"),
    ("Deploys need approval", "Deploys no longer need approval"),
    ("The beta flag is enabled", "The beta flag is disabled"),
]
LEFT_ALONE = [
    (OLD, "The project database is backed up nightly"),
    (OLD, "The project database is now backed up nightly"),
    (OLD, "The project database is slow"),
    (OLD, "The project database is hosted on RDS"),
    (OLD, "The project database is PostgreSQL 17"),
    (OLD, "The project database has 40 tables"),
    (OLD, "The analytics database is ClickHouse"),
    (OLD, "The analytics database is now MySQL, we moved off PostgreSQL"),
    (OLD, "We moved the audit log off PostgreSQL"),
    (OLD, "The project database is PostgreSQL, we moved off MySQL"),
    ("PostgreSQL needs a vacuum after bulk deletes", NEW),
    (NEW, "We moved off PostgreSQL"),
    ("The staging port is 8080", "The production port is 443"),
    ("The port is 80", "In production, the port is 443"),
    ("The port is 80 in staging", "The port is 443 in production"),
    ("Worker 1 listens on 80", "Worker 2 listens on 81"),
    ("The limit is 100 for free users", "The limit is 500 for paid users"),
    ("The limit is 100 for plan 1", "The limit is 100 for plan 2"),
    ("Redis is used for Caching", "Redis is used for Sessions"),
    ("The backend uses Redis", "The backend uses Celery"),
    ("The backend uses Redis", "The backend now also uses Celery"),
    ("The worker uses 4 threads", "The worker uses 2 GB"),
    ("We use Jest for tests", "We use Playwright for browser tests"),
    ("Tests run on Linux", "Tests run on Mondays"),
    ("Status: open\n\nThe login fails", "Status: done\n\nThe cart is empty"),
    ("Upgrade: jQuery is upgraded from 3.4 to 3.5", "Upgrade: jQuery is upgraded from 3.5 to 3.6"),
    ("CI runs ruff", "CI runs mypy"),
    ("Timestamps are UTC", "Timestamps are ISO-8601"),
    ("The pool size is 5 (staging)", "The pool size is 50 (production)"),
    ("We use Redis for caching", "We stopped using Redis for sessions"),
    ("The build needs Docker", "The build now needs Node 20"),
    ("Decision: PostgreSQL", "Decision: RabbitMQ"),
    ("The cache is Redis", "The cache is now Memcached too."),
    ("Go to shop.example", "Go to blog.example now"),
]

pytestmark = pytest.mark.usefixtures("repo")


def found(brain, query):
    return [(item["id"], item["flags"]) for item in brain("search", query=query)["items"]]


@pytest.mark.parametrize(("old", "new"), OVERTAKEN + LEFT_ALONE)
def test_only_another_word_on_the_same_matter_overtakes(old, new):
    older, newer = Statement(old), Statement(new)
    assert newer.overtakes(older) is ((old, new) in OVERTAKEN)
    if newer.overtakes(older):
        assert newer.sought & older.keys
        assert older.sought & newer.keys


def test_the_same_words_under_two_headings_are_left_alone(brain):
    brain("knowledge add", title="Staging", text="The port is 8080")
    assert brain("knowledge add", title="Production", text="The port is 443")["flags"] == []
    assert brain("knowledge show", id="K1")["flags"] == []


def test_the_newer_comes_first_everywhere_and_the_older_is_flagged(brain):
    ref = brain("knowledge add", text=OLD)["ref"]
    assert brain("knowledge add", text=NEW)["similar"] == [{"id": "K1", "ref": ref, "title": OLD}]
    assert found(brain, "what is the project database?") == [("K2", []), ("K1", ["maybe_outdated"])]
    assert brain("knowledge show", id="K1")["outdated_by"] == "K2"
    for options in ({}, {"prompt": "is the project database PostgreSQL?"}):
        given = brain("context get", **options)
        assert (given["shown"], "maybe_outdated: see K2" in given["context"]) == (["K2", "K1"], True)


def test_the_newer_comes_even_without_a_word_of_the_query(brain):
    brain("knowledge add", text=OLD)
    brain("knowledge add", text="The project database is MySQL")
    assert [name for name, _ in found(brain, "postgresql")] == ["K2", "K1"]


def test_dates_decide_which_is_newer(brain):
    brain("knowledge add", text=NEW)
    sql("UPDATE entries SET created_at = '2099-01-01T00:00:00Z'")
    assert brain("knowledge add", text=OLD)["flags"] == ["maybe_outdated"]


def test_a_new_tag_does_not_make_old_words_news(brain):
    brain("knowledge add", text=OLD)
    brain("knowledge add", text=NEW)
    assert brain("knowledge add", text=OLD, tags=["db"], supersedes="K1")["outdated_by"] == "K2"
    assert brain("knowledge show", id="K2")["flags"] == []
    assert "--supersedes K2" in brain("knowledge add", text=OLD)["notices"][0]


@pytest.mark.parametrize(
    ("category", "agent", "flags"),
    [("fact", "", []), ("convention", "codex", []), ("convention", "", ["maybe_outdated"])],
)
def test_a_persons_rule_gives_way_only_to_a_persons_rule(brain, monkeypatch, category, agent, flags):
    brain("knowledge add", text="The line length is 88", category="convention")
    monkeypatch.setenv("BRAIN_AGENT", agent)
    brain("knowledge add", text="The line length is now 100", category=category)
    assert brain("knowledge show", id="K1")["flags"] == flags


def test_a_projects_entry_does_not_overtake_a_global_one(brain):
    brain("knowledge add", text=OLD, **{"global": True})
    brain("knowledge add", text=NEW)
    assert brain("knowledge show", id="K1")["flags"] == []


def test_lint_proposes_to_supersede_it_and_no_credit_carries_over(brain):
    brain("knowledge add", text=OLD)
    brain("knowledge credit", ids=["K1"])
    brain("knowledge add", text=NEW)
    linted = brain("lint")
    assert (linted["findings"][0]["kind"], linted["filed"]) == ("maybe_outdated", ["P1"])
    brain("proposal apply", ids=["P1"])
    shown = brain("knowledge show", id="K2")
    assert (shown["supersedes"], shown["credits"]) == (["K1"], 0)


@pytest.mark.parametrize(
    ("operation", "arguments"), [("proposal reject", {"ids": ["P1"]}), ("knowledge forget", {"id": "K2"})]
)
def test_the_flag_goes_when_the_owner_keeps_both_or_the_newer_goes(brain, operation, arguments):
    brain("knowledge add", text=OLD)
    brain("knowledge add", text=NEW)
    brain("lint")
    brain(operation, **arguments)
    assert brain("knowledge show", id="K1")["flags"] == []
    assert "maybe_outdated" not in brain("lint")["counts"]
