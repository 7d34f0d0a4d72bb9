"""Operations on the embedding model and its vectors."""

from central_brain.core.declare import operation
from central_brain.core.inputs import Input


@operation("embed reindex", "write", "search.reindexing:reindex", "brain embed reindex", owner=True)
class Reindex(Input):
    """Turn on search by meaning: download the model once, and embed whatever has changed.

    The default model is 23 MB and runs on this machine. You can interrupt this and run it again. It also
    repairs the keyword index. Later records are embedded as you search, with no further command.
    """
