"""The `queenslab` command. `main` dispatches to one module per command."""
