"""The operations that measure whether memory helps."""

from central_brain.core.declare import operation, positional
from central_brain.core.fields import AsksModel
from central_brain.core.inputs import Text


@operation(
    "ab", "write", "learning.experiments.running:ab", 'brain ab "How do we deploy?"', owner=True, passes="ok"
)
class Ab(AsksModel):
    """Answer a question with and without memory, and judge the two blind. It makes three model calls."""

    question: Text = positional("A question about this project.")


@operation(
    "eval",
    "write",
    "learning.experiments.running:evaluate",
    "brain eval questions.txt",
    owner=True,
    passes="ok",
)
class Eval(AsksModel):
    """Run `ab` on a file of questions, and count wins, losses and ties. Three model calls a question."""

    file: Text | None = positional(
        "One question a line, or a YAML or JSON list. Default: `eval.txt` in BRAIN_HOME.", None, path=True
    )
