"""Importing Markdown files, now and as the release that read each one as a plain note did."""

from pathlib import Path

from central_brain.exchange.importers import markdown, notes
from central_brain.exchange.importers.records import HERE, identity, record
from tests.support import write


def load(brain, folder, files=None):
    """The result of an import, once a second one has been seen to change nothing."""
    write(folder, files or {})
    result, again = (brain("import", path=str(folder)) for _ in range(2))
    assert (again["added"], again["updated"], again["conflicts"]) == (0, 0, [])
    return result


def load_as_plain_notes(brain, monkeypatch, folder, files, texts):
    """`texts` has the title and the text that each file was given."""
    write(folder, files)
    rows = [
        record(
            "entries",
            uuid=identity("markdown", Path(name).stem, title, " ".join(text.split())),
            project=HERE,
            title=title,
            text=text,
            source=(folder / name).as_uri(),
        )
        for name, (title, text) in texts.items()
    ]
    with monkeypatch.context() as patch:
        patch.setattr(markdown, "read", lambda _: iter(rows))
        patch.setattr(notes, "readable", lambda _: iter(()))
        assert brain("import", path=str(folder))["added"] == len(rows)


def skipped(result):
    return sorted(Path(each["file"]).name for each in result["skipped_files"])
