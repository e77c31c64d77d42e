"""Train and score the bundled attribute selector."""
