"""Reading a file of questions."""

from central_brain.core import decoding, documents, limits
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, expand_user
from central_brain.history.rules import privacy

_HELP = "brain eval --help"


def read(env: Env, path: str) -> list[str]:
    """The distinct questions, without private text. A repeat would narrow the interval and add nothing."""
    text = _text(env, path)
    if path.lower().endswith((".yaml", ".yml", ".json")):
        found = [privacy.clean(question) for question in _listed(documents.parse(text, path), path)]
    else:
        lines = (line.strip() for line in privacy.clean_lines(text))
        found = [line for line in lines if not line.startswith("#")]
    if questions := list(dict.fromkeys(filter(asks_something, found))):
        return questions
    raise BrainError("invalid_input", f"{path} holds no question.", _HELP)


def asks_something(cleaned: str) -> bool:
    return bool(cleaned.replace(privacy.HIDDEN, "").strip())


def _text(env: Env, path: str) -> str:
    try:
        with open(expand_user(env, path), "rb") as file:
            data = file.read(limits.INPUT_BYTES + 1)
    except OSError as error:
        message = f"{path} cannot be read: {error.strerror}. It should hold one question a line."
        raise BrainError("invalid_input", message, _HELP) from None
    if len(data) > limits.INPUT_BYTES:
        raise BrainError("too_large", f"{path} is larger than {limits.INPUT_BYTES // 2**20} MiB.", _HELP)
    return decoding.saved_text(data, path)


def _listed(document: object, path: str) -> list[str]:
    items = document.get("questions") if isinstance(document, dict) else document or []
    if not isinstance(items, list):
        raise BrainError("invalid_input", f"{path} must hold a list, alone or under `questions`.", _HELP)
    questions = []
    for number, item in enumerate(items, 1):
        question = item.get("question") if isinstance(item, dict) else item
        if not isinstance(question, str):
            message = f"{path}: question {number} is not text. In YAML, put it in quotes."
            raise BrainError("invalid_input", message, _HELP)
        questions.append(question)
    return questions
