"""Measurements, which no test runs: python -m tests.benchmarks --help."""
