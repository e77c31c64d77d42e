"""Tables in and out: text lines, CSV, TSV, JSONL, xlsx and Parquet."""
