"""Build, train and evaluate the bundled head taggers."""
