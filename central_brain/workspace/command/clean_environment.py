"""The caller's environment, less whatever would choose a check's tests or change its shell."""

import re

from central_brain.core.home import Env
from central_brain.workspace import git

_DROPPED = re.compile(
    r"PYTEST_(?:ADDOPTS|PLUGINS|CURRENT_TEST|VERSION|DISABLE_PLUGIN_AUTOLOAD|XDIST_(?:WORKER.*|TESTRUNUID))"
    r"|PYTHON(?:OPTIMIZE|INSPECT)|TOX_(?:SKIP_ENV|OVERRIDE)|TOXENV|NOXSESSION|TESTBRIDGE_TEST_ONLY"
    r"|NODE_TEST_.*|JEST_WORKER_ID|VITEST(?:_WORKER_ID|_POOL_ID|_MODE)?|CARGO_TARGET_.*_RUNNER"
    r"|SPEC_OPTS|TEST_?OPTS?|MOCHA_OPTIONS|(?i:VSTest(?:TestCaseFilter|ListTests|Setting|CLIRunSettings))"
    r"|(?i:npm_config_(?:script_shell|ignore_scripts|if_present|node_options))"
    r"|(?:GNU)?MAKEFLAGS|MFLAGS|MAKEFILES|MAKELEVEL|MAKEOVERRIDES"
    r"|BASH_ENV|BASH_FUNC_.*|SHELLOPTS|BASHOPTS|CDPATH|GLOBIGNORE"
    r"|GIT_(?:NAMESPACE|ALTERNATE_OBJECT_DIRECTORIES)"
)
_VALUE = r"""(?:"[^"]*"|'[^']*'|\S)+"""
_NODE_FLAG = r"(?:(?:name|skip)[-_]pattern|shard|rerun[-_]failures)"
_GO_FLAG = r"--?(?:test\.)?(?:run|skip|short|list|count|exec|overlay|bench|fuzz|n|c)"
_MAVEN_FLAG = (
    r"-D(?:skip(?:Tests|ITs)|(?:it\.)?test|maven\.test\.[\w.]+|(?:excludedG|g)roups|surefire\.\w+cludes\w*)"
)
_SELECTING_FLAGS = {
    **dict.fromkeys(("MAVEN_OPTS", "MAVEN_ARGS"), rf"(?<!\S){_MAVEN_FLAG}(?:={_VALUE})?(?!\S)"),
    "GOFLAGS": rf"""(?<!\S)(?:(["']){_GO_FLAG}=.*?\1|{_GO_FLAG}(?:=\S*)?)(?!\S)""",
    "NODE_OPTIONS": (rf"""(?<!\S)"?--test[-_](?:only\S*|{_NODE_FLAG}[= ]+{_VALUE})"""),
}


def environment(env: Env) -> dict[str, str]:
    kept = {name: value for name, value in git.environment(env).items() if not _DROPPED.fullmatch(name)}
    for name, flags in _SELECTING_FLAGS.items():
        if name in kept:
            kept[name] = re.sub(flags, "", kept[name]).strip()
    for name in ("TEST", "SPEC"):
        if ".rb" in kept.get(name, ""):  # rake would run only that file.
            del kept[name]
    # Python trusts a .pyc whose source has the same size and second, which would hide a quick edit.
    return kept | {"PYTHONDONTWRITEBYTECODE": "1"}
