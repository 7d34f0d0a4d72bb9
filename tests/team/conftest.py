"""Each test that takes `server` runs once for each kind of remote."""

import pytest

from tests.support import git, make_repository
from tests.team.git_server import git_server  # noqa: F401
from tests.team.machines import Team
from tests.team.postgres_server import postgresql_server, postgresql_template  # noqa: F401


@pytest.fixture
def origin(tmp_path):
    """The team's bare repository, with one commit on main."""
    seed = make_repository(tmp_path / "seed", {"README.md": "# Shop\n", ".gitignore": "__pycache__/\n"})
    git(tmp_path, "clone", "-q", "--bare", seed, "shop.git")
    return tmp_path / "shop.git"


@pytest.fixture(params=["git", "postgresql"])
def server(request):
    """A `GitServer` or a `PostgresServer`, with the project `shop` and nothing in its log."""
    return request.getfixturevalue(f"{request.param}_server")


@pytest.fixture
def team(server, origin, tmp_path):
    return Team(server, origin, tmp_path / "machines")


@pytest.fixture
def git_team(request, origin, tmp_path):
    """For what does not depend on the kind of remote."""
    return Team(request.getfixturevalue("git_server"), origin, tmp_path / "machines")


@pytest.fixture
def pair(git_team):
    return git_team.joined("first", "second")
