"""Reading an agent's commands and its last message."""

import pytest

from central_brain.conversation.rules import commands, messages


@pytest.mark.parametrize(
    ("line", "runner"),
    [
        ("cd api && CI=1 uv run --with pytest-cov pytest -q 2>&1 | tail -20", "pytest"),
        (".venv/bin/python -B -m pytest tests/test_a.py", "pytest"),
        ('"/opt/my tools/python3.12" -m unittest', "unittest"),
        ("python manage.py test shop", "manage.py"),
        ("timeout 60 npx vitest run", "vitest"),
        ("pnpm --filter web run test:unit", "pnpm"),
        ("node --import tsx --test", "node"),
        ("go test ./...", "go"),
        ("cargo +nightly test", "cargo"),
        ("./mvnw -B clean verify", "mvnw"),
        ("./gradlew :app:test", "gradlew"),
        ("bundle exec rspec spec/a_spec.rb", "rspec"),
        ("php vendor/bin/phpunit", "phpunit"),
        ("make -j2 test", "make"),
        ("pip install pytest", None),
        ("npm install jest", None),
        ("pytest --version", None),
        ("grep -rn 'a; pytest' .", None),
        ('git commit -m "Fix\nmake test"', None),
        ("cat tests/pytest.ini", None),
    ],
)
def test_a_test_runner_is_known_by_its_place_in_the_line(line, runner):
    assert commands.test_runner(line) == runner


@pytest.mark.parametrize(
    "line",
    [
        "sed -i s/a/b/ x",
        "cat > x <<'E'\nls\nE",
        "echo a>>x",
        "ls | xargs rm",
        "find . -name x -delete",
        "echo $(./generate)",
        "npx jest -u",
        "git -C api stash pop",
        "git checkout main -- x",
        "ruff format .",
        "make gen test",
        "yarn prettier --write src test",
        "git checkout HEAD~1 lib.js",
        "git checkout .",
        "echo a > /tmp/shop/x",
    ],
)
def test_a_command_may_write(line):
    assert commands.may_write(line)


@pytest.mark.parametrize(
    "line",
    [
        "sed -n 1,20p x | grep 'a > b' 2>/dev/null",
        "git -C api status && git stash list; git pull",
        "make -j2 test 2>&1",
        "git checkout -q -b work main",
        "for f in *.py; do wc -l $f; done",
        "brain check",
    ],
)
def test_a_command_only_looks(line):
    assert not commands.may_write(line)


@pytest.mark.parametrize(
    ("line", "output", "exited_badly", "failed"),
    [
        ("pytest | tail", "\x1b[31m1 failed\x1b[0m, 2 passed", False, True),
        ("go test ./...", "--- FAIL: TestA (0.00s)\nFAIL", False, True),
        ("rspec", "3 examples, 1 failure", False, True),
        ("mvn test", "Tests run: 3, Failures: 1, Errors: 0", False, True),
        ("npm test", "Cannot find module 'a'", True, True),
        ("cargo test", "test result: ok. 3 passed; 0 failed; 0 ignored", False, False),
        ("mvn test", "Tests run: 3, Failures: 0, Errors: 0", False, False),
        ("pytest", "3 passed, 1 xfailed", False, False),
        ("pytest && git push", "3 passed\nfatal: no remote", True, False),
        ("pytest | grep FAILED", "", True, False),
    ],
)
def test_a_failed_run_is_told_from_its_words_and_then_its_status(line, output, exited_badly, failed):
    assert commands.tests_failed(line, output, exited_badly) == failed


@pytest.mark.parametrize(
    ("line", "ends"),
    [
        ("pytest -q", True),
        ("npm run build", True),
        ("npm run dev", False),
        ("npm run build && npm start", False),
        ("npm run test:watch", False),
        ("python -m http.server", False),
        ("docker compose up --build", False),
        ("brain ui", False),
    ],
)
def test_a_server_is_no_work_to_wait_for(line, ends):
    assert commands.will_end(line) == ends


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("Done, all tests pass.", "success"),
        ("Done. It is in cart.py.", "claim"),
        ("Added the Oxford comma. Want me to commit?", ""),
        ("I've renamed it everywhere. Does that look right?", ""),
        ("Updated the README. Should I push it or leave it?", ""),
        ("I changed the bucket.", ""),
        ("Changed the rate. 3 tests fail, but they are unrelated.", ""),
        ("Want me to commit?", "question"),
        ("`mul` now multiplies. Want me to commit?", ""),
        ("Set the timeout to 30s. Anything else?", ""),
        ("The test failure came from an off-by-one. I corrected the loop bound.", ""),
        ("The test failed because of the bound, so I changed it.", ""),
        ("Requests over the limit are now blocked with a 429.", ""),
        ("Parsing is done by the lexer.", ""),
        ("Fixed. The 2 failing cases now pass.", "success"),
        ("Done. Before: 3 failing. After: all 40 tests pass.", "success"),
        ("Fixed. The new test fails without the change.", "success"),
        ("One test fails: mul, because it adds. The other tests pass.", "admission"),
        ("I couldn't fix test_mul. The other tests pass.", "admission"),
        ("1 failed, 40 passed. The other tests pass.", "admission"),
        ("There are two stores. Want me to use Redis or Postgres?", "question"),
        ("The deploy needs a key. Can you give me one?", "question"),
        ("I added the bucket. Should the limit be per key or per IP?", "question"),
        ("I added the model. Shall I continue with the views?", "question"),
        ("I added the bucket, but 2 tests still fail.", "admission"),
        ("I changed the rate. P1 waits for your approval.", "admission"),
        ("I'm blocked: there is no staging key.", "admission"),
    ],
)
def test_the_kind_of_a_last_message(message, kind):
    assert messages.kind(message) == kind
