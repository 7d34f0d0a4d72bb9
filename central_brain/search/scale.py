"""One scale of closeness for every model, so that no threshold depends on which is in use.

Models spread their cosines differently: unrelated texts get 0.0 from one and 0.7 from another. Each is tried
on the same questions and notes, and its cosines are stretched until those fall on fixed marks.
"""

from collections.abc import Mapping
from statistics import mean
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from central_brain.search.embedder import Embedder

UNRELATED, ANSWERING = 0.03, 0.525
"""The closeness of a question to a note on another matter, and to the note that answers it."""
_LEAST_SPREAD = 0.02
_PROBES = (
    ("why did we pick this database?", "We chose PostgreSQL as the database because it has transactions."),
    ("how are users logged in", "Sign-in goes through the company's identity provider, which gives a token."),
    (
        "the build runs out of memory",
        "Compiling needs 8 GB of RAM, so the build is killed on small machines.",
    ),
    ("when do we release", "A new version is published every second Tuesday, after the freeze."),
    (
        "images load slowly on the home page",
        "Photos on the front page are not compressed, which makes it slow.",
    ),
    (
        "how is tax rounded on an invoice?",
        "VAT is rounded to whole cents once for each bill, not for each line.",
    ),
    ("emails end up in spam", "Our mail is marked as junk unless the sending domain has a DKIM record."),
    (
        "wrong dates for people in other time zones",
        "Store times in UTC, and convert to local time for display.",
    ),
    ("what should I cook tonight", "A mushroom risotto makes an easy dinner, and takes half an hour."),
    ("the dog needs more exercise", "Walk the puppy twice a day, and let it run in the park."),
    ("flaky browser test", "The end-to-end test fails at random when it clicks before the page has loaded."),
    ("who approves a refund?", "Giving a customer their money back needs the consent of a support manager."),
)


class Scale(NamedTuple):
    """A model's own mean cosines at the two marks."""

    unrelated: float = UNRELATED
    answering: float = ANSWERING

    def closeness(self, cosines: Mapping[int, float]) -> dict[int, float]:
        stretch = (ANSWERING - UNRELATED) / (self.answering - self.unrelated)
        return {number: UNRELATED + (cosine - self.unrelated) * stretch for number, cosine in cosines.items()}


def measure(embedder: "Embedder") -> Scale:
    """A model that cannot tell the probes apart keeps its cosines as they are."""
    notes = [embedder.document(note)[0] for _, note in _PROBES]
    table = [[float(embedder.query(question) @ note) for note in notes] for question, _ in _PROBES]
    answering = mean(row[at] for at, row in enumerate(table))
    unrelated = mean(cosine for at, row in enumerate(table) for cosine in (*row[:at], *row[at + 1 :]))
    return Scale(unrelated, answering) if answering - unrelated >= _LEAST_SPREAD else Scale()
