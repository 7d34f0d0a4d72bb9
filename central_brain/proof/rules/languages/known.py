"""Every language, and which of them a file is written in."""

from central_brain.proof.rules.languages import csharp, go, java, php, ruby, rust
from central_brain.proof.rules.languages.interface import Language
from central_brain.proof.rules.languages.javascript import language as javascript
from central_brain.proof.rules.languages.python import language as python

OF_FIRST_RELEASE = (python.LANGUAGE, javascript.LANGUAGE, go.LANGUAGE, rust.LANGUAGE)
ALL = (*OF_FIRST_RELEASE, java.LANGUAGE, ruby.LANGUAGE, php.LANGUAGE, csharp.LANGUAGE)
_BY_SUFFIX = {suffix: language for language in ALL for suffix in language.suffixes}


def of(path: str) -> Language | None:
    return _BY_SUFFIX.get(path.rpartition(".")[2])
