"""Wikilinks: `[[Title]]`, `[[Title#heading]]` and `[[Title|shown text]]`."""

import re

_LINK_OR_CODE = re.compile(r"`[^`]{1,500}`|\[\[([^\[\]\s][^\[\]]{0,300})\]\]")


def key(title: str) -> str:
    """Titles match whatever their case and spacing."""
    return " ".join(title.casefold().split())


def entry_id(target: str) -> int | None:
    """The entry that a link such as `[[K12]]` names."""
    found = re.fullmatch(r"k(\d{1,18})", target)
    return int(found[1]) if found else None


def targets(text: str) -> list[tuple[str, str]]:
    """The key of each link, with the line that holds it. Brackets in code are not links."""
    found = []
    fenced = False
    for line in text.splitlines() if "[[" in text else ():
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        for inside in filter(None, () if fenced else _LINK_OR_CODE.findall(line)):
            if target := key(re.sub(r"(?<=\S)#[\w^].*", "", inside.partition("|")[0])):
                found.append((target, line))
    return found
