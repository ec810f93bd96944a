"""Pure rules and bots, on the standard library alone."""
