"""Telling apart the files that git ignores: caches, dependencies, and what is compiled from the source."""

import posixpath
import re

CACHES = frozenset(
    {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".tox", ".nox", ".gradle"}
    | {".turbo", ".nx", ".parcel-cache", ".nyc_output"}
)
CACHES_IN_NODE_MODULES = frozenset({".cache", ".vite", ".vite-temp", ".vitest"})
DEPENDENCIES = frozenset({"node_modules", "vendor", ".yarn", "deps", "bower_components", "Pods", ".bundle"})

_OUTPUT_FOLDER = re.compile(
    r"dist(?:-.*)?|_?build|cmake-build-.*|out|lib|esm?|cjs|target|bin|obj|\.(?:next|output|build)|zig-out"
)
_INTERMEDIATE = (".pyc", ".o", ".obj", ".class", ".tsbuildinfo")
_NATIVE = re.compile(r"\.(?:so(?:\.\d+)*|pyd|dylib|dll|node|a|wasm|exe)$")
_NATIVE_SOURCE = re.compile(r"\.(?:[ch](?:c|h|pp|xx)?|pyx|px[di]|rs|go|zig|mm?|cu|f(?:90)?|swift|[sS])$")
# One module's build holds copies of other modules, or constants from them.
_LINKED_SOURCE = (".java", ".kt", ".scala", ".groovy", ".cs", ".fs", ".vb")
_LINKED_OUTPUT = ("target", "build", "bin", "obj")
_PROSE = (".md", ".rst")
# What a source file becomes, under its own name in its own folder.
_BECOMES = {
    **dict.fromkeys((".ts", ".tsx", ".jsx", ".coffee"), (".js", ".d.ts")),
    ".mts": (".mjs",),
    ".cts": (".cjs",),
    ".scss": (".css",),
    ".po": (".mo",),
    ".pyx": (".c", ".cpp"),
    ".proto": ("_pb2.py", "_pb2_grpc.py", ".pb.go"),
}


def is_output_folder(name: str) -> bool:
    return _OUTPUT_FOLDER.fullmatch(name) is not None


def is_intermediate(name: str) -> bool:
    """A build makes it again, and no test loads it."""
    return name.endswith(_INTERMEDIATE)


def is_native(name: str) -> bool:
    return _NATIVE.search(name) is not None


def is_compiled_from(output: str, source: str, *, native: bool = False) -> bool:
    """Whether an ignored file, or an output folder with its closing slash, may hold code from `source`."""
    if output.endswith("/"):
        package, name = posixpath.split(output[:-1])
        if name in _LINKED_OUTPUT and source.endswith(_LINKED_SOURCE):
            return True
        return (not package or source.startswith(f"{package}/")) and not source.endswith(_PROSE)
    stem, ending = posixpath.splitext(source)
    if native:
        # Cython and mypyc compile a Python module to one of the same name.
        return _NATIVE_SOURCE.search(source) is not None or (
            ending == ".py" and output.startswith(f"{stem}.")
        )
    return any(output == stem + made for made in _BECOMES.get(ending, ()))
