"""Connection URLs, split as libpq splits them. `urllib.parse` differs on `#`, `?` and lists of hosts."""

import re
from urllib.parse import unquote

from central_brain.core.errors import BrainError

_SECRETS = {"password", "sslpassword", "oauth_client_secret", "scram_client_key", "scram_server_key"}
_HOST = r"(?:\[[^\]@/]*\]|[^\[\]@/?:,]*)(?::[0-9]*)?"
# The rest of a password with a bare `@` or `/` would pass for a host or a database, so neither may hold `@`.
_URL = re.compile(
    r"(?P<scheme>postgres(?:ql)?://)"
    r"(?![^@/]*\?[^@/]*=[^@/]*@)"
    r"(?:(?P<user>[^@/:]*)(?::[^@/]*)?@)?"
    rf"(?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?]*)?)"
    r"(?:\?(?P<query>(?:[\w%]+=[^&=]*(?:&|$))*))?"
)


def without_password(url: str) -> str:
    """The URL as it may be stored and shown. A refusal never repeats it."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise BrainError("invalid_input", "A database's URL starts with postgresql:// or postgres://.")
    parts = _URL.fullmatch(url) if url.isprintable() else None
    if not parts:
        raise BrainError(
            "invalid_input",
            "The URL is not of the form postgresql://USER@HOST:PORT/DATABASE?NAME=VALUE. "
            "Percent-encode any @, /, ?, & or = in a name or a password.",
        )
    user = f"{parts['user']}@" if parts["user"] else ""
    pairs = (parts["query"] or "").split("&")
    query = "&".join(pair for pair in pairs if pair and unquote(pair.split("=")[0]).lower() not in _SECRETS)
    return f"{parts['scheme']}{user}{parts['place']}{'?' if query else ''}{query}"
