"""The operations that measure whether memory helps."""

from typing import Literal

from central_brain.operations.declare import operation, option, positional
from central_brain.operations.inputs import Input, Text

_Engine = Literal["claude", "codex", "cursor"]
_ENGINE = "The CLI to ask. Default: the first one installed."
_MODEL = "Default: that CLI's own."


@operation("ab", "write", "experiments.running:ab", 'brain ab "How do we deploy?"', owner=True, passes="ok")
class Ab(Input):
    """Answer a question with and without memory, and judge the two blind. It makes three model calls."""

    question: Text = positional("A question about this project.")
    engine: _Engine | None = option(_ENGINE)
    model: Text | None = option(_MODEL)


@operation(
    "eval", "write", "experiments.running:evaluate", "brain eval questions.txt", owner=True, passes="ok"
)
class Eval(Input):
    """Run `ab` on a file of questions, and count wins, losses and ties. Three model calls a question."""

    file: Text | None = positional(
        "One question a line, or a YAML or JSON list. Default: `eval.txt` in BRAIN_HOME.", None, path=True
    )
    engine: _Engine | None = option(_ENGINE)
    model: Text | None = option(_MODEL)
