"""What Python's names say of a module."""

import re

FIXTURES = (
    r"tmp_?(path|dir)(_factory)?|monkeypatch|cap(sys|fd)(binary)?|caplog|request|recwarn|mocker|subtests"
)
"""Those that come with pytest."""
_FOR_TESTS = re.compile(r"(?:^|[._/])(?:(?:conf|py)?test(?:s|ing|utils?|helpers?)?|fixtures)(?:$|[._/])")


def serves_tests(name: str) -> bool:
    """Whether a path or a module is named as something for tests."""
    return _FOR_TESTS.search(name) is not None


def module_files(stem: str) -> list[str]:
    """Where a project may keep the module whose name, with slashes for dots, is `stem`."""
    return [f"{top}{stem}{tail}" for top in ("", "src/") for tail in (".py", "/__init__.py")]
