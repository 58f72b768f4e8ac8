"""The language server. Only this package needs pygls, which comes with the extra `editor`."""
