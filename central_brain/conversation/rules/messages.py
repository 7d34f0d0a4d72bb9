"""What an agent's last message says: that it is done, that it is not, or that it needs the user."""

import re

_CLAIM = re.compile(
    r"^\W*(?:all |everything |successfully )?"
    r"(?:done|finished|completed?|fixed|implemented|resolved|all set)\b"
    r"|(?<!\d )\b(?:is|are|it's|that's|everything's|i'm|we're|i am|been)(?: now| all| fully)* "
    r"(?:done|finished|completed?|fixed|implemented|resolved|met|in place|green|working(?! on))\b"
    r"(?! (?:by|in|via|using|through)\b)"
    r"|\b(?:i|we)(?:'ve| have)?(?: now| successfully| fully)* (?:finished|completed|fixed|implemented)\b"
    r"|\b(?:task|goal|work|implementation|feature|fix) (?:completed?|done|finished|is ready)\b"
    r"|\b(?:tests?|checks?|suite|everything)(?: now| all| are| is)* (?:pass(?:es|ed|ing)?|green|works)\b"
    r"|\bready (?:to|for) (?:merge|review|ship)"
    r"|\b(?:now (?:works|pass(?:es)?)|works now|good to go)\b|完成|完了"
)
_HEDGE = re.compile(
    r"\b(?:not|never|once|when|until|if|before|whether|unless|almost|nearly|partly|partially|half|"
    r"will|would|should|need|needs|only|some|other|rest|remaining)\b|n't|未|没"
)
_ADMITS = re.compile(
    r"\b(?:[1-9]\d*|tests?|cases?|but|still) (?:still |now )?fails?\b(?! (?:without|before|on the old))"
    r"|\b(?:is|are|still) (?:now )?failing\b"
    r"|\b(?:couldn't|could not|can't|cannot|unable to) (?:finish|complete|fix)"
    r"|\bnot (?:yet )?(?:done|finished)"
    r"|\bw\d+ remains?\b|\bi(?:'m| am) (?:blocked|stuck)\b|\b(?:goal|g\d+) is (?:now )?blocked"
    r"|\b(?:wait(?:s|ing)? (?:for|on)|awaits?|needs?) (?:your|the owner)"
)
_ASKS = re.compile(
    r"[?？](?:\W*$|\s)|\blet me know (?:which|whether|how|what)|\bplease (?:confirm|choose|tell|provide)",
    re.M,
)
_CLAUSE_END = re.compile(r"(?<=[.!?;。？])\s+|\n|, (?:but|and) | ?[—–] ?| - ")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.S)
_READ = 4000
# These are compiled only when a message comes to them.
_SUCCESS = r"\b(?:pass(?:es|ed|ing)?|green|works|working|fixed|resolved)\b"
_COUNTS_FAILURES = r"\b[1-9]\d* (?:tests? )?fail(?:ed|ing)\b"
_EXCUSES = r"pre-?existing|unrelated|already fail"
_REPORTS = (
    r"(?:^\W*|\bi(?:'ve| have)? (?:also |just |now )?|\b(?:been|is now|are now) )"
    r"(?:add|chang|updat|remov|renam|mov|replac|edit|creat|delet|refactor|correct|adjust|switch|bump|appli"
    r"|extract|simplifi|revert|convert|wir|clean|tweak|patch|modifi|reword|insert)ed\b"
    r"|\bi (?:re)?wrote\b|\bi made\b"
)
_OFFERS = r"\b(?:want|like) me to\b"
_WRAPS_UP = r"\b(?:commit|push|pr|pull request|anything else)\b"
_GOES_ON = r"\b(?:continue|proceed|go ahead|go on|keep going|carry on|move on)\b"
_CHOOSES = r"\b(?:which|what|where|how|who|whether|or|please)\b"

CLAIMS = ("claim", "success")


def kind(message: str) -> str:
    """`success` says that it works, and `claim` only that it is done. `admission` says that it is not.

    A `question` waits for the user. Anything else signs off, and its kind is empty.
    """
    text = _plain(message)
    if claims_completion(message):
        claims = filter(_is_claim, _CLAUSE_END.split(text))
        return "success" if any(re.search(_SUCCESS, clause) for clause in claims) else "claim"
    if _ASKS.search(text[-800:]) and (_admits(text) or not _signs_off(text)):
        return "question"
    return "admission" if _admits(text) and not re.search(_EXCUSES, text) else ""


def _admits(text: str) -> bool:
    """A count of failures may be of the past, and then a claim or an edit follows it."""
    clauses = _CLAUSE_END.split(text)
    counts = [number for number, clause in enumerate(clauses) if re.search(_COUNTS_FAILURES, clause)]
    is_mended = counts and any(_is_claim(each) or re.search(_REPORTS, each) for each in clauses[counts[-1] :])
    return bool(_ADMITS.search(text) or (counts and not is_mended))


def _signs_off(text: str) -> bool:
    """It states something, and asks nothing that the work has to wait for."""
    clauses = [clause for clause in _CLAUSE_END.split(text) if clause.strip()]
    stated = [clause for clause in clauses if not _ASKS.search(clause)]
    reports = any(re.search(_REPORTS, clause) for clause in stated)
    return bool(stated) and all(
        not re.search(_GOES_ON, clause)
        and (
            re.search(_WRAPS_UP, clause)
            or ((reports or re.search(_OFFERS, clause)) and not re.search(_CHOOSES, clause))
        )
        for clause in clauses[-12:]
        if _ASKS.search(clause)
    )


def claims_completion(message: str) -> bool:
    """A clause says that it is done, and nothing in the message admits that it is not."""
    text = _plain(message)
    return not _admits(text) and any(map(_is_claim, _CLAUSE_END.split(text)))


def _is_claim(clause: str) -> bool:
    found = _CLAIM.search(clause)
    return bool(
        found and not _HEDGE.search(clause[: found.end()]) and not clause.rstrip().endswith(("?", "？"))
    )


def _plain(message: str) -> str:
    ends = message if len(message) <= 2 * _READ else f"{message[:_READ]}\n{message[-_READ:]}"
    return _CODE.sub("it", ends).lower().replace("’", "'").replace("*", "")
