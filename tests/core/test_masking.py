"""Tokens are put together from pieces, so that no scanner finds one in this file."""

import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from central_brain.core.masking import holds_vendor_secret, mask
from central_brain.core.text import MASK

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
    # Names
    *((name + "={} make", "hunter2") for name in ("SMTP_PASS", "ADMIN_PW", "MYSQL_PWD", "PGPASS", "PASS")),
    *((name + "={}", "swordfish") for name in ("MAIL_PASS", "DB_PASSWORD_PROD", "REDIS_PASS_2", "SSHPASS")),
    *((name + "={}", RANDOM) for name in ("SECRET_KEY_BASE", "JWT_SECRET_EU", "STRIPE_KEY", "API_KEY_V2")),
    *((name + ": {}", RANDOM) for name in ("secret_key_base", "MAPS_KEY_IOS", "deployTokenEurope")),
    ("APP_SECRET_SALT={}", "pepper2024"),
    ("APP_KEY={}", f"base64:{RANDOM}="),
    ("DB_PASSWORD={} sh t.sh", "test12345"),
    ("test_login[password={}]", "short1"),
    ("! grep -q 'password={}' app.log", "hunter2"),
    ("auth: {{ user: 'bob', pass: '{}' }}", "swordfish"),
    ("user=bob pass={}", "hunter2"),
    ("smtp_pass: {}", "hunter2"),
    (r"ok\nSMTP_PASS={}\nnext", "hunter2"),
    ("run --db-password {} --quiet", "hunter2"),
    ("password: {} for staging", "hunter2"),
    ("password: {} for staging", "super-secret-123"),
    ("password:{}", "hunter2"),
    ("SESSION_SECRET={}", "keyboardcat"),
    ("LICENSE_KEY={}", "AB12-CD34-EF56-GH78"),
    ("PROXY_PASS={}", "hunter22"),
    # Odd characters
    ("postgres://app:{}@db/shop", "{ab1"),
    *(("password={} next", odd) for odd in ("ab/cd12", "ab[cd12", "Xk9[2mQ]z", "[abc123", "p4ss[w0rd]")),
    *(("DB_PASSWORD={} make", odd) for odd in ("abc[123]", "ab,cd12", "ab(cd12", "/9fQ/x2")),
    ('password: "{}"', "ab[cd"),
    # URLs and connection strings
    ("postgres://postgres:{}@localhost/test", "postgres"),
    *(
        (url, odd)
        for url in ("postgres://app:{}@db/shop", "see https://bob:{}@example.invalid/a@b.")
        for odd in ("ab/cd", "ab[cd]", "[ab1", "a?b#c", "p@ss/w0rd", "%40b1", "it's", "a:b", "*a1", "/ab+c=")
    ),
    ("amqp://app:{}@queue:5672", "123/abc"),
    ("smtp://bob@example.invalid:{}@mail:587", "hunter2"),
    *(("Server=db;Uid=sa;Pwd={};Port=1", odd) for odd in ("hunter2", "tiger", "a b,c&d", "{a;b}", "/ab/c")),
    ("Pwd={};", "hunter2"),
    ("Pwd={};Server=db", "swordfish"),
    ('"Data Source=db;User Id=sa;Password={}"', "ab(cd"),
    ("jdbc:mysql://db/shop?user=app&password={}&ssl=true", "hunter2"),
    # Commands
    *((f"curl -s {flag}admin:{{}} localhost", "swordfish") for flag in ("-u ", "-u", "--user ", "--user=")),
    ("curl -su admin:{} localhost", "admin"),
    ("curl localhost \\\n  -u 'admin:{}'", "two words"),
    ("docker run -u 1000:1000 tools curl -u admin:{} web", "1234"),
    ("fetch --user admin:{}", "swordfish"),
    ("http -a admin:{} localhost", "swordfish"),
    ("mysql -u root -p{} shop", "swordfish"),
    ("mysql -uroot -p{}", "1234"),
    ("mysqldump -h db -p'{}' shop", "two words"),
    ("sshpass -p {} ssh -p 22 host", "swordfish"),
    ("redis-cli -h cache -a {} ping", "swordfish"),
    ("docker login -u bob -p {} registry", "swordfish"),
    ("openssl rsa -passin pass:{}", "swordfish"),
    ("keytool -list -storepass {}", "swordfish"),
    # SQL and settings files
    ("CREATE ROLE app WITH LOGIN PASSWORD '{}';", "two words"),
    ("alter user app with encrypted password '{}'", "swordfish"),
    ("WITH PASSWORD '{}'", "it''s"),
    ("CREATE USER 'app'@'%' IDENTIFIED BY '{}';", "swordfish"),
    ("IDENTIFIED WITH mysql_native_password BY '{}'", "swordfish"),
    ("create user app identified by {};", "tiger"),
    ("SET PASSWORD FOR app = '{}'", "swordfish"),
    ("machine db login bob password {}", "hunter2"),
    ("<password>{}</password>", "swordfish"),
    ("port 6379\nrequirepass {}\n", "swordfish"),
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
    # Prose
    "Password: 12-character minimum",
    "access_token: 15-minute lifetime",
    "password: 8-64 characters. Password: 12+ characters. password: 1024 bytes at most",
    "token: base64-encoded JSON, secret: 256-bit, api_key: 32-byte-long value",
    "password: argon2id hash; password: SHA-256 with a salt; token: OAuth2/OIDC only",
    "password: case-sensitive\npassword: auto-generated\n",
    "password: letters/digits only. token: https://example.invalid/tokens2",
    '{"password": "12-character minimum"}',
    "Each row is identified by 'name'. Use the --password option.",
    'print("Enter the password " + name + " chose")',
    "password: min-length-12 enforced, Token: 15m-lifetime, token: src/auth/token2.py:12",
    "SHOULD_PASS=always PROXY_PASS=http://web:8080 gh auth login -p https; ls -a dir:name2",
    # Scripts
    "gradle :auth-token:compileJava11",
    "npm run test:token:integration2",
    "yarn test:password:e2e && npm run token:refresh-v2 && rake db:secret:rotate_2024",
    '{"password:reset2": "node reset.js"}',
    # Names that hold no secret
    "BYPASS=1 BYPASS=everything COMPASS=north-east2 GIT_ASKPASS=/usr/bin/true",
    "PWD=/home/x OLDPWD=/srv/app2 PWD=/workspace pwd: /opt/app2",
    "--- PASS: TestX (0.00s)\n--- PASS: TestLogin2/case_1\nPASS: tests/run2.sh\nPASS=1234 FAIL=0",
    "first_pass=results2 render_pass: shadow2d proxy_pass: backend1 pass: 10/12 pass=120ms",
    "SECRET_KEY_FILE=keys/app2024.pem PASSWORD_MIN_LENGTH=1000 TOKEN_URL=auth0domain/token",
    "SSH_KEY_NAME=deploy2024key CACHE_KEY=9fceb02d0ae598e95dc9 AWS_SECRET_NAME=prod/db2",
    "password=args[0] password=rows[i + 1] password: Dict[str, int] token=b64decode(raw)",
    'SECRET_KEY=os.getenv("KEY") password=[first, second] password=[redacted]',
    # Commands and URLs
    "docker run -u 1000:1000 app",
    "docker exec --user app:staff web ls; docker run -u $(id -u):$(id -g) app",
    "run --user 1000:1000; run --user node:node; date -u +%H:%M; rsync -u host:dir2 .",
    'curl -u "$USER:$PASSWORD" localhost; curl -u bob localhost',
    "mysql -u root -p shop; mysql -P3306; mysql -p$PASSWORD; mkdir -p mysql; ssh -p2222 host",
    "docker run --name mysql -p3306:3306 mysql; docker run --name mongo -p 27017 mongo",
    "CREATE ROLE app PASSWORD '${PASSWORD}'; ALTER USER app PASSWORD '%s'",
    "http://localhost:5173/@vite/client https://host:8443?to=a@b.c http://[::1]:80/a@b",
    "git+ssh://git@example.invalid:a/b.git@v1 docker://alpine:3@sha256:9fceb02d file://C:/a/@b",
    "\x1b[32m--- PASS\x1b[0m: TestX2 \x1b[1mPassword:\x1b[0m 12-character minimum",
]
# Raw, in JSON, in JSON inside JSON, and in source.
COLOURS = ["\x1b[1;31m", "\x1b[m\x1b[K", "\x1b(B", r"\u001b[0m", r"\\u001B[38;5;9m", r"\033[1m", r"\x1b[1m"]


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


@pytest.mark.parametrize("code", COLOURS)
def test_a_colour_code_before_or_inside_a_token_does_not_hide_it(code):
    for token in TOKENS:
        split = f"{token[:2]}{code}{token[2:12]}{code}{token[12:]}"
        for text in (f"found{code}{token}{code} here", f"found {code}{split}{code} here"):
            assert mask(text) == (text.replace(split, MASK).replace(token, MASK), 1)
            assert holds_vendor_secret(text)


@pytest.mark.parametrize("code", COLOURS)
def test_a_colour_code_anywhere_does_not_hide_a_password(code):
    for template, secret in IN_CONTEXT:
        before, after = template.format("\0").split("\0")
        before, secret, after = (code.join(part) for part in (before, secret, after))
        if "\\" not in template:  # A code cannot stand inside an escape.
            assert mask(before + code + secret + code + after) == (before + code + MASK + code + after, 1)


def test_a_made_up_password_is_no_vendors_secret():
    made_up = [text.format(secret) for text, secret in IN_CONTEXT]
    assert not any(map(holds_vendor_secret, [*made_up, *ORDINARY]))


def test_each_secret_counts_once_even_when_two_rules_find_it():
    assert mask(f"token={TOKENS[3]} {TOKENS[0]}") == (f"token={MASK} {MASK}", 2)


FRAGMENTS = [*TOKENS, *PREFIXES, "password", "token", "://", "Authorization: ", "Bearer ", MASK, "x1y2z3w4"]
FRAGMENTS += [*COLOURS, *"\x1b[];/", "_PASS", "Uid=a;Pwd=", "curl -u a:", "mysql -p", "WITH PASSWORD '"]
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
