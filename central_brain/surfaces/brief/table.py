"""What each operation's brief answer keeps.

`a{b c}` keeps `b` and `c` of `a`, or of each of its rows, and `a:3` keeps at most three rows. Before a key,
`~` lets it go when room is short, `!` keeps a row even then (a doubt of each kind), and `=` never cuts it.
`+` lets it go only once all else is cut, and from the first row last.
"""

from typing import NamedTuple

SUCCESS, FAILURE = 600, 2500
"""An answer is smaller than this many bytes."""
_LISTING, _CONTRACT = 2500, 6000
"""For reads whose content is the answer."""


class Shape(NamedTuple):
    keys: str
    rest: str = ""
    """The command that shows the record in full. It is given the result's id."""
    size: int = SUCCESS


EVERY = "=next !notices masked =approves =folder"
"""Kept in any answer that has them."""
EVERY_OWNERS = EVERY.replace("!", "=")
"""An owner's notices say what is sent or costs money, and are not given twice."""
CONTENT = (
    "report",
    "context",
    "diff",
    "text",
    "details",
    "items",
    "requests",
    "records",
    "approves",
    "explain",
)
"""Where one of these is marked `=`, it is what the caller asked for, and its bytes are not counted."""

_FINDING = "{kind severity subject message =fix}"
_ASSURANCE = "assurance !doubts{kind ~subject message +fix}"
_GOAL = f"id status completion =elsewhere {_ASSURANCE}"
_RUN = "{criterion verdict tests skipped problem failed_tests already_failing:3 tail}"
_QUESTIONS = "questions{id text recommended answer}"
_RELATED = "related_failures:2{id status ~message worked did_not_work}"
_ENDED = f"{_GOAL} findings{{kind severity ~subject message}} credited shown{{id ~title}}"
_WHOLE_GOAL = (
    f"{_GOAL} title reason objective regressed regressed_tests refactor paths changes_tests "
    "scope{text} exclusions{text} constraints{text} assumptions{text} principles{id text mode} "
    f"criteria{{id claim verify check optional evidence{{verdict problem}}}} {_QUESTIONS} "
    "work{id title status serves depends_on assignee claimed_by reason} "
    "failures{id status message solutions{text verdict}} waivers:3{kind subject reason}"
)
_UNIT = "id goal status assignee claimed_by"
_ENTRY = "id title category tier flags"
_AUTHOR = "human ~agent"
_PROPOSAL = "id kind status title"
_PROJECT = "id name =path muted"
_MESSAGE = "{=file lines =sha256 ~conversation date role text}"
_TEAM = (
    "project shared via synced_at sent received unsent problem problems:3{kind message} problems_total "
    "conflicts_total held dry_run"
)
_MODEL_RUN = f"ok skip_reason applied problems proposals{{{_PROPOSAL}}} cost{{usd}} =report =undo =requests"
_TRIAL = "ok conclusion wins losses ties failed skipped cost{usd} =report"
_INSTALL = "host dry_run changed ~files{=path action} =diff"

_OF_GOAL, _OF_FINDINGS, _OF_UNIT = "goal show", "goal converge", "work show"

ERROR = Shape(f"error{{code message =fix !findings{_FINDING}}}")
SHAPES = {
    "status": Shape(
        f"~project goal{{{_GOAL} ~title}} !findings:3{_FINDING} "
        "!waiting{kind subject message} waiting_total "
        f"~other_goals:3{{id status}} last_completed{{{_GOAL}}} "
        "!standing_checks{name ~run last_pass problem doubts} "
        "team{unsent problem problems_total conflicts_total}"
    ),
    "goal create": Shape(f"{_GOAL} ~ref ~criteria{{id}} work{{id}}", _OF_GOAL),
    **{
        f"goal {word}": Shape(_GOAL, _OF_GOAL)
        for word in ("set", "lock", "start", "block", "cancel", "link-project", "requirement remove")
    },
    "principle ack": Shape(_GOAL, _OF_GOAL),
    "goal requirement add": Shape(f"{_GOAL} requirement{{id}}", _OF_GOAL),
    "goal requirement edit": Shape(f"{_GOAL} requirement{{id}}", _OF_GOAL),
    "goal question add": Shape(f"{_GOAL} question{{id}} advice", _OF_GOAL),
    "goal question answer": Shape(f"{_GOAL} question{{id}}", _OF_GOAL),
    "goal converge": Shape(f"{_GOAL} converged !findings{_FINDING}"),
    "goal complete": Shape(_ENDED, _OF_FINDINGS),
    "prove": Shape(f"{_ENDED} ~ref", "goal report"),
    "verify run": Shape(
        f"{_GOAL} passed converged results{_RUN} !findings:5{_FINDING} {_RELATED}", _OF_FINDINGS
    ),
    "verify add": Shape(f"{_GOAL} criterion verdict source", _OF_GOAL),
    "verify accept": Shape(f"{_GOAL} accepted:3", _OF_GOAL),
    "goal recheck": Shape(f"passed total items{{id regressed results{_RUN}}}"),
    "check": Shape(
        f"passed summary {_ASSURANCE} results{_RUN} failures{{test =path line message}} "
        "weakened{=path test what detail failing:2{name message} reason} not_run{criterion reason} "
        "~test_changes:3{change cleared}"
    ),
    "goal intake": Shape(
        f"{_GOAL} gaps{_FINDING} {_QUESTIONS} advice principles{{id text mode}} "
        f"related{{{_ENTRY} snippet {_AUTHOR}}} {_RELATED} similar_goals{{id title status}}",
        size=_CONTRACT,
    ),
    "goal show": Shape(f"{_WHOLE_GOAL} ref", size=_CONTRACT),
    "goal current": Shape(f"{_WHOLE_GOAL} stale_goals{{id title}}", size=_CONTRACT),
    "goal resume": Shape(
        f"{_WHOLE_GOAL} was_blocked_by converged findings:5{_FINDING} gaps:5{_FINDING}", _OF_GOAL, _CONTRACT
    ),
    "goal report": Shape("id status completion assurance as =path =report"),
    "goal list": Shape("total items{id title status assurance regressed stale ~project}", size=_LISTING),
    "work create": Shape(f"{_UNIT} ready ~ref", _OF_UNIT),
    "work done": Shape(f"{_UNIT} credited total ~items{{id status}}", _OF_UNIT),
    "work abandon": Shape(_UNIT, _OF_UNIT),
    "work cancel": Shape(_UNIT, _OF_UNIT),
    "work claim": Shape(f"{_UNIT} title details serves lapses_after_minutes {_AUTHOR}", _OF_UNIT),
    "work show": Shape(
        f"{_UNIT} ref title =details serves depends_on ready result reason {_AUTHOR}", size=_LISTING
    ),
    "work list": Shape(f"total items{{{_UNIT} title ready {_AUTHOR}}}", size=_LISTING),
    "failure add": Shape(f"id status goal {_RELATED}", "failure show"),
    "failure solution add": Shape("id status goal verdict resolved tail", "failure show"),
    "failure show": Shape(
        f"id ref status goal message check output solutions{{text verdict reproduction}} {_AUTHOR}",
        size=_LISTING,
    ),
    "failure list": Shape(f"total items{{id status goal message {_AUTHOR}}}", size=_LISTING),
    "knowledge add": Shape(
        "id ~ref status tier flags duplicate proposed supersedes similar:3{id ~title}", "knowledge show"
    ),
    "knowledge show": Shape(
        f"{_ENTRY} ref status =text source superseded_by outdated_by expires_at reason {_AUTHOR}",
        size=_LISTING,
    ),
    "knowledge list": Shape(f"total items{{{_ENTRY} {_AUTHOR}}}", size=_LISTING),
    "knowledge credit": Shape("credited total ~items{id tier}"),
    "knowledge forget": Shape("id status", "knowledge show"),
    "knowledge purge": Shape("id status purged"),
    "search": Shape(
        f"mode total items{{id kind title snippet =text tier flags {_AUTHOR} =explain}} =standing =assigned",
        size=_LISTING,
    ),
    "context get": Shape("=context omitted"),
    "log": Shape("total items{at kind subject goal human agent}", size=_LISTING),
    "lint": Shape(f"total counts filed findings{_FINDING}", size=_LISTING),
    "proposal list": Shape(f"total items{{{_PROPOSAL} {_AUTHOR}}}", size=_LISTING),
    "proposal show": Shape(
        f"{_PROPOSAL} goal reason =diff in_force outdated locked_tests "
        f"failing_tests{{name message}} {_AUTHOR}",
        size=_LISTING,
    ),
    "proposal apply": Shape("total items{id status entry goal assurance}"),
    "proposal reject": Shape("total items{id status}"),
    "proposal undo": Shape("id status"),
    "embed reindex": Shape("model documents embedded downloaded"),
    "history search": Shape(f"total items{_MESSAGE}", size=_LISTING),
    "history recent": Shape(f"total items{_MESSAGE}", size=_LISTING),
    "history get": Shape("lines verified truncated =items"),
    "history sessions": Shape("total items{=id title last_at messages ~folder}", size=_LISTING),
    "history health": Shape("ok status agents{agent status reason =fix}"),
    "history record": Shape("dry_run files bytes indexed skipped muted"),
    "history restore": Shape("=id dry_run restored files{=path} total items{=id last_at deleted}"),
    "history redact": Shape("=file lines files redacted"),
    "harvest": Shape(_MODEL_RUN),
    "dream": Shape(_MODEL_RUN),
    "ab": Shape(f"{_TRIAL} outcome reason"),
    "eval": Shape(_TRIAL),
    **{f"project {word}": Shape(_PROJECT) for word in ("add", "relink", "join", "mute", "unmute")},
    "project list": Shape(f"total items{{{_PROJECT} current}}", size=_LISTING),
    "project scan": Shape("total added items{id name added}"),
    **{f"team {word}": Shape(_TEAM, "team status") for word in ("sync", "dismiss")},
    "team status": Shape(_TEAM),
    "team share": Shape(f"{_TEAM} =records", "team status"),
    "team leave": Shape("project shared unsent"),
    "team init": Shape("=url owner version previous_version"),
    "team grant": Shape("project role read_only new_project writes_through"),
    "team revoke": Shape("project role revoked reads_through"),
    "setup": Shape("=path written checks{name =run}"),
    "install": Shape(_INSTALL),
    "uninstall": Shape(_INSTALL),
    "export": Shape("=path format total written removed commit left_alone"),
    "import": Shape(
        "format dry_run added updated unchanged skipped !proposal_ids unaccepted_checks "
        "problems{file message} conflicts{id message} skipped_files{file reason}"
    ),
    "init": Shape("=path created"),
    "doctor": Shape("ok checks{name status message =fix}"),
    "backup": Shape("=path verified bytes archive{=path}"),
    "restore": Shape("=path =snapshot revision"),
    "migrate": Shape("from to migrated =snapshot"),
    "demo": Shape("id status completion assurance"),
}
