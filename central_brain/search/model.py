"""Which embedding model is configured, where its files are, and the one download that Brain makes."""

import os
import re
from collections.abc import Callable
from hashlib import file_digest
from importlib.util import find_spec
from typing import NamedTuple

from central_brain.core import config, side_files
from central_brain.core.errors import BrainError
from central_brain.core.home import Env, Home, expand_user

REINDEX = "brain embed reindex"
INSTALL = "pip install huggingface-hub numpy onnxruntime tokenizers"
_TOKENIZER = "tokenizer.json"
_USUAL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class NoRuntime(BrainError):
    """The libraries that run a model are not installed."""


class Unusable(BrainError):
    """The model's files are missing or do not run, which a new download may mend."""

    def __init__(self, message: str) -> None:
        super().__init__("unavailable", message, REINDEX)


class Pin(NamedTuple):
    revision: str
    sha256: dict[str, str]


PINS = {
    "Xenova/all-MiniLM-L6-v2": Pin(
        "751bff37182d3f1213fa05d7196b954e230abad9",
        {
            _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
            "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        },
    )
}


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

    def mismatched(self) -> list[str]:
        """The files in use that are not as pinned. It reads them whole, which is too slow for every load."""
        pinned, wrong = PINS[self.name].sha256 if self.name in PINS else {}, []
        for path in self.files() or ():
            if (name := os.path.relpath(path, self.folder)) in pinned:
                with open(path, "rb") as file:
                    if file_digest(file, "sha256").hexdigest() != pinned[name]:
                        wrong.append(name)
        return wrong

    def missing(self) -> BrainError:
        if self.on_hub:
            return Unusable(f"The model {self.name} is not downloaded.")
        message = f"{self.folder} must hold {_TOKENIZER} and {' or '.join(self.candidates)}."
        return BrainError("unavailable", message, "brain doctor")


def configured(home: Home, env: Env) -> Model:
    settings = config.load(home)
    name = settings.embedding_model
    on_hub = bool(_HUB_NAME.fullmatch(name))
    return Model(
        name,
        home.path("models", name.replace("/", "--")) if on_hub else home.path(expand_user(env, name)),
        on_hub,
        (settings.embedding_file,) if settings.embedding_file else _USUAL_FILES,
        settings.embedding_pooling,
        settings.embedding_query_prefix,
        settings.embedding_document_prefix,
    )


def require_runtime() -> None:
    if absent := [name for name in ("onnxruntime", "tokenizers", "numpy") if not find_spec(name)]:
        raise NoRuntime("unavailable", f"This installation lacks {' and '.join(absent)}.", INSTALL)


def download(home: Home, model: Model, progress: Callable[[str], None]) -> None:
    """Fetch the model's two files. They are put in place only once both are whole and as pinned."""
    from shutil import rmtree

    staging = os.path.join(home.folder("models"), ".download")
    with side_files.locked(home, "models"):
        rmtree(staging, ignore_errors=True)  # What a killed download left.
        try:
            names = _fetch(model, staging, progress)
            if wrong := model._replace(folder=staging).mismatched():
                message = (
                    f"The download of {model.name} was refused and removed: {' and '.join(wrong)} did not "
                    "have the SHA-256 digest that this release pins. Check your proxy and HF_ENDPOINT."
                )
                raise BrainError("unavailable", message, REINDEX)
            for name in names:
                os.makedirs(os.path.dirname(os.path.join(model.folder, name)), exist_ok=True)
                os.replace(os.path.join(staging, name), os.path.join(model.folder, name))
        finally:
            rmtree(staging, ignore_errors=True)


def _fetch(model: Model, folder: str, progress: Callable[[str], None]) -> tuple[str, str]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    pin = PINS.get(model.name)
    # A pinned file that the hub lacks must not give way to one that is not pinned.
    candidates = model.candidates[:1] if pin else model.candidates

    def fetch(name: str) -> bool:
        from huggingface_hub import errors, hf_hub_download

        progress(f"Downloading {name} of {model.name}")
        try:
            hf_hub_download(model.name, name, revision=pin.revision if pin else None, local_dir=folder)
        except errors.RemoteEntryNotFoundError:
            return False
        return True

    try:
        network = next(filter(fetch, candidates), None) if fetch(_TOKENIZER) else None
    except Exception as error:  # The hub, its HTTP client and the file system share no narrower type.
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise BrainError("unavailable", f"{model.name} could not be downloaded: {cause}", REINDEX) from error
    if network is None:
        message = (
            f"{model.name} must have {_TOKENIZER} and {' or '.join(candidates)}. "
            "Name another ONNX file with `embedding_file` in config.toml."
        )
        raise BrainError("not_found", message, REINDEX)
    return _TOKENIZER, network
