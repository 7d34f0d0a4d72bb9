"""Making a link of each id on a page, wherever a message or a stored text names one."""

import re

from markupsafe import Markup

from central_brain.core.call import Call
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.queries import ids

# Stored text is escaped by now, so every `<` opens one of the templates' own tags.
_ID_OR_SKIPPED = re.compile(
    r'<(a|code|pre|summary)\b.*?</\1>|<span class="fenced">.*?</span>|<[^>]*>'
    r"|(?<![\w/.-])(?P<id>[GKFPW][1-9][0-9]{0,14})(?![\w/-]|\.\w)",
    re.S,
)


def linked(call: Call, own_id: str, html: Markup) -> Markup:
    """An id stays plain if it is in code, or has no page, or is that of this page."""
    named = {found["id"] for found in _ID_OR_SKIPPED.finditer(html) if found["id"]} - {own_id}
    with reading(call) as reader:
        known = ids.existing(reader.db, named)

    def link(found: re.Match[str]) -> str:
        return f'<a href="{found[0]}">{found[0]}</a>' if found["id"] in known else found[0]

    return Markup(_ID_OR_SKIPPED.sub(link, html))
