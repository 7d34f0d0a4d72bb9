"""Work grows in step with the input, counted in lines of Python run, so with no clock.

Time spent inside one regular expression is not seen here. `python -m benchmarks.parsers` measures that.
"""

import sys

import pytest

from benchmarks import parsers

SMALL, FACTOR = 1_000, 4


def lines_run(parser, text):
    count = 0

    def step(*_):
        nonlocal count
        count += 1
        return step

    previous = sys.gettrace()
    sys.settrace(step)
    try:
        parser(text)
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize("shape", parsers.STRUCTURED)
def test_work_grows_in_step_with_the_input(shape):
    name, text = parsers.STRUCTURED[shape]
    parser = parsers.PARSERS[name]
    parser(text(SMALL))  # Imports and compiled patterns are paid for once.
    assert lines_run(parser, text(SMALL * FACTOR)) <= 1.3 * FACTOR * lines_run(parser, text(SMALL))
