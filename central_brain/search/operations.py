"""Operations on the embedding model and its vectors."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation


@operation("embed reindex", "write", "brain embed reindex", owner=True)
class Reindex(Request):
    """Turn on search by meaning: download the model once, and embed whatever has changed.

    The default model is 23 MB and runs on this machine. You can interrupt this and run it again. It also
    repairs the keyword index. Later records are embedded as you search, with no further command.
    """

    def perform(self, call: Call) -> Result:
        from central_brain.search import reindexing

        return reindexing.reindex(call)
