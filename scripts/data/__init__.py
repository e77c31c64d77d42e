"""One reader for each source of data, and the filter that keeps evaluation items out."""
