"""Templates and their filters. Stored text is always escaped."""

from datetime import datetime

from jinja2 import Environment, PackageLoader

from central_brain.core import shell
from central_brain.surfaces.viewer.asking import PAGE
from central_brain.surfaces.viewer.written import written


def _local_time(instant: str | None, with_time: bool = True) -> str:
    try:
        local = datetime.fromisoformat(instant or "").astimezone()
    except (ValueError, OverflowError, TypeError):
        return str(instant or "")
    return f"{local.day} {local:%b %Y}" + (f", {local:%H:%M}" if with_time else "")


def environment(**constants: object) -> Environment:
    templates = Environment(
        loader=PackageLoader("central_brain.surfaces.viewer"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else value,
    )
    templates.filters.update(written=written, quoted=shell.quote, when=_local_time)
    templates.globals.update(constants, PAGE=PAGE, brain=shell.brain)
    return templates
