"""The owner's settings, from `config.toml` and the environment."""

from typing import Any, NamedTuple

from central_brain.core import decoding
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, Home


class Config(NamedTuple):
    waivers: str = "anyone"
    format: str = ""
    claim_minutes: int = 120
    stop_gate: bool = True
    stop_seconds: int = 10
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    embedding_file: str = ""
    embedding_pooling: str = "mean"
    embedding_query_prefix: str = ""
    embedding_document_prefix: str = ""
    engine: str = ""
    model: str = ""
    model_seconds: int = 300
    auto_apply: bool = False
    harvest_min_characters: int = 4000


_CHOICES = {
    "waivers": ("anyone", "owner"),
    "format": ("auto", "json", "text"),
    "embedding_pooling": ("mean", "cls", "last"),
    "engine": ("claude", "codex", "cursor"),
}


def load(home: Home) -> Config:
    """The settings. A misspelt one is an error: ignoring it could leave a gate open."""
    values = _read(home)
    for key, value in values.items():
        if key not in Config._fields:
            raise _invalid(home, f"`{key}` is not a setting; the settings are {', '.join(Config._fields)}")
        default = Config._field_defaults[key]
        if type(value) is not type(default) or (type(value) is int and value < 0):
            raise _invalid(
                home, f"`{key}` must be a value like {str(default).lower() or 'some text'}, not {value!r}"
            )
        if key in _CHOICES:
            values[key] = value.lower()
            if values[key] not in _CHOICES[key]:
                raise _invalid(home, f"`{key}` must be one of {', '.join(_CHOICES[key])}, not {value!r}")
    return Config(**values)


def switched_off(env: Env) -> bool:
    return is_on(env, "BRAIN_OFF")


def team(env: Env) -> str:
    """The remote that a container joins by itself. Empty anywhere else."""
    return env.get("BRAIN_TEAM", "").strip()


def is_on(env: Env, variable: str) -> bool:
    return env.get(variable, "").strip().lower() not in ("", "0", "false", "no")


def stale_days(env: Env) -> float:
    """How long an open goal may be idle before it stops being current."""
    text = env.get("BRAIN_STALE_DAYS") or "7"
    try:
        if 0 <= (days := float(text)) <= 36500:
            return days
    except ValueError:
        pass
    raise BrainError(
        "invalid_input", f"BRAIN_STALE_DAYS must be a number of days, not {text!r}.", "unset BRAIN_STALE_DAYS"
    )


def _read(home: Home) -> dict[str, Any]:
    try:
        with open(home.path("config.toml"), "rb") as file:
            data = file.read()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    import tomllib

    try:
        return tomllib.loads(decoding.decode(data))
    except ValueError as error:
        raise _invalid(home, str(error)) from error


def _invalid(home: Home, problem: str) -> BrainError:
    return BrainError("invalid_input", f"{home.path('config.toml')}: {problem}.", "brain doctor")
