"""What an agent's last message says: that it is done, or that it needs the user."""

import re

_CLAIM = re.compile(
    r"^\W*(?:all |everything )?"
    r"(?:done|finished|completed?|fixed|implemented|resolved|shipped|all set)\b(?! with\b)"
    r"|\b(?:is|are|it's|that's|everything's|i'm|we're|i am|been)(?: now| all| fully)* "
    r"(?:done|finished|completed?|fixed|implemented|resolved|working|ready|in place|green)\b"
    r"|\b(?:i|we)(?:'ve| have)?(?: now| successfully| fully)* "
    r"(?:finished|completed|fixed|implemented|resolved)\b"
    r"|\b(?:task|goal|work|implementation|feature|fix) (?:completed?|done|finished)\b"
    r"|\b(?:tests?|checks?|suite|everything)(?: now| all| are| is)* (?:pass(?:es|ed|ing)?|green|works)\b"
    r"|\bready (?:to|for) (?:merge|review|ship)|\b(?:now works|works now|good to go)\b|完成|完了"
)
_HEDGE = re.compile(
    r"\b(?:not|no|never|once|when|until|if|before|after|whether|unless|almost|nearly|partly|partially|half|"
    r"will|would|should|need|needs|only|some)\b|n't|未|没"
)
_ASKS = re.compile(
    r"[?？](?:\W*$|\s)|\b(?:let me know|please (?:confirm|choose|tell|provide|advise))\b", re.M
)
_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.S)
_READ = 4000


def claims_completion(message: str) -> bool:
    for sentence in re.split(r"(?<=[.!?;。？])\s+|\n|, but ", _plain(message)):
        found = _CLAIM.search(sentence)
        if (
            found
            and not _HEDGE.search(sentence[: found.end()])
            and not sentence.rstrip().endswith(("?", "？"))
        ):
            return True
    return False


def asks_the_user(message: str) -> bool:
    return bool(_ASKS.search(_plain(message)[-800:]))


def _plain(message: str) -> str:
    ends = message if len(message) <= 2 * _READ else f"{message[:_READ]}\n{message[-_READ:]}"
    return _CODE.sub("it", ends).lower().replace("’", "'").replace("*", "")
