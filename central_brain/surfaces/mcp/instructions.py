"""What the server tells a model about its tools."""

# Some hosts show only the first 250 characters, and repeat the whole for every tool.
_INSTRUCTIONS = (
    "Prove work done: brain_goal_create (criteria with checks, work, start=true), brain_work_done, "
    "{finish}. With no check: brain_verify_add. Questions and small edits need no goal. "
    "To continue a goal: brain_goal_resume. "
    "A `next` or `fix` such as `brain goal lock` means the tool brain_goal_lock{exception}. "
    "If a result's `folder` is not where you work, give every tool your absolute path as `folder`."
)
INSTRUCTIONS = _INSTRUCTIONS.format(
    finish="`brain verify run` in your shell, brain_goal_complete",
    exception=", but one that runs checks (`verify run`, `--run`, `recheck`) is for your shell",
)
INSTRUCTIONS_WITH_RUN = _INSTRUCTIONS.format(finish="brain_goal_complete (run=true)", exception="")
