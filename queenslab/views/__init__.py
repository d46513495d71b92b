"""Turning boards and tables into text, pictures and documents."""
