"""Whether a newer entry says something else of the same thing. It reads plain English statements only.

Either both give one subject a value and the values differ, or the newer names what was left behind and the
older still states that.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from central_brain.core.words import listed

_READ_LENGTH, _MOST_CLAUSES, _MOST_VALUE_WORDS = 600, 4, 8
_WORD = r"[\w~/.][\w.+#/:@%-]*[\w+#/%]|\w|[:=](?= )"
_CLAUSE_END = (
    r"[.,;!?](?:\s|$)|[\n(—]| - "
    r"|\b(?:since|because|after(?! \d)|as of|so|but|which|until|instead of|rather than)\b"
)
_FIELD = r"(?m)^[^\n:=]{1,40}[:=](?: .*|$)"
_LABEL = r"(?i)\A(?:update|note|decision|lesson|fact|gotcha|tip|warning|fyi|important|todo)\b[^\n:]{0,14}: "
_ADDS = r"(?i)\b(?:also|another|as well)\b|\btoo(?![\w -])"
_MOVES = "(?:moved|migrated|switched|changed|upgraded|downgraded|raised|lowered|increased|reduced|renamed)"
_MOVED = (
    rf"(?i)\A\s*(?:we |i )?(?:have )?(?:{_MOVES} (?!from |off |to )(.{{1,60}}?)"
    rf"|(.{{1,60}}?) (?:has |have |was |been )*{_MOVES})(?: from \S+)? to (\S+)"
)
_NOISE = listed("a an the our its their now currently today still always all do does anymore longer t s")
_NEGATIONS = listed("not no never don doesn isn aren")
_IS = listed("is are : =")
_HAS_ONE = listed(
    "listen run live default expire time take target deploy go happen start stay cost retry ship point last"
)
_HAS_MANY = listed(
    "use need require allow keep store chose choose picked pick prefer send pin host write support"
)
_PLACES = listed("on in at to through via from under into with as out after every")
_OTHER_LINKS = listed("for of by when if and or per")
_PRONOUNS = listed("we i it this that they you there he she")
_TIMES = listed("ms s m h d sec second min minute hour day week month year")
_SIZES = listed("b kb mb gb tb kib mib gib byte")
_DAYS = listed("monday tuesday wednesday thursday friday saturday sunday")
_OPPOSITES = (
    *(listed("enabled disabled"), listed("on off"), listed("true false"), listed("public private")),
    *(
        listed("required optional"),
        listed("allowed forbidden"),
        listed("hourly nightly daily weekly monthly"),
    ),
)
_DESCRIBES = (
    r".*(?:ed|ing|ble|ive|al|ous|ful|less|ly|ic|ant|ent|ile|ary)|slow|fast|big|large|small|huge|old|new|flaky"
    r"|good|bad|fine|ok|down|up|safe|broken|empty|full|busy|hard|easy|simple|heavy|noisy|long|short|stale|ready"
)
_THING = r"(?:(?:the|our|a|an|using|uses?|on|in|needs?) )*+([\w][\w.+#/-]*[\w+#]|\w)"
_LEFT = (
    rf"\b(?:{_MOVES}"
    r"(?: \S+){0,4}? (?:from|off(?: of)?)|no longer|stopped|replace[ds]|dropped|retired|abandoned|previously"
    r"|formerly|used to be|now\b[^.;]{1,80}?(?:instead of|rather than|, not))"
    rf" (?!by |with ){_THING}"
    r"|(?<![\w.+#/-])([\w.+#/-]++) (?:is|are|was|were|ha(?:s|ve) been) (?:now )?"
    r"(?:retired|removed|dropped|replaced|gone|shut down|decommissioned|no longer used)"
)
_TAKEN_UP = rf"\b(?:to|with|by|favou?r of|(?:dropped|abandoned) \S+ for) {_THING}"
_OF_CHANGE = listed(
    """moved migrated switched changed upgraded downgraded raised lowered increased reduced renamed off away
    stopped replaced replace dropped retired abandoned previously formerly used using be was were ha have been
    removed gone shut down decommissioned instead favour favor over any more"""
)


class Claim(NamedTuple):
    """One clause: "the cache | listens | on 6379"."""

    subject: tuple[str, ...]
    verb: str
    value: tuple[str, ...]
    is_denied: bool
    is_plural: bool

    @property
    def key(self) -> str:
        return f"about:{' '.join(map(_plain, self.subject))}:{self.verb}"


class Statement:
    """An entry's opening, as far as it can be read."""

    def __init__(self, text: str, title: str = "") -> None:
        self._heading = "" if text.lstrip("# ").startswith(title.removesuffix("…")) else title.casefold()
        text = text[:_READ_LENGTH].lstrip("# ").replace("`", "").replace("*", "")
        self._text = text = re.sub(_LABEL, "", re.sub(r"[^\S\n]+", " ", text))
        # Above other lines, "Status: done" is a field of a form that many entries fill in.
        prose = re.sub(_FIELD, "", text) if "\n" in text.strip() else text
        clauses = [each for each in re.split(_CLAUSE_END, prose) if each.strip()][:_MOST_CLAUSES]
        read = [_claim(each) for each in clauses]
        self.opening = read[0] if read else None
        moved = [_claim(f"{m[1] or m[2]} is {m[3]}") for each in clauses if (m := re.match(_MOVED, each))]
        self.claims = [claim for claim in (*read, *moved) if claim]
        self._adds = bool(clauses and re.search(_ADDS, clauses[0]))
        self._aside = re.findall(r"\(([^()]*)\)", prose)[:1]
        self.left = {_plain(first or second) for first, second in re.findall(_LEFT, text, re.I)}
        self._is_news = bool(self.left or any(moved) or re.search(r"(?i)\bnow\b", text))

    @property
    def keys(self) -> set[str]:
        """What it is indexed under."""
        return self._keys(left=self.left, has=self._held())

    @property
    def sought(self) -> set[str]:
        """The keys of those that it may overtake, or be overtaken by."""
        return self._keys(left=self._held(), has=self.left)

    def overtakes(self, older: "Statement") -> bool:
        if not (old := older.opening) or self._adds:
            return False
        if not (is_news := self._is_news):
            # Under two headings, or with a condition, the same words may speak of two things.
            marks = ((self._heading, older._heading), (self._aside, older._aside))
            is_apart = any(ours and theirs and ours != theirs for ours, theirs in marks)
            return bool(not is_apart and self.opening and _differ(old, self.opening, is_news))
        return any(_differ(old, claim, is_news) for claim in self.claims) or (
            not old.is_denied and any(self._leaves(word, old, older) for word in self.left & older._held())
        )

    def _keys(self, **kinds: set[str]) -> set[str]:
        named = {f"{kind}:{word}" for kind, words in kinds.items() for word in words}
        return named | {claim.key for claim in self.claims}

    def _held(self) -> set[str]:
        """What its opening states: the value, or a lone subject, as in "Jenkins runs our deploys"."""
        claim = self.opening
        if not claim or not self.left.isdisjoint(map(_plain, claim.value)):
            return set()  # The report of a change stays true after the next one.
        named = (*claim.value[:_MOST_VALUE_WORDS], *(claim.subject if len(claim.subject) == 1 else ()))
        return set(_content(named)) - self.left

    def _leaves(self, word: str, old: Claim, older: "Statement") -> bool:
        """Whether it leaves that word behind in the very matter that the older one speaks of."""
        own = [each for each in _content(_words(self._text)) if each not in _OF_CHANGE and each != word]
        theirs = [each for each in _content((*old.subject, *old.value)) if each != word]
        taken_up = {_plain(each) for each in re.findall(_TAKEN_UP, self._text, re.I)} - set(theirs)
        if taken_up & set(map(_plain, _words(older._text))) - {word}:
            return False
        if len(set(own) - taken_up) == 0 or not theirs:
            return old.verb in _HAS_MANY and not old.subject
        qualifiers = {second: first for first, second in pairwise(_content(_words(self._text), gaps=True))}
        for first, second in pairwise(_content((*old.subject, "", *old.value), gaps=True)):
            other = qualifiers.get(second)
            if first and second and other in own and other != first != word:
                return False  # "The analytics database" is not "the project database".
        return 2 * len(set(theirs) & set(own)) >= len(set(theirs))


def _words(text: str) -> list[str]:
    return re.findall(_WORD, text)


def _plain(word: str) -> str:
    word = word.casefold()
    if len(word) < 3 or not word.isalpha() or word.endswith(("ss", "is", "us")):
        return word
    return {"goes": "go", "retries": "retry", "does": "do"}.get(word, word.removesuffix("s"))


def _content(words: Sequence[str], *, gaps: bool = False) -> list[str]:
    """The words that name something. With `gaps`, each of the others is an empty string."""
    empty = (_NOISE, _NEGATIONS, _IS, _PLACES, _OTHER_LINKS, _PRONOUNS, ("use",))
    found = ["" if any(each in kind for kind in empty) else each for each in map(_plain, words)]
    return found if gaps else [each for each in found if each]


def _claim(clause: str) -> Claim | None:
    words = ["is" if word.lower() in ("isn", "aren") else word for word in _words(clause)]
    is_denied = not _NEGATIONS.isdisjoint(map(str.lower, _words(clause)))
    words = [word for word in words if word.lower() not in _NOISE | _NEGATIONS or word == "A"]
    words = words[1:] if words[:1] == ["A"] else words
    verbs = [at for at, word in enumerate(words) if word.lower() in _IS] or [
        at for at, word in enumerate(words) if _plain(word) in _HAS_ONE | _HAS_MANY
    ]
    # A first word that may be a verb is the subject if another follows: "Deploys go through Jenkins".
    at = next((at for at in verbs if at), 0)
    if not verbs or at == len(words) - 1:
        return None
    subject = tuple(word for word in words[:at] if word.lower() not in ("we", "i"))
    verb = "is" if words[at].lower() in _IS else _plain(words[at])
    verb = "use" if verb in ("chose", "choose", "picked", "pick", "prefer") else verb
    is_an_order = at == 0 and verb != "use"
    if is_an_order or (verb == "is" and not subject) or any(word.lower() in _PRONOUNS for word in subject):
        return None
    return Claim(subject, verb, tuple(words[at + 1 :]), is_denied, words[at].lower() == "are")


def _differ(old: Claim, new: Claim, is_news: bool) -> bool:
    if old.key != new.key:
        return False
    first, second = (list(map(_plain, claim.value)) for claim in (old, new))
    if old.is_denied or new.is_denied or first == second:
        return first == second and old.is_denied != new.is_denied
    start = _in_common(first, second)
    end = _in_common(first[start:][::-1], second[start:][::-1])
    before, after = (claim.value[start : len(claim.value) - end] for claim in (old, new))
    if not (0 < len(before) <= 3 and 0 < len(after) <= 3):
        return False
    changed = set(map(_plain, (*before, *after)))
    if any(changed <= kind for kind in (*_OPPOSITES, _DAYS)):
        return True
    if changed & (_PLACES | _OTHER_LINKS | _DAYS):
        return False
    if before[0][0].isdigit() and after[0][0].isdigit():
        units = [list(map(_plain, each[1:])) for each in (before, after)]
        is_amount = units[0] == units[1] or any({*units[0], *units[1]} <= kind for kind in (_TIMES, _SIZES))
        # In "is 100 for plan 1", the second number says what the first is about.
        return is_amount and not any(word[0].isdigit() or word == "for" for word in first[:start])
    if not _OTHER_LINKS.isdisjoint(first[:start]) or (start and first[start - 1] not in _PLACES):
        return False
    if old.verb == "is":
        has_one = is_news or not old.is_plural or start > 0
    elif old.verb == "use":
        has_one = is_news or "for" in first[len(first) - end :]
    else:
        has_one = start > 0  # It runs on one thing, but may run many.
    return has_one and _is_name(before) and _is_name(after)


def _in_common(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))


def _is_name(words: Sequence[str]) -> bool:
    """A product, a path or a lone noun, not a description such as "backed up"."""
    if len(words) == 1 and words[0].isalpha() and words[0].islower():
        return not re.fullmatch(_DESCRIBES, words[0])
    return not any(word.replace("-", "").isalpha() and word.islower() for word in words) or (
        len(words) == 1 and any(character.isdigit() for character in words[0])
    )
