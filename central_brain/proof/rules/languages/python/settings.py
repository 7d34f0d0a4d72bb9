"""The parts of a Python project's settings that decide how its tests run."""

import ast
import re

from central_brain.proof.rules.languages import documents
from central_brain.proof.rules.languages.interface import Essence, File, Use
from central_brain.proof.rules.languages.python import outline


def pyproject(file: File, use: Use) -> Essence:
    document = documents.toml(file.text)
    tools = document.get("tool", {})
    plugins = document.get("project", {}).get("entry-points", {}).get("pytest11")
    tox = use.runs_anything and tools.get("tox")
    return documents.shown({"pytest": tools.get("pytest"), "tox": tox, "pytest11": plugins})


def ini(file: File, use: Use) -> Essence:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        parser.read_string(file.text)
    except configparser.Error as error:
        raise ValueError(file.path) from error
    shared = r"(tool:)?pytest|tox(:tox)?|testenv.*" if use.runs_anything else "(tool:)?pytest"
    wanted = shared if file.path.rpartition("/")[2] in ("setup.cfg", "tox.ini") else ".*"
    return documents.shown(
        {
            section: {key: (value or "").split() for key, value in parser[section].items() if key != "deps"}
            for section in parser.sections()
            if re.fullmatch(wanted, section)
        }
    )


def code(text: str) -> str | None:
    """Without its comments and layout. None if it does not parse."""
    tree = outline.parse(text)
    return ast.unparse(tree) if tree else None
