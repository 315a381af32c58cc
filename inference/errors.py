"""The failure that a researcher can put right herself."""


class InputError(ValueError):
    """Data that cannot be read, fitted or studied, explained in one plain sentence."""
