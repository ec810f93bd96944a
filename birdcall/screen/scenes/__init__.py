"""The screens that the three games share."""
