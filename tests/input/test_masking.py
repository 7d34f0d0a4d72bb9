"""Tokens are put together from pieces, so that no scanner finds one in this file."""

import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from central_brain.rules.masking import MASK, mask

RANDOM = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hJ3kL6nP9r"
BEGIN, END = (f"-----{word} RSA PRIVATE " + "KEY-----" for word in ("BEGIN", "END"))
PREFIXES = ["sk-", "sk-ant-api03-", "sk-proj-", "ghp_", "gho_", "github_pat_", "glpat-", "AIza", "xoxb-1-"]
TOKENS = [
    *(prefix + RANDOM for prefix in [*PREFIXES, "sk_live_", "rk_test_", "whsec_", "npm_", "hf_", "xai-"]),
    "AKIA" + "Q7W2E9R4T6Y1U3I8",
    ".".join(["eyJ" + RANDOM, "eyJ" + RANDOM, RANDOM]),
    f"{BEGIN}\n{RANDOM}\n{RANDOM}==\n{END}",
    f"{BEGIN}\n{RANDOM}\n{RANDOM}",
]
IN_CONTEXT = [
    ("postgres://app:{}@db/shop", "s3cr@t"),
    ("redis://:{}@cache:6379", "hunter2"),
    ("curl -H 'Authorization: Bearer {}' localhost", "abc123def456"),
    ('{{"Authorization": "Basic {}"}}', "dXNlcjpwYXNz"),
    ("İİ password={} next", "hunter2"),
    ("PGPASSWORD={} psql", "swordfish"),
    ("DB_PASSWORD={} make", "my_secret_word"),
    ("password={}", "supersecret"),
    ("db:\n  password: {}\n", "swordfish"),
    ('password = "{}"', "correct horse battery"),
    ("The password: {}.", "Tr0ub4dor&3"),
    ("api_key: {}", RANDOM),
    ("X-Api-Key: {}", RANDOM),
    ("AWS_SECRET_ACCESS_KEY={}", "/" + RANDOM),
    (r"{{\"client_secret\": \"{}\"}}", RANDOM),
    ("https://localhost/?access_token={}&page=2", RANDOM),
    ("login --token {} --quiet", RANDOM),
    ("connect(password={})", "hunter2"),
]
ORDINARY = [
    "api_key=$API_KEY and password: ${DB_PASSWORD} and Authorization: Bearer $TOKEN",
    "postgres://app:${PASSWORD}@db/shop and http://localhost:8080/a@b and git@host:a/b.git",
    "commit 9fceb02d0ae598e95dc970b74767f19372d61af8, id 123e4567-e89b-12d3-a456-426614174000",
    "token = next(tokens)",
    "max_tokens=100, token=4096",
    "connect(password=password, api_key=settings.api_key, token=access_token)",
    'api_key = os.environ["API_KEY"]',
    "def login(password: str, token: Optional[str] = None, secret: SecretStr):",
    "password: required\n",
    "password: SecretBytes\npassword: hashedPassword\n",
    "if password == other: pass",
    "Reset the password: users forget it. The secret: caching.",
    '{"password": "Password must be 8 characters", "token": "identifier"}',
    "task-management-for-the-whole-team and sk-learn-is-not-the-package-name",
    "Authorization: required for every route. Bearer tokens expire.",
    "api_key: <your key>, token: {{ secrets.TOKEN }}, api_key=YOUR_KEY_HERE",
    "tests/test_token.py::test_password::test_2 PASSED",
    "primary_key=order_id2024, password=********",
]


@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
def test_a_token_is_masked_in_prose_and_in_raw_json(token):
    assert mask(f"Use {token}, then go") == (f"Use {MASK}, then go", 1)
    assert mask(json.dumps("line\n" + token)) == (json.dumps("line\n" + MASK), 1)


@pytest.mark.parametrize(("text", "secret"), IN_CONTEXT)
def test_only_the_value_is_masked_where_its_place_makes_it_a_secret(text, secret):
    assert mask(text.format(secret)) == (text.format(MASK), 1)


@pytest.mark.parametrize("text", ORDINARY)
def test_references_hashes_code_and_prose_stay(text):
    assert mask(text) == (text, 0)


def test_each_secret_counts_once_even_when_two_rules_find_it():
    assert mask(f"token={TOKENS[3]} {TOKENS[0]}") == (f"token={MASK} {MASK}", 2)


FRAGMENTS = [*TOKENS, *PREFIXES, "password", "token", "://", "Authorization: ", "Bearer ", MASK, "x1y2z3w4"]
MIXTURES = st.lists(st.sampled_from([*FRAGMENTS, *"=:@\"' \n\\"]) | st.text(max_size=4)).map("".join)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(MIXTURES)
def test_masking_twice_changes_nothing_more(text):
    masked, count = mask(text)
    assert mask(masked) == (masked, 0)
    assert (count == 0) == (masked == text)


@seed(2)
@settings(max_examples=300, deadline=None, database=None)
@given(MIXTURES, st.sampled_from(PREFIXES), MIXTURES)
def test_no_surroundings_hide_a_token(before, prefix, after):
    body = RANDOM[::-1]
    assert body not in mask(f"{before} {prefix}{body} {after}")[0]
