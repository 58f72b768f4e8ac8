"""Files on disk: where certificates and exports go, and when one may be replaced."""
