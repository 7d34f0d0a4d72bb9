"""The commands that a result of `brain check` suggests. Each repeats the arguments that it was given."""

from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.proof import ci
from central_brain.proof.rules.assurance import CHECK_AGAIN, CHECK_FROM_A_BASE
from central_brain.proof.rules.expected_changes import RESTORE_FIRST


class Asked(NamedTuple):
    contract: str | None
    base: str | None
    accept: str | None
    strict: bool

    @property
    def command(self) -> str:
        named = [self.contract] if self.contract else []
        return shell.brain("check", *named, base=self.base, accept=self.accept, strict=self.strict)


def with_fixes(checked: ci.Checked, asked: Asked) -> ci.Checked:
    from_a_base = asked._replace(base="REF").command
    fixes = {CHECK_AGAIN: asked.command if checked["base"] else from_a_base, CHECK_FROM_A_BASE: from_a_base}
    return {
        **checked,
        "doubts": [{**each, "fix": fixes.get(each["fix"], each["fix"])} for each in checked["doubts"]],
    }


def following(call: Call, checked: ci.Checked, asked: Asked) -> str | None:
    """The command to run once the cause is mended. Where a test was weakened, a notice gives both ways on."""
    if checked["passed"] or not checked["results"]:
        return None
    if checked["weakened"]:
        accept = asked._replace(accept="REASON").command
        if not ci.may_accept(call):
            accept = shell.brain("prove", "TITLE", accept="REASON")
        call.notices.append(f"{RESTORE_FIRST}: {accept}")
    is_too_weak = checked["assurance"] == "weak"
    return checked["doubts"][0]["fix"] if is_too_weak else asked.command
