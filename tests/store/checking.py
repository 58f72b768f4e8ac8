"""Checking files in this process, and reading what that has stored."""

from cli.running import files_in
from runtime.executors import Inline

import cgtproof


def check(*paths, **options):
    return [result.status for result in cgtproof.check(paths, executor=Inline(), **options)]


def stored(folder):
    root = folder / "certificates"
    return {name: (root / name).read_bytes() for name in files_in(root)}
