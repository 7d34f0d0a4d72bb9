"""The import rule that import-linter has no contract for: an allow-list."""

import sys

import grimp


def test_rules_import_only_the_standard_library():
    graph = grimp.build_graph("central_brain", include_external_packages=True, cache_dir=None)
    modules = graph.find_descendants("central_brain.rules")
    imported = {name for module in modules for name in graph.find_modules_directly_imported_by(module)}
    assert "typing" in imported
    assert imported - modules - {"central_brain.rules"} - sys.stdlib_module_names == set()
