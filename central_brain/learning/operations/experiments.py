"""The operations that measure whether memory helps."""

from central_brain.core.call import Call
from central_brain.core.declare import Result, operation, positional
from central_brain.core.fields import AsksModel
from central_brain.core.inputs import Text


@operation("ab", "write", 'brain ab "How do we deploy?"', owner=True, passes="ok")
class Ab(AsksModel):
    """Answer a question with and without memory, and judge the two blind. It makes three model calls."""

    question: Text = positional("A question about this project.")

    def perform(self, call: Call) -> Result:
        from central_brain.learning.experiments import running

        return running.ab(call, engine=self.engine, model=self.model, question=self.question)


@operation(
    "eval",
    "write",
    "brain eval questions.txt",
    owner=True,
    passes="ok",
)
class Eval(AsksModel):
    """Run `ab` on a file of questions, and count wins, losses and ties. Three model calls a question."""

    file: Text | None = positional(
        "One question a line, or a YAML or JSON list. Default: `eval.txt` in BRAIN_HOME.", None, path=True
    )

    def perform(self, call: Call) -> Result:
        from central_brain.learning.experiments import running

        return running.evaluate(call, engine=self.engine, model=self.model, file=self.file)
