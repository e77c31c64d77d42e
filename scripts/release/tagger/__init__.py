"""Train, score and describe the bundled head taggers."""
