"""Three bird card games for a living room with one screen and one microphone."""
