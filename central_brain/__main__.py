"""The `brain` command. Whatever this file imports is paid for by every call."""

import gc
import io
import os
import sys


def main() -> int:
    # A command is over before a collection would pay; a program that stays turns it on again.
    gc.disable()
    if sys.argv[1:2] == ["hook"] and not {"--help", "-h"} & set(sys.argv):
        # The parser would be slow, and its exit status for a wrong flag would block the user's prompt.
        from central_brain.surfaces.hook import main as hook

        os._exit(hook.run(record="--record" in sys.argv, harvest="--harvest" in sys.argv))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        from central_brain.surfaces.cli.run import run

        status = run(sys.argv[1:])
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The interpreter flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 141
    # Every file is closed by now, and taking the libraries apart would add 3% to each command.
    os._exit(status)


if __name__ == "__main__":
    sys.exit(main())
