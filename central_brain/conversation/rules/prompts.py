"""Which prompts deserve recall, and which entries are worth interrupting them for."""

from collections.abc import Mapping, Sequence

from central_brain.core import words

_MOST_TERMS = 40
_ENDS = 1000
_MACHINE_TAGS = """task-notification system-reminder local-command-stdout local-command-stderr
local-command-caveat command-name command-message bash-input bash-stdout bash-stderr teammate-message
subagent_notification environment_context user_shell_command turn_aborted hook_prompt central-brain"""
_MACHINE_OPENINGS = (
    *(f"<{tag}{end}" for tag in _MACHINE_TAGS.split() for end in "> "),
    "[Request interrupted",
    "Stop hook feedback:",
    "This session is being continued from a previous",
)
_CHAT = """actually again ahead all already also anyway anything back before bit cool continue didn doesn don
done else even everything fine get go going good got great guess hello help here hey hi hmm isn just keep know
let lets like look looks lot make maybe more much need no not now oh ok okay one out proceed quite really
remember remind right see some something sorry sounds still sure tell thank thanks thing things think too try
up very want way well went wondering yeah yep yes
为什 一下 可以 继续 谢谢 请问 是不 不是 现在 一个 如何"""
_CHORES = "add change check code file files fix fixed new please run test tests update use used using work"
_CHAT_WORDS, _CHORE_WORDS = frozenset(_CHAT.split()), frozenset(_CHORES.split())
_SENTENCE_ENDS = (". ", "? ", "! ", "; ", "。", "？", "！")
_CLOSE, _COMPANION, _UNRELATED = 0.61, 0.46, 0.25
_PARTICLES = "的了这那们么吗呢吧我你"
_KOREAN_ENDINGS = "에를을는은요했왜"


def is_machine_written(prompt: str) -> bool:
    return prompt.lstrip().startswith(_MACHINE_OPENINGS)


def excerpt(text: str) -> str:
    """A long text's two ends, where the request is; what lies between is usually pasted."""
    return text if len(text) <= 2 * _ENDS + 1 else f"{text[:_ENDS]}\n{text[-_ENDS:]}"


def subject(text: str) -> list[str]:
    """The terms that say what a prompt is about."""
    return both_ends([term for term in words.terms(text) if not _is_chat(term)])


def both_ends(terms: list[str]) -> list[str]:
    return terms if len(terms) <= _MOST_TERMS else terms[: _MOST_TERMS * 2 // 3] + terms[-_MOST_TERMS // 3 :]


def has_subject(terms: Sequence[str]) -> bool:
    return len(terms) >= 2 and not _CHORE_WORDS.issuperset(terms)


def is_same_failure(seen: Sequence[str], recorded: Sequence[str]) -> bool:
    """Whether the shorter of two errors is mostly found in the other. Numbers differ from run to run."""
    first, second = ({term for term in terms if not term.isdigit()} for terms in (seen, recorded))
    shared, fewest = len(first & second), min(len(first), len(second))
    if shared < 2:
        return shared == 1 and first == second
    # In a short message, the one word that differs is usually the name of what went wrong.
    return shared > fewest * (0.8 if fewest < 8 else 0.6)


class Candidate:
    """An entry that search found. It has no closeness without a model, or until it is embedded."""

    def __init__(
        self, id: int, title: str, matched: Sequence[str], closeness: float | None, is_record: bool = False
    ) -> None:
        self.id, self.title, self.matched, self.closeness = id, title, matched, closeness
        self.is_record = is_record
        """A digest or a tracker's item. Among hundreds, one has some words of any prompt."""


class Judge:
    """Weighs a prompt's terms: about 1 for a word that one document holds, less for a common one."""

    def __init__(self, text: str, frequencies: Mapping[str, int], total: int) -> None:
        self._weights = {term: _weight(term, held, total) for term, held in frequencies.items()}
        for end in _SENTENCE_ENDS:
            text = text.replace(end, "\n")
        self._sentences = [self._weights.keys() & words.split(line) for line in text.split("\n")]

    def keep(self, candidates: Sequence[Candidate]) -> list[int]:
        """The ids worth showing. Beside one that convinces, those a little less close may come too."""
        convincing = [self._convinces(each) for each in candidates]
        return [
            each.id
            for each, sure in zip(candidates, convincing, strict=True)
            if sure or (any(convincing) and self._strength(each) >= _COMPANION)
        ]

    def _convinces(self, candidate: Candidate) -> bool:
        if self._strength(candidate) >= _CLOSE:
            return True
        matched = set(candidate.matched)
        if not has_subject(candidate.matched) or self._sum(matched) < 1:
            return False
        if candidate.is_record and candidate.closeness is None:
            return self._share(matched) >= 0.85
        if candidate.closeness is None:
            return self._share(matched) >= 0.65 or self._is_named(matched, candidate.title)
        return candidate.closeness >= _UNRELATED and self._is_named(matched, candidate.title)

    def _strength(self, candidate: Candidate) -> float:
        if candidate.closeness is None:
            return 0.0
        return candidate.closeness + 0.3 * self._share(set(candidate.matched))

    def _is_named(self, matched: set[str], title: str) -> bool:
        """Chat dilutes a prompt, but not the sentence that asks, nor the title of what it speaks of."""
        if self._sum(matched) < 1.2:
            return False
        for sentence in self._sentences:
            if self._sum(sentence & matched) >= max(1.2, 0.8 * self._sum(sentence)):
                return True
        stems, named = {term[:5] for term in matched}, subject(title)
        return sum(term[:5] in stems for term in named) >= max(2, 0.6 * len(named))

    def _share(self, matched: set[str]) -> float:
        return self._sum(matched) / sum(self._weights.values())

    def _sum(self, terms: set[str]) -> float:
        return sum(self._weights[term] for term in terms)


def _is_chat(term: str) -> bool:
    # A pair of characters with a particle or hiragana in it is grammar, or straddles two words.
    if not term.isascii() and any(c in _PARTICLES or "\u3041" <= c <= "\u309f" for c in term):
        return True
    return term in _CHAT_WORDS or term[-1] in _KOREAN_ENDINGS


def _weight(term: str, held_by: int, total: int) -> float:
    rarity = words.rarity(held_by, total)
    if term in _CHORE_WORDS:
        return min(rarity, 0.3)
    if term >= "\u0e00":  # Pairs of characters overlap, and most unknown ones are no words at all.
        return rarity * (0.7 if held_by else 0.25)
    return rarity
