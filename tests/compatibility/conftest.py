from tests.team.postgres_server import postgresql_server, postgresql_template  # noqa: F401
