"""Checks of the command that take minutes: speed, memory and fuzzing."""
