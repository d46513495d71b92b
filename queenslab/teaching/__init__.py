"""For the classroom: replays, explanations and grading."""
