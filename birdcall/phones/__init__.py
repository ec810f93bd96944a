"""Phones as hands: a web page, and rooms that tell each seat its own view and take its moves."""
