"""What an agent's last message says: that it is done, or that it needs the user."""

import re

_CLAIM = re.compile(
    r"^\W*(?:all |everything |successfully )?"
    r"(?:done|finished|completed?|fixed|implemented|resolved|all set)\b"
    r"|(?<!\d )\b(?:is|are|it's|that's|everything's|i'm|we're|i am|been)(?: now| all| fully)* "
    r"(?:done|finished|completed?|fixed|implemented|resolved|met|in place|green|working(?! on))\b"
    r"|\b(?:i|we)(?:'ve| have)?(?: now| successfully| fully)* (?:finished|completed|fixed|implemented)\b"
    r"|\b(?:task|goal|work|implementation|feature|fix) (?:completed?|done|finished|is ready)\b"
    r"|\b(?:tests?|checks?|suite|everything)(?: now| all| are| is)* (?:pass(?:es|ed|ing)?|green|works)\b"
    r"|\bready (?:to|for) (?:merge|review|ship)|\b(?:now works|works now|good to go)\b|完成|完了"
)
_HEDGE = re.compile(
    r"\b(?:not|never|once|when|until|if|before|whether|unless|almost|nearly|partly|partially|half|"
    r"will|would|should|need|needs|only|some)\b|n't|未|没"
)
_ADMITS = re.compile(
    r"\b[1-9]\d* (?:tests? )?(?:still )?fail(?:s|ing)?\b(?! tests?)|\b(?:but|still) fail|\bw\d+ remains?\b"
    r"|\b(?:couldn't|could not|can't|cannot|unable to) (?:finish|complete)|\bnot (?:yet )?(?:done|finished)"
)
_ASKS = re.compile(
    r"[?？](?:\W*$|\s)|\blet me know (?:which|whether|how|what)|\bplease (?:confirm|choose|tell|provide)",
    re.M,
)
_CLAUSE_END = re.compile(r"(?<=[.!?;。？])\s+|\n|, (?:but|and) | ?[—–] ?| - ")
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.S)
_READ = 4000


def claims_completion(message: str) -> bool:
    """A clause says that it is done, and nothing in the message admits that it is not."""
    text = _plain(message)
    return not _ADMITS.search(text) and any(map(_is_claim, _CLAUSE_END.split(text)))


def _is_claim(clause: str) -> bool:
    found = _CLAIM.search(clause)
    return bool(
        found and not _HEDGE.search(clause[: found.end()]) and not clause.rstrip().endswith(("?", "？"))
    )


def asks_the_user(message: str) -> bool:
    return bool(_ASKS.search(_plain(message)[-800:]))


def _plain(message: str) -> str:
    ends = message if len(message) <= 2 * _READ else f"{message[:_READ]}\n{message[-_READ:]}"
    return _CODE.sub("it", ends).lower().replace("’", "'").replace("*", "")
