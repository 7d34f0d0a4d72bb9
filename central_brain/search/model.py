"""Which embedding model is configured, where its files are, and the one download that Brain makes."""

import os
import re
from collections.abc import Callable
from importlib.util import find_spec
from typing import NamedTuple

from central_brain.rules.errors import BrainError
from central_brain.store import config, home

REINDEX = "brain embed reindex"
INSTALL = "pip install huggingface-hub numpy onnxruntime tokenizers"
_TOKENIZER = "tokenizer.json"
_USUAL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class Model(NamedTuple):
    name: str
    folder: str
    on_hub: bool
    candidates: tuple[str, ...]
    pooling: str
    query_prefix: str
    document_prefix: str

    def files(self) -> tuple[str, str] | None:
        """The network and the tokenizer, if both are there."""
        tokenizer = os.path.join(self.folder, _TOKENIZER)
        networks = (os.path.join(self.folder, name) for name in self.candidates)
        network = next(filter(os.path.isfile, networks), None)
        return (network, tokenizer) if network and os.path.isfile(tokenizer) else None

    def missing(self) -> BrainError:
        if self.on_hub:
            return BrainError("unavailable", f"The model {self.name} is not downloaded.", REINDEX)
        message = f"{self.folder} must hold {_TOKENIZER} and {' or '.join(self.candidates)}."
        return BrainError("unavailable", message, "brain doctor")


def configured() -> Model:
    settings = config.load()
    name = settings.embedding_model
    on_hub = bool(_HUB_NAME.fullmatch(name))
    return Model(
        name,
        home.path("models", name.replace("/", "--")) if on_hub else home.path(os.path.expanduser(name)),
        on_hub,
        (settings.embedding_file,) if settings.embedding_file else _USUAL_FILES,
        settings.embedding_pooling,
        settings.embedding_query_prefix,
        settings.embedding_document_prefix,
    )


def require_runtime() -> None:
    if absent := [name for name in ("onnxruntime", "tokenizers", "numpy") if not find_spec(name)]:
        raise BrainError("unavailable", f"This installation lacks {' and '.join(absent)}.", INSTALL)


def download(model: Model, progress: Callable[[str], None], *, again: bool = False) -> None:
    """Fetch the model's two files. Each appears whole or not at all, so this can be interrupted."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

    def fetch(name: str) -> bool:
        from huggingface_hub import errors, hf_hub_download

        progress(f"Downloading {name} of {model.name}")
        try:
            hf_hub_download(model.name, name, local_dir=model.folder, force_download=again)
        except errors.RemoteEntryNotFoundError:
            return False
        return True

    try:
        complete = fetch(_TOKENIZER) and any(map(fetch, model.candidates))
    except Exception as error:  # The hub, its HTTP client and the file system share no narrower type.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise BrainError("unavailable", f"{model.name} could not be downloaded: {cause}", REINDEX) from error
    if not complete:
        message = (
            f"{model.name} must have {_TOKENIZER} and {' or '.join(model.candidates)}. "
            "Name another ONNX file with `embedding_file` in config.toml."
        )
        raise BrainError("not_found", message, REINDEX)
