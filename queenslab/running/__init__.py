"""Running one solver on one model: the contract, the clock, and the result."""
