"""What an agent is told: the briefing, recall for a prompt, and the Stop gate."""
