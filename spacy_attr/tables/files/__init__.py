"""The file formats of tables: text, CSV, TSV, JSON, xlsx, Parquet and DocBin."""
