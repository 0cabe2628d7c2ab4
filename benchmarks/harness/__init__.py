"""The code behind benchmarks/run."""
