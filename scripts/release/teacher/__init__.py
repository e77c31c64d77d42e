"""Fine-tuned encoders that label text for the bundled models to learn from."""
