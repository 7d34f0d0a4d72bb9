"""What Brain knows of JavaScript and TypeScript."""

from central_brain.proof.rules.languages.interface import Language, Runner, Settings, Signs
from central_brain.proof.rules.languages.javascript import settings
from central_brain.proof.rules.languages.javascript.outline import JavaScript

_SUFFIX = r"\.[cm]?[jt]sx?$"
_EQUALS = r"(?:= = =|= =|! = =|! =)"
_RUNNERS = (
    *(Runner(name, name) for name in ("jest", "vitest", "mocha", "ava", "playwright")),
    Runner("node", "--test"),
)
_ALL = tuple(runner.name for runner in _RUNNERS)
_KINDS = r"\.(?:config|setup|workspace)\.\w+"

LANGUAGE = Language(
    name="js",
    suffixes=tuple(f"{kind}{base}{x}" for kind in ("", "c", "m") for base in ("js", "ts") for x in ("", "x")),
    tests=rf"(?:^|/)(?:[^/]*(?:[._-](?:test|spec)|[a-z]Spec|\.cy)|test-[^/]*|test"
    rf"|(?:tests?|spec|__tests__)/.*){_SUFFIX}",
    runners=_RUNNERS,
    settings=(
        Settings(r"package\.json", ("npm", *_ALL), settings.package),
        Settings(r"\.npmrc", ("npm", *_ALL), settings.npmrc),
        Settings(r"pnpm-workspace\.yaml", ("npm",), settings.workspace, is_new=True),
        Settings(r"jest\.config\.\w+", ("jest",)),
        Settings(r"vite\.(?:config|workspace)\.[cm]?[jt]s", ("vitest",), settings.vite),
        Settings(r"vite(?:st)?\.(?:config|workspace)\.\w+", ("vitest",)),
        Settings(f"ava{_KINDS}", ("ava",)),
        Settings(f"playwright{_KINDS}", ("playwright",)),
        Settings(r"\.mocharc(?:\.\w+)?", ("mocha",)),
        Settings(rf"(?:jest|vitest|vite){_KINDS}|setupTests\.\w+", _ALL),
    ),
    outline=JavaScript.outline,
    disables=r"\.(?:skip|only|todo|failing)|\b[xf](?:it|test|describe)\(|\b(?:skip|only|todo):|process\.exit",
    asserting=JavaScript.asserting,
    grammar=JavaScript.grammar,
    signs=Signs(
        runner=r'(?:env (?:\? )?\. |env \[ ")(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT|MOCHA_WORKER_ID)\b'
        r'|"(?:JEST_WORKER_ID|VITEST\w*|NODE_TEST_CONTEXT)" in\b'
        r"|\{[\w ,]*\b(?:JEST_WORKER_ID|VITEST)\b[\w ,]*\} = process"
        rf'|"?\b(?:NODE_ENV|MODE|npm_lifecycle_event)(?:" \])? {_EQUALS} "test"'
        rf'|"test" {_EQUALS} [\w .]*NODE_ENV'
        r"|typeof (?:global(?:This)? \. )?(?:jest|vi|describe|it)\b|\b__vitest_\w+"
        r"|global(?:This)? \. (?:jest|vi|describe|it)\b"
        r"|\. (?:argv|execArgv|stack)\b[^;{]{0,80}?"
        r'(?:jest|vitest|mocha|\bava\b|--test|\.test\.|\.spec\.)[^" ]*',
        unfinished=r'throw new \w+ \( "[^"]*(?i:implemented|todo)[^"]*" \)',
    ),
    plain_group=r'(?:describe|suite|context) \( "" , (?:async )?(?:\( \) =>|function \( \)) \{ \} \)',
    computes_titles=True,
)
