"""Rebuilds models/ and audio/, and builds decks from text. Needs the `training` extra."""
