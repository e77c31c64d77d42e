"""Rules that read pairs off a parse. Those that name no word serve other languages too."""
