"""The two review questions that every goal answers, and how an agent is to ask its own."""

REVIEW_QUESTIONS = {
    "behaviour": "Which choices will a user see?",
    "coverage": "Which of behaviour, data, failure modes, edge cases, non-functional, integration and "
    "completion still need a line?",
}
ADVICE = "Put all the open questions to the user together, each with your recommended answer."
NOT_REVIEWED = "Not reviewed."
"""A brief contract's answer to both review questions."""
