"""Everything that is drawn. docs/screens.md shows how to write a scene."""
