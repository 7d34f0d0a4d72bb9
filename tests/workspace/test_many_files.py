"""A large folder that git neither tracks nor ignores."""

import base64
import json
import os
import shutil
import zlib

import pytest

from central_brain.exchange import shapes
from central_brain.surfaces.caller import current_home, from_shell
from central_brain.workspace import fingerprint
from central_brain.workspace.fingerprint import Outputs, advice, manifests, scan
from tests.support import commit, make_repository, write
from tests.workspace.test_fingerprint import FILES, changed, sh, take

MODULES = "src/node_modules/"


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(manifests, "MANY_FILES", 10)
    current_home().folder()
    root = make_repository(tmp_path / "app", FILES)
    write(root, {f"{MODULES}p{n % 2}/{n}.js": str(n) for n in range(30)} | {"src/new.py": ""})
    return root


def test_it_is_one_entry_of_a_manifest_that_an_import_accepts(root):
    manifest = take(root).manifest
    assert sorted(json.loads(zlib.decompress(base64.b64decode(manifest)))[3]) == ["src/new.py", MODULES]
    assert shapes._is_manifest(manifest)


@pytest.mark.parametrize("script", ["true", "git add -A; git commit -m all"])
def test_changes_in_it_are_named(root, script):
    before = take(root)
    sh(root, f"{script}; cd {MODULES}; echo x > p0/0.js; rm p1/1.js; touch new")
    assert changed(root, before) == [MODULES + name for name in ("new", "p0/0.js", "p1/1.js")]


def test_without_its_listing_the_folder_is_named_if_it_changed(root):
    before = take(root)

    def elsewhere():
        shutil.rmtree(current_home().path("hashes"), ignore_errors=True)
        return changed(root, before)

    write(root, {"src/a.py": "x"})
    assert elsewhere() == ["src/a.py"]
    commit(root)
    write(root, {f"{MODULES}p0/0.js": "x"})
    assert elsewhere() == ["src/a.py", MODULES]


def test_a_file_in_it_may_turn_out_to_be_an_output(root):
    write(root, {f"{MODULES}run.log": "1"})
    before = take(root)
    now = scan(current_home(), os.environ, str(root))
    assert now.changed_since(before.manifest, ignore=Outputs([f"{MODULES}run.log"])) == []


def test_a_manifest_that_lists_every_file_keeps_its_meaning(root, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(manifests, "MANY_FILES", 1000)
        listed = take(root)
    assert listed.manifest != take(root).manifest
    assert changed(root, listed) == []
    write(root, {f"{MODULES}p0/0.js": "x"})
    assert changed(root, listed) == [f"{MODULES}p0/0.js"]


def test_what_is_slow_is_said_once_and_the_cure_works(root, monkeypatch):
    def told():
        call = from_shell()
        advice.tell_once(call, scan(call.home, call.env, str(root)))
        return call.notices

    monkeypatch.setattr(fingerprint, "_LARGE_FILE", 1000)
    (first,) = told()
    assert f"{MODULES} (30 files)" in first
    assert told() == []
    write(root, {"a [1].bin": "1" * 1000})
    (second,) = told()
    assert MODULES not in second
    for notice in (first, second):
        sh(root, notice.partition("To do so: ")[2])
    assert scan(current_home(), os.environ, str(root)).burdens() == {}
