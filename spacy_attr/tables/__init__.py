"""Tables in and out, their layouts, and the workers that annotate them."""
