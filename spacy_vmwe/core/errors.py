"""The one exception that stands for a mistake the user can mend."""


class VmweError(ValueError):
    """Bad input or set-up. The message names the cause and, where it can, the fix."""
