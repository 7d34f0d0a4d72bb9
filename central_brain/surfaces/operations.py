"""The operation that runs the demo."""

from central_brain.core.declare import operation
from central_brain.core.inputs import Input


@operation("demo", "read", "surfaces.demo:run", "brain demo", owner=True)
class Demo(Input):
    """Watch a goal go from contract to completion, in a scratch ledger and a scratch git repository.

    Completion is refused while a real test fails. Your own ledger is not touched.
    """
