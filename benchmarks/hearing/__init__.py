"""Measures hearing beside PocketSphinx and Whisper-tiny: `python -m benchmarks.hearing`."""
