"""Distil, evaluate and describe the bundled pair finder."""
