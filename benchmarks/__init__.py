"""The benchmark. Run `python -m benchmarks` in a clone, with the `bench` extra."""
