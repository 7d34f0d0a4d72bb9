"""Small rules about text."""

import pytest

from central_brain.core.text import some


@pytest.mark.parametrize(
    ("length", "count", "shown"), [(5, 3, 3), (5, 20, 8), (150, 20, 2), (1000, 20, 1), (1000, 1, 1)]
)
def test_fewer_names_are_shown_the_longer_they_are_and_the_rest_are_counted(length, count, shown):
    names = [f"{number:x>{length}}" for number in range(count)]
    rest = f" and {count - shown} more" if count > shown else ""
    assert some(names) == ", ".join(names[:shown]) + rest
