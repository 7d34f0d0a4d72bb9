"""A goal whose work is done, so that only its checks stand between it and completion."""

from tests.support import contract


def start(brain, *checks, paths=(), **settings):
    criteria = [{"claim": "It holds", "verify": "command", "check": check, **settings} for check in checks]
    work = [{"title": "Do it", "serves": [f"C{n}" for n in range(1, len(checks) + 1)]}]
    goal = brain("goal create", **contract(criteria=criteria, work=work, paths=list(paths)), start=True)
    brain("work done", ids=[goal["work"][0]["id"]])
