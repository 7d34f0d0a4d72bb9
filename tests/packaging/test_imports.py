"""The rules on imports that import-linter has no contract for."""

import sys

import grimp
import pytest

PURE_CORE = (
    "agents",
    "assignees",
    "check_secrets",
    "errors",
    "fencing",
    "findings",
    "globs",
    "limits",
    "masking",
    "refs",
    "shell",
    "text",
    "words",
)


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("central_brain", include_external_packages=True, cache_dir=None)


def test_rules_import_only_rules_parsers_and_the_standard_library(graph):
    pure_core = tuple(f"central_brain.core.{name}" for name in PURE_CORE)
    modules = {name for name in graph.modules if "rules" in name.split(".") or name.startswith(pure_core)}
    imported = {name for module in modules for name in graph.find_modules_directly_imported_by(module)}
    assert "typing" in imported
    # A parser is given text and returns a tree.
    parsers = {name for name in imported if name.startswith(("tree_sitter", "defusedxml"))}
    assert imported - modules - sys.stdlib_module_names - parsers == set()


def test_no_file_imports_itself_by_way_of_others(graph):
    looped = {
        name
        for name in graph.modules
        for each in graph.find_modules_directly_imported_by(name)
        if graph.chain_exists(each, name)
    }
    assert looped == set()
