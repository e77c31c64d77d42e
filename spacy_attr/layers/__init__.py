"""Network layers in torch and numpy. They import no spaCy and know no label names."""
