"""Eight queens in each library alone. They are also the baselines of the benchmark."""
