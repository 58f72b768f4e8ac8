"""The commands and their options. Each imports its machinery when run, to keep start-up short."""

import math
from collections.abc import Callable
from functools import wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import click

from cgtproof.runtime.options import CERTIFICATE_TIMEOUT, MEMORY, TIMEOUT, Limits

_EXISTING = click.Path(exists=True, path_type=Path)
# Lets a claim such as `-1 < 0` through as an argument. It needs there to be no short options.
_TAKES_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _positive(_: click.Context, __: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds) or seconds <= 0:
        raise click.BadParameter("give a positive number of seconds.")
    return seconds


def _levels(_: click.Context, __: click.Parameter, depth: str | None) -> int | str | None:
    if depth is None or depth == "all":
        return depth
    if not depth.isdecimal() or len(depth) > 9:
        raise click.BadParameter("give a whole number of levels, such as 2, or `all`.")
    return int(depth)


def _mebibytes(_: click.Context, __: click.Parameter, memory: int) -> int:
    """Not a `click.IntRange`, whose bounds would be printed in the help."""
    if not 1 <= memory <= 1 << 40:
        raise click.BadParameter(f"give a number of MiB from 1 to 2^40, such as {MEMORY}.")
    return memory


_wanted = click.argument("wanted", metavar="CERT...", nargs=-1, required=True)
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many theorems to work on at once.  [default: one for each core]",
)
_scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Work on the Dask cluster with this scheduler."
)
_certificates = click.option(
    "--certificates",
    default="certificates",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where certificates are kept.  [default: certificates]",
)
_imports = click.option(
    "--import",
    "imports",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Use the definitions and theorems of this file or library. May be repeated.",
)


def _depth(default: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    purpose = f"How far to unfold a proof.  [default: {default}]"
    return click.option("--depth", callback=_levels, metavar="N|all", help=purpose)


def _limits(purpose: str, seconds: float) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """`--timeout` and `--memory`, which the command gets as `limits`."""

    def decorate(command: Callable[..., int]) -> Callable[..., int]:
        @click.option(
            "--timeout",
            default=seconds,
            callback=_positive,
            metavar="S",
            help=f"Seconds of processor time {purpose}.  [default: {seconds:g}]",
        )
        @click.option(
            "--memory",
            default=MEMORY,
            callback=_mebibytes,
            metavar="MIB",
            help=f"Memory for each worker.  [default: {MEMORY}]",
        )
        @wraps(command)
        def limited(timeout: float, memory: int, **options: object) -> int:
            return command(limits=Limits(timeout, memory), **options)

        return limited

    return decorate


_search_limits = _limits("for each theorem or calculation", TIMEOUT)
_certificate_limits = _limits("for each certificate", CERTIFICATE_TIMEOUT)


def _output(purpose: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    folder = click.Path(file_okay=False, path_type=Path)
    return click.option("-o", "--output", required=True, type=folder, metavar="DIR", help=purpose)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cgtproof", message="%(prog)s %(version)s")
def cgtproof() -> None:
    """A proof checker for combinatorial game theory.

    Exit status: 0 when all is proved or accepted, 2 on any error, else 1.
    """


@cgtproof.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_EXISTING)
@_certificates
@_search_limits
@_jobs
@_scheduler
@click.option("--prune", is_flag=True, help="Remove the certificates that belong to no theorem.")
@click.option("--watch", is_flag=True, help="Keep running, and check again whatever changes.")
@_json
def check(
    paths: tuple[Path, ...],
    certificates: Path,
    limits: Limits,
    jobs: int | None,
    scheduler: str | None,
    prune: bool,
    watch: bool,
    as_json: bool,
) -> int:
    """Prove or refute the theorems in files or folders."""
    if watch and (prune or as_json or scheduler is not None):
        raise click.UsageError("--watch cannot be combined with --prune, --json or --scheduler")
    if watch:
        from cgtproof.cli.watch import watch_files

        return watch_files(paths, certificates, limits, jobs)
    from cgtproof.cli.check import check_files

    return check_files(paths, certificates, limits, jobs, prune, as_json, scheduler)


@cgtproof.command()
@_search_limits
@_jobs
# Editors' clients add this to the command unasked.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def lsp(limits: Limits, jobs: int | None) -> int:
    """Serve an editor, over standard input and output."""
    if find_spec("pygls") is None:
        fix = "In a clone, install it with `pip install -e '.[editor]'`."
        raise click.ClickException(f"the language server needs the extra `editor`. {fix}")
    from cgtproof.lsp.server import serve

    return serve(limits, jobs)


@cgtproof.command()
@_wanted
@_certificates
@click.option(
    "--dump-smt",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the kernel's queries to z3 here, as SMT-LIB.",
)
@_certificate_limits
@_scheduler
@_json
def verify(
    wanted: tuple[str, ...],
    certificates: Path,
    dump_smt: Path | None,
    limits: Limits,
    scheduler: str | None,
    as_json: bool,
) -> int:
    """Re-check certificates with the kernel alone.

    CERT is a file, a folder or a name.
    """
    from cgtproof.cli.verify import verify_files
    from cgtproof.store.lookup import gather

    return verify_files(gather(wanted, certificates), limits, as_json, dump_smt, scheduler)


@cgtproof.command()
@_wanted
@_certificates
@_certificate_limits
@_json
def axioms(wanted: tuple[str, ...], certificates: Path, limits: Limits, as_json: bool) -> int:
    """List what certificates rest on.

    That is their definitions, axioms, derived rules and methods.
    CERT is a file, a folder or a name.
    """
    from cgtproof.cli.axioms import audit_files
    from cgtproof.store.lookup import gather

    return audit_files(gather(wanted, certificates), limits, as_json)


@cgtproof.command(context_settings=_TAKES_TEXT)
@click.argument("claim")
@_imports
@_search_limits
@click.option("--axioms", "audit", is_flag=True, help="List what the verdict rests on.")
@_json
def prove(claim: str, imports: tuple[Path, ...], limits: Limits, audit: bool, as_json: bool) -> int:
    """Prove or refute one claim, such as '1/2 + 1/2 = 1'."""
    from cgtproof.cli.check import prove_claim

    return prove_claim(claim, imports, limits, audit, as_json)


@cgtproof.command("eval", context_settings=_TAKES_TEXT)
@click.argument("expression")
@_imports
@_search_limits
@_json
def evaluate(expression: str, imports: tuple[Path, ...], limits: Limits, as_json: bool) -> int:
    """Calculate an expression's value, outcome and stops."""
    from cgtproof.cli.calculator import print_value

    return print_value(expression, imports, limits, as_json)


@cgtproof.command(context_settings=_TAKES_TEXT)
@click.argument("arguments", metavar="EXPRESSION... RANGE...", nargs=-1, required=True)
@_imports
@_search_limits
@_json
@click.option("--csv", "as_csv", is_flag=True, help="Print comma-separated values.")
@click.option("--latex", "as_latex", is_flag=True, help="Print a LaTeX tabular.")
def table(
    arguments: tuple[str, ...],
    imports: tuple[Path, ...],
    limits: Limits,
    as_json: bool,
    as_csv: bool,
    as_latex: bool,
) -> int:
    """Calculate values over ranges, such as n=0..20.

    Other ranges are 'x=0..2 step 1/4', 'G=day(1)', 'G=[0, *]' and 'w=["LR", "LRR"]'.
    """
    from cgtproof.cli.calculator import print_table

    layouts = ["json"] * as_json + ["csv"] * as_csv + ["latex"] * as_latex
    if len(layouts) > 1:
        raise click.UsageError("give only one of --json, --csv and --latex")
    return print_table(arguments, imports, limits, (*layouts, "text")[0])


@cgtproof.command(context_settings=_TAKES_TEXT)
@click.argument("expression")
@click.argument("variables", metavar="VARIABLE...", nargs=-1, required=True)
@_imports
@_limits("to find the formula and to prove it", TIMEOUT)
@_json
def guess(
    expression: str,
    variables: tuple[str, ...],
    imports: tuple[Path, ...],
    limits: Limits,
    as_json: bool,
) -> int:
    """Find a formula for a family, and prove it.

    A VARIABLE is n, which ranges over the natural numbers, or n=3.. to begin at 3.
    """
    from cgtproof.cli.calculator import print_guess

    return print_guess(expression, variables, imports, limits, as_json)


@cgtproof.command()
@click.argument("certificate", metavar="CERT")
@_certificates
@_depth("a screen or two")
@_certificate_limits
def show(
    certificate: str, certificates: Path, depth: int | Literal["all"] | None, limits: Limits
) -> int:
    """Read a certificate as a proof. CERT is a path, or a theorem's NAME or FILE/NAME."""
    from cgtproof.cli.show import show_certificate

    return show_certificate(certificate, certificates, depth, limits)


@cgtproof.command()
@click.argument("certificate", metavar="CERT")
@click.argument("values", metavar="[NAME=VALUE]...", nargs=-1)
@_certificates
@_limits("to verify the certificate, and for each answer", CERTIFICATE_TIMEOUT)
def play(certificate: str, values: tuple[str, ...], certificates: Path, limits: Limits) -> int:
    """Play against a certificate's strategy.

    CERT is a path, or a theorem's NAME or FILE/NAME. Give its variables values, such as n=3.
    """
    from cgtproof.cli.play import play_certificate

    return play_certificate(certificate, values, certificates, limits)


@cgtproof.group()
def export() -> None:
    """Write certificates as LaTeX, or as proofs for Lean 4."""


@export.command()
@_wanted
@_output("Where to write the fragments.")
@_certificates
@_depth("the whole proof")
@_certificate_limits
def latex(
    wanted: tuple[str, ...],
    output: Path,
    certificates: Path,
    depth: int | Literal["all"] | None,
    limits: Limits,
) -> int:
    """Write each statement and its cases for a paper.

    CERT is a file, a folder or a name.
    """
    from cgtproof.cli.export import export_latex

    return export_latex(wanted, certificates, output, depth, limits)


@export.command()
@_wanted
@_output("Where to write the Lake project.")
@_certificates
@_certificate_limits
def lean(wanted: tuple[str, ...], output: Path, certificates: Path, limits: Limits) -> int:
    """Write proofs that Lean 4 can check. CERT is a file, a folder or a name."""
    from cgtproof.cli.export import export_lean

    return export_lean(wanted, certificates, output, limits)


@cgtproof.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_EXISTING)
@_output("The folder to write the site in.")
@click.option(
    "--moves",
    default=100_000,
    type=click.IntRange(min=1),
    metavar="N",
    help="The most moves that a page's strategies may list.  [default: 100000]",
)
@_certificate_limits
@_jobs
def report(
    paths: tuple[Path, ...], output: Path, moves: int, limits: Limits, jobs: int | None
) -> int:
    """Write a static site of proofs to read and play against.

    PATH is a certificate, a theorem file, or a folder of either.
    """
    from cgtproof.cli.report import write_report

    return write_report(paths, output, moves, limits, jobs)
