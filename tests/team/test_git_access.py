"""Reaching a git remote: the user's own settings and credentials, no prompts, and connections that fail."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from central_brain.team.remotes.git import GitRemote
from central_brain.team.remotes.interface import Batch, Line, Overtaken, ReadOnly, Unavailable
from tests.support import git
from tests.team.git_http import PASSWORD, READING_PASSWORD, basic, serving
from tests.team.logs import batch, everything, names


@pytest.fixture
def checkout(git_server):
    return git_server.checkout("first")


@pytest.fixture
def http(origin, checkout, monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    with serving(origin) as server:
        git(checkout, "remote", "set-url", "origin", server.url)
        yield server


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def sign_in(checkout, password=PASSWORD):
    git(checkout, "config", "http.extraheader", f"Authorization: {basic(password)}")


def assert_shares(git_server, **options):
    remote = git_server.open("first", **options)
    (start,) = remote.append([batch("a")], None).positions
    git_server.open("second").append([batch("b")], start)
    assert names(everything(remote)) == ["a", "b"]


def is_running(process):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(process)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.parametrize("way", ["local", "global", "include", "environment", "helper", "url", "insteadOf"])
def test_the_users_credentials_are_used_and_never_stored(
    git_server, http, checkout, tmp_path, monkeypatch, way
):
    header = (f"http.{http.address}/.extraheader", f"AUTHORIZATION: {basic(PASSWORD)}")
    with_password = http.url.replace("//", f"//member:{PASSWORD}@")
    if way in ("local", "global"):
        git(checkout, "config", f"--{way}", *header)
    elif way == "include":
        git(checkout, "config", "--file", tmp_path / "credentials", *header)
        git(checkout, "config", f"includeIf.gitdir:{checkout}/.git.path", tmp_path / "credentials")
    elif way == "environment":
        for name, value in zip(("COUNT", "KEY_0", "VALUE_0"), ("1", *header), strict=True):
            monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    elif way == "helper":
        helper = f"!f() {{ echo username=member; echo password={PASSWORD}; }}; f"
        git(checkout, "config", "credential.helper", helper)
    elif way == "url":
        git(checkout, "remote", "set-url", "origin", with_password)
    else:
        git(checkout, "config", f"url.{with_password}.insteadOf", http.url)
    assert_shares(git_server)
    assert git_server.open("first").describe() == f"{http.url} (refs/brain/project)"
    files = [path for path in Path(git_server.home("first").root).rglob("*") if path.is_file()]
    stored = b"".join(path.read_bytes() for path in files).decode(errors="replace")
    assert PASSWORD not in stored
    assert basic(PASSWORD) not in stored


@pytest.mark.parametrize("user", ["member:not-the-password", "a0token0in0place0of0a0name"])
def test_a_refused_credential_is_not_quoted(git_server, http, checkout, monkeypatch, user):
    monkeypatch.setenv("GIT_TRACE", "1")
    git(checkout, "remote", "set-url", "origin", http.url.replace("//", f"//{user}@"))
    with pytest.raises(Unavailable) as raised:
        git_server.open("first").read(None)
    assert "fatal: " in raised.value.message
    assert user.rpartition(":")[2] not in str(raised.value.as_result())


def test_a_server_that_repeats_a_credential_is_masked(git_server, http, checkout):
    sign_in(checkout)
    token = basic(PASSWORD).split()[1]
    git_server.hook("pre-receive", f"#!/bin/sh\nprintf 'no \\033[2J{token} here\\n'; exit 1\n")
    with pytest.raises(ReadOnly, match=r"\[masked\] here") as raised:
        git_server.open("first").append([batch("a")], None)
    assert raised.value.message.isprintable()


def test_a_token_that_only_reads_is_read_only(git_server, http, checkout):
    git_server.open("second").append([batch("a")], None)
    sign_in(checkout, READING_PASSWORD)
    remote = git_server.open("first")
    with pytest.raises(ReadOnly, match="403"):
        remote.append([batch("refused")], None)
    assert names(everything(remote)) == ["a"]


@pytest.mark.parametrize("setting", ["GIT_ASKPASS", "SSH_ASKPASS", "core.askPass"])
def test_a_password_is_asked_for_only_when_interactive(
    git_server, http, checkout, tmp_path, monkeypatch, setting
):
    asked = tmp_path / "asked"
    answers = f'touch {asked}; case "$1" in Username*) echo member;; *) echo {PASSWORD};; esac'
    if setting.isupper():
        monkeypatch.setenv(setting, script(tmp_path / "askpass", answers))
    else:
        git(checkout, "config", setting, script(tmp_path / "askpass", answers))
    with pytest.raises(Unavailable, match=r"could not read Username|unable to get password"):
        git_server.open("first").read(None)
    assert not asked.exists()
    assert_shares(git_server, interactive=True)
    assert asked.exists()


def test_the_repositorys_ssh_command_runs_in_batch_mode_in_another_session(git_server, checkout, tmp_path):
    note = tmp_path / "note"
    session = f"{sys.executable} -ISc 'import os; print(os.getsid(0))'"
    ssh = script(
        tmp_path / "ssh", f'echo "$({session}) $*" > {note}; for last; do :; done; exec sh -c "$last"'
    )
    git(checkout, "config", "core.sshCommand", f"{ssh} -i key")
    git(checkout, "remote", "set-url", "origin", f"member@127.0.0.1:{git_server.origin}")
    assert_shares(git_server)
    its_session, arguments = note.read_text().split(" ", 1)
    assert arguments.startswith("-i key -o BatchMode=yes ")
    assert int(its_session) != os.getsid(0)


def test_a_remotes_proxy_is_used(git_server, http, checkout):
    sign_in(checkout)
    with serving(git_server.origin) as proxy:
        proxy.address, http.root = http.address, checkout
        git(checkout, "config", "remote.origin.proxy", f"http://127.0.0.1:{proxy.server_port}")
        assert_shares(git_server)


@pytest.mark.parametrize("setting", ["pushurl", "pushInsteadOf"])
def test_a_push_goes_to_the_push_address(git_server, http, checkout, setting):
    sign_in(checkout, READING_PASSWORD)
    if setting == "pushurl":
        git(checkout, "config", "remote.origin.pushurl", git_server.origin)
    else:
        git(checkout, "config", f"url.{git_server.origin}.pushInsteadOf", http.url)
    assert_shares(git_server)


def test_a_push_address_in_another_repository_is_not_taken_for_success(git_server, checkout, tmp_path):
    git_server.open("second").append([batch("a")], None)
    git(tmp_path, "init", "-q", "--bare", "fork.git")
    git(checkout, "config", "remote.origin.pushurl", tmp_path / "fork.git")
    with pytest.raises(Unavailable, match="cannot be read back"):
        git_server.open("first").append([batch("b")], None)


def test_of_several_push_addresses_only_the_one_that_is_read_gets_the_log(git_server, checkout, tmp_path):
    git(tmp_path, "init", "-q", "--bare", "copy.git")
    for url in (tmp_path / "copy.git", git_server.origin):
        git(checkout, "config", "--add", "remote.origin.pushurl", url)
    assert_shares(git_server)
    assert git(tmp_path / "copy.git", "for-each-ref") == ""


def test_a_relative_remote_is_found_from_any_folder_of_the_checkout(git_server, checkout):
    git(checkout, "remote", "set-url", "origin", os.path.relpath(git_server.origin, checkout))
    (checkout / "api").mkdir()
    GitRemote(git_server.home("first"), os.environ, str(checkout / "api")).append([batch("a")], None)
    assert names(everything(git_server.open("second"))) == ["a"]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a folder to another user.")
def test_a_folder_of_another_user_is_a_remote_if_git_is_told_to_trust_it(git_server, checkout):
    os.chown(git_server.origin, 12345, -1)
    git(checkout, "config", "--global", "safe.directory", git_server.origin)
    assert_shares(git_server)


def test_without_origin_it_is_the_only_remote_or_that_of_the_branch(git_server, checkout, tmp_path):
    git(checkout, "remote", "rename", "origin", "team.eu")
    git(checkout, "remote", "add", "other", tmp_path / "other")
    assert git_server.open("first").describe().startswith(str(git_server.origin))
    git(checkout, "switch", "-q", "--detach")
    with pytest.raises(Unavailable, match="several remotes"):
        git_server.open("first")
    git(checkout, "remote", "remove", "other")
    assert_shares(git_server)
    git(checkout, "remote", "remove", "team.eu")
    with pytest.raises(Unavailable, match="has no remote"):
        git_server.open("first")
    with pytest.raises(Unavailable, match="not in a git repository"):
        GitRemote(git_server.home("first"), os.environ, str(tmp_path / "elsewhere"))


@pytest.mark.parametrize(
    ("side", "error", "words"),
    [("receive", ReadOnly, "hidden ref"), ("uploadpack", Unavailable, "cannot be read back")],
)
def test_a_server_that_hides_the_ref_is_named(git_server, side, error, words):
    git(git_server.origin, "config", f"{side}.hideRefs", "refs/brain")
    with pytest.raises(error, match=words):
        git_server.open("first").append([batch("a")], None)


def test_a_ref_that_stays_locked_on_the_server_is_unavailable(git_server, monkeypatch):
    monkeypatch.setattr("central_brain.team.remotes.git._LONGEST_PAUSE", 0)
    remote = git_server.open("first")
    (start,) = remote.append([batch("a")], None).positions
    (git_server.origin / "refs/brain/project.lock").touch()
    with pytest.raises(Unavailable, match=r"cannot be updated.*project\.lock"):
        remote.append([batch("b")], start, directly=True)


@pytest.mark.parametrize("directly", [True, False])
def test_a_push_that_landed_with_no_answer_counts_once(git_server, http, checkout, directly):
    sign_in(checkout)
    second = git_server.open("second")
    (start,) = second.append([batch("a")], None).positions
    http.at_push.append(lambda push: (push(), second.append([batch("c")], None)))
    appended = git_server.open("first").append([batch("b")], start, directly=directly)
    found = everything(second)
    assert names(found) == ["a", "b", "c"]
    assert appended == (start, [found[1].position])


def test_a_push_that_was_cut_off_is_unavailable_or_overtaken(git_server, http, checkout):
    sign_in(checkout)
    first, second = git_server.open("first"), git_server.open("second")
    http.at_push.append(lambda push: None)
    with pytest.raises(Unavailable, match="did not take a push"):
        first.append([batch("lost")], None)
    http.at_push.append(lambda push: second.append([batch("a")], None))
    with pytest.raises(Overtaken):
        first.append([batch("lost")], None, directly=True)
    assert names(everything(first)) == ["a"]


def test_a_transfer_that_keeps_moving_may_outlast_the_limit(git_server, http, checkout):
    sign_in(checkout)
    large = Batch("{}", [Line("entries/a", os.urandom(2_000_000).hex())])
    git_server.open("first").append([large], None)
    git(git_server.checkout("second"), "remote", "set-url", "origin", http.url)
    sign_in(git_server.checkout("second"))
    http.pause = 0.12
    (found,) = everything(git_server.open("second", seconds=3))
    assert found.lines == [large.lines[0].text]


@pytest.fixture
def silent_ssh(checkout, tmp_path):
    """Gives the id of the process that stands for a connection, once it has started."""
    note = tmp_path / "process"
    note.touch()
    git(checkout, "config", "core.sshCommand", script(tmp_path / "ssh", f"echo $$ > {note}; exec sleep 60"))
    git(checkout, "remote", "set-url", "origin", "127.0.0.1:shop.git")
    return lambda: int(wait_for(note.read_text))


@pytest.mark.parametrize("interactive", [True, False])
def test_giving_up_on_a_silent_remote_ends_the_connection(git_server, silent_ssh, interactive):
    with pytest.raises(Unavailable, match="nothing, for 1 second"):
        git_server.open("first", seconds=1, interactive=interactive).read(None)
    assert not is_running(silent_ssh())


def test_a_killed_sync_leaves_no_connection_and_the_next_one_works(git_server, checkout, silent_ssh):
    program = (
        "import os, sys\n"
        "from central_brain.core.home import Home\n"
        "from central_brain.team.remotes.git import GitRemote\n"
        "GitRemote(Home(sys.argv[1], ''), os.environ, sys.argv[2]).read(None)"
    )
    with subprocess.Popen([sys.executable, "-c", program, git_server.home("first").root, checkout]) as sync:
        connection = silent_ssh()
        with pytest.raises(Unavailable, match="still syncing"):
            git_server.open("first", seconds=0.1).read(None)
        sync.send_signal(signal.SIGKILL)
    assert wait_for(lambda: not is_running(connection))
    git(checkout, "remote", "set-url", "origin", git_server.origin)
    assert_shares(git_server)
