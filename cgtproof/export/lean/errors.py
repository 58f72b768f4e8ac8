"""The one way in which an export of an accepted certificate can fail."""


class Unexportable(Exception):
    """The message is a reason, such as "its definitions are mutually recursive"."""
