"""The one kind of failure that is explained to the person rather than reported as a bug."""


class TidebookError(Exception):
    """A mistake or a mishap, in one plain sentence.

    The template is kept apart from its values so that the window can translate it.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values
