"""The operation that runs the demo."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation


@operation("demo", "read", "brain demo", owner=True)
class Demo(Request):
    """Watch a goal go from contract to completion, in a scratch ledger and a scratch git repository.

    Completion is refused while a real test fails. Your own ledger is not touched.
    """

    def perform(self, call: Call) -> Result:
        from central_brain.surfaces import demo

        return demo.run(call)
