"""Teaches the streaming encoder to hear, through a noisy room, what Whisper hears in quiet."""
