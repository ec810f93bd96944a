"""The one kind of error that people see."""


class BirdcallError(Exception):
    """Something a person can put right. The message is one line that names the cause."""
