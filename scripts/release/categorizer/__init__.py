"""Train and score the bundled categorizers."""
