"""The built-in models. A file here that defines `build()` is found by its name."""
