"""Connecting Brain to an agent's host program."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import Host


@operation("install", "write", "brain install claude --dry-run", owner=True)
class Install(Request):
    """Register the hooks and the MCP server with Claude Code, Codex or Cursor.

    It creates the ledger if there is none, backs up each file that it changes and keeps your other
    settings. It grants no tool permission. Run it again after you move Brain or its ledger.
    Each install sets `--record`, `--timer`, `--harvest` and `--allow-run` afresh.
    """

    host: Host = positional("The agent's program.")
    dry_run: bool = option("Show the changes as a diff, and write nothing.", False)
    embed: bool = option("Also turn on search by meaning, which downloads a 23 MB model.", False)
    allow_run: bool = option("Let MCP tools run a goal's checks, outside the host's sandbox.", False)
    record: bool = option("Archive transcripts in the background whenever the agent stops.", False)
    timer: bool = option("Archive transcripts every 15 minutes, by systemd timer or LaunchAgent.", False)
    harvest: bool = option("Harvest in the background when a conversation ends, with your model.", False)
    brief: bool | None = option(
        "Have the server give brief answers, and in Cursor list few tools. "
        "Default: on for a first install, else as it was."
    )

    def perform(self, call: Call) -> Result:
        from central_brain.setup.install import installing

        return installing.install(
            call,
            host=self.host,
            dry_run=self.dry_run,
            embed=self.embed,
            allow_run=self.allow_run,
            record=self.record,
            timer=self.timer,
            harvest=self.harvest,
            brief=self.brief,
        )


@operation("uninstall", "write", "brain uninstall claude", owner=True)
class Uninstall(Request):
    """Take Brain out of a host's settings.

    Your other settings, the ledger and the archive stay. The timer goes with the last host that asked for it.
    """

    host: Host = positional("The agent's program.")
    dry_run: bool = option("Show the changes as a diff, and write nothing.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.setup.install import installing

        return installing.uninstall(call, host=self.host, dry_run=self.dry_run)
