"""The part of the story in which a project is shared: through git, and through a database of its own."""

from tests.support import Brain, git
from tests.team.git_server import GitServer
from tests.team.machines import Team
from tests.team.postgres_server import ADMIN


def team_of(repo):
    """Gives the repository an origin, from which teammates clone."""
    origin = repo.with_suffix(".git")
    git(repo, "clone", "-q", "--bare", ".", origin)
    git(repo, "remote", "add", "origin", origin)
    (people := repo.with_suffix(".people")).mkdir()
    return Team(GitServer(origin, people), origin, repo.with_suffix(".machines"))


def fill(call, repo):
    """Leaves the project shared, with a conflict, an invalid record and an unsent change."""
    team = team_of(repo)
    entry = call("knowledge add", "to share", text="Releases are paused")
    call("team status", "not shared")
    call("team share", "dry run", dry_run=True)
    call("team share")
    (second,) = team.joined("second")
    second("knowledge forget", id=entry["ref"], reason="It never was")
    second.sync()
    call("knowledge forget", "shared", id=entry["id"], reason="It ended")
    team.append("third", "{not json")
    call("team sync")
    call("team share", "again")
    call("knowledge credit", "shared", ids=["K3"])
    return team


def play(call, repo, tmp_path):
    """From the first share until the project is left."""
    team = fill(call, repo)
    call("export", "one project", path=str(tmp_path / "shop.jsonl"), project="shop")
    call("team status")
    units = [call("work create", "shared", title=each, standalone=True)["id"] for each in ("Read", "Reply")]
    call("work claim", "at the remote", id=units[0])
    with team.server.down():
        Brain().error("team sync")
        call("work claim", "offline", id=units[1], offline=True)
        call("team status", "after a failure")
        call("status", "with a team")
    call("team dismiss")
    for unit in units:
        call("work cancel", "shared", id=unit, reason="Not needed")
    call("team leave")
    call("log", "after leaving", limit=1)


def administer(call, server):
    """`member` also has the project through a group."""
    admin = server.fresh()
    for role in ("member", "developers"):
        server.role(role)
    server.cluster.sql("GRANT developers TO member")
    call("team init", url=admin)
    call("team grant", role="developers", project="shop", via=admin)
    call("team grant", role="member", project="shop", via=admin, read_only=True)
    call("team revoke", role="member", project="shop", via=admin)
    call("team share", "in a database", via=admin.replace(f"{ADMIN}@", "member@"))
