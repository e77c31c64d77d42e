"""Workflow steps and benchmarks. Run each as `python -m scripts.NAME`."""
