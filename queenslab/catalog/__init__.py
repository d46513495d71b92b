"""Finding models and solvers, by name or by path, and building a model from its parameters."""
