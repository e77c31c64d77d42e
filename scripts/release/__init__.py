"""The steps that build what the package ships."""
