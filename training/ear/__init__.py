"""Teaches the trained ear to find a synthetic reading in a real person's speech."""
