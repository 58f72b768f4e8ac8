"""The `cgtproof` command."""

import sys
from typing import NoReturn

import click

from cgtproof.cli import terminal
from cgtproof.cli.commands import cgtproof

INTERRUPTED = 130


def main() -> NoReturn:
    terminal.prepare()
    try:
        status = cgtproof.main(prog_name="cgtproof", standalone_mode=False)
    except click.ClickException as error:
        terminal.complain(error)
        status = 2
    except click.Abort:
        terminal.say("Interrupted.", error=True)
        status = INTERRUPTED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        terminal.say(f"Error: {place}{error.strerror or error}", error=True)
        terminal.say(*getattr(error, "__notes__", ()), indent=2, error=True)
        status = 2
    sys.exit(status)
