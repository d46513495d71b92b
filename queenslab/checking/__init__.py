"""Judging answers. Nothing here searches, and the checker shares no code with any solver."""
