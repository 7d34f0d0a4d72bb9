"""What other tests rely on the drivers for."""

from tests.clients.sandbox import Say


def test_a_client_writes_a_transcript_and_resumes_it(client):
    first = client.talk("Name a colour.", client.shell("echo $((6 * 7))"), Say("Vermilion."))
    second = client.talk("Name another.", Say("Ochre."), resume=client.conversation(first))

    assert "42" in first.tool_results()[0]
    assert "Vermilion." in second.sent(0)
    transcript = client.transcript(first).read_text()
    assert "Vermilion." in transcript
    assert "Ochre." in transcript


def test_a_program_in_the_sandbox_reaches_the_scripted_model_through_either_client(sandbox):
    both = "echo One | claude -p && echo Two | codex exec --ignore-user-config --skip-git-repo-check -"
    run = sandbox.run("sh", "-c", both, script=[Say("Vermilion."), Say("Ochre.")])
    assert run.stdout.split() == ["Vermilion.", "Ochre."]
