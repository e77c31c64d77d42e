"""Train and evaluate the bundled attribute selector."""
