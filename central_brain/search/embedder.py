"""Text to unit vectors, with an ONNX model on this machine."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from central_brain.search.model import Model, Unusable

Floats = NDArray[np.float32]

CHUNK_TOKENS = 256
OVERLAP_TOKENS = 32
MOST_CHUNKS = 4
_MOST_CHARACTERS = 8 * CHUNK_TOKENS * MOST_CHUNKS


class Embedder:
    def __init__(self, model: Model, network: str, tokenizer: str) -> None:
        # The runtime reads this as it is imported; its own switch comes too late.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import tokenizers

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        self._model = model
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer = tokenizers.Tokenizer.from_file(tokenizer).compile()
        plain, marked = self._tokens("a"), self._tokens("a", marked=True)
        start = marked.index(plain[0])
        self._opening, self._closing = marked[:start], marked[start + len(plain) :]
        self.key = _key(model, network, tokenizer)
        """Changes with anything that would change a document's vector."""
        self.query = lru_cache(maxsize=16)(self._query)
        self.dimensions = len(self._run(plain))

    def document(self, text: str) -> Floats:
        """One row for each chunk of the text."""
        with _reporting_unusable(self._model):
            return np.stack([self._run(chunk) for chunk in self._chunks(self._model.document_prefix, text)])

    def _query(self, text: str) -> Floats:
        with _reporting_unusable(self._model):
            return self._run(self._chunks(self._model.query_prefix, text)[0])

    def _chunks(self, prefix: str, text: str) -> list[list[int]]:
        lead, tokens = self._tokens(prefix.rstrip())[: CHUNK_TOKENS // 2], self._tokens(text)
        room = CHUNK_TOKENS - len(self._opening) - len(lead) - len(self._closing)
        starts = range(0, max(len(tokens) - OVERLAP_TOKENS, 1), room - OVERLAP_TOKENS)
        return [lead + tokens[start : start + room] for start in starts[:MOST_CHUNKS]]

    def _tokens(self, text: str, *, marked: bool = False) -> list[int]:
        valid = text[:_MOST_CHARACTERS].encode(errors="replace").decode()
        return list(
            self._tokenizer.encode(valid, add_special_tokens=marked, padding=None, truncation=None).ids
        )

    def _run(self, tokens: list[int]) -> Floats:
        """One text at a time: a quantised model's output depends on the rest of its batch."""
        ids = np.array([self._opening + tokens + self._closing], np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64)[None],
        }
        output = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        if output.ndim == 2:
            pooling = self._model.pooling
            output = output.mean(axis=0) if pooling == "mean" else output[0 if pooling == "cls" else -1]
        vector = np.nan_to_num(output.astype(np.float32))
        return np.asarray(vector / (np.linalg.norm(vector) or 1), np.float32)


def load(model: Model) -> Embedder:
    """The model, loaded once for as long as its files stay as they are."""
    if not (files := model.files()):
        raise model.missing()
    with _reporting_unusable(model):
        versions = tuple((s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(os.stat, files))
        return _load(model, files, versions)


@lru_cache(maxsize=1)
def _load(model: Model, files: tuple[str, str], versions: object) -> Embedder:
    return Embedder(model, *files)


def _key(model: Model, *paths: str) -> str:
    recipe = (model.pooling, model.document_prefix, CHUNK_TOKENS, OVERLAP_TOKENS, MOST_CHUNKS)
    digest = hashlib.sha256(ascii(recipe).encode())
    for path in paths:
        with open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


@contextmanager
def _reporting_unusable(model: Model) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Both libraries raise plain exceptions.
        cause = " ".join(str(error).split())[:200].rstrip(".")
        raise Unusable(f"The model {model.name} cannot be run: {cause}.") from error
