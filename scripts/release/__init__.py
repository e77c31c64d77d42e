<<<<<<< HEAD
"""Rebuild the bundled word tables, models and model cards."""
=======
"""The steps that build what the package ships."""
>>>>>>> main
