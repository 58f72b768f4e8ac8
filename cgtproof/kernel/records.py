"""The base of everything that is read from a certificate's JSON."""

from msgspec import Struct


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass
