"""What Brain knows of Python."""

from central_brain.proof.rules.languages.interface import Language, Runner, Settings
from central_brain.proof.rules.languages.python import affected, assertions, outline, settings

LANGUAGE = Language(
    name="python",
    suffixes=("py",),
    tests=r"(?:^|/)(?:test(?!(?:ing|imonials?)\.py)[^/]*|[^/]*_test)\.py$",
    runners=(
        Runner("pytest", r"py\.?test"),
        Runner("unittest", "unittest"),
        Runner("tox", "tox|nox", runs_anything=True),
    ),
    settings=(
        Settings(r"conftest\.py", ("pytest",)),
        Settings(r"\.?pytest\.(?:ini|toml)", ("pytest",), is_decisive=True),
        Settings(r"pyproject\.toml", ("pytest",), settings.pyproject),
        Settings(r"setup\.cfg|tox\.ini", ("pytest",), settings.ini),
        Settings(r"noxfile\.py", ()),
    ),
    outline=lambda file: outline.read(file.text, keep_types=file.verbatim),
    disables="skip|xfail|expectedFailure",
    asserting=lambda file: assertions.by_test(file.text),
    comment="#",
    plain_group="class Test:",
    reached_tests=affected.tests,
    same_code=outline.same_code,
)
