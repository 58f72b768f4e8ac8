"""`--scheduler`: the executor of a Dask cluster."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.util import find_spec
from typing import NamedTuple

import click

from cgtproof.results.failures import WrongVersion

CONNECT_TIMEOUT = 10  # seconds


class Cluster(NamedTuple):
    """The defaults stand for this machine alone."""

    executor: Executor | None = None
    threads: int = 0
    # To be called often: a client that loses its scheduler leaves some calls pending for ever.
    require_connection: Callable[[], None] = lambda: None


@contextmanager
def connected(address: str | None) -> Iterator[Cluster]:
    if address is None:
        yield Cluster()
        return
    if find_spec("distributed") is None:
        fix = "In a clone, install it with `pip install -e '.[cluster]'`."
        raise click.ClickException(f"--scheduler needs the extra `cluster`. {fix}")
    import asyncio

    from distributed import Client

    logging.disable()  # Dask logs a traceback for each failure that is reported here in words
    try:
        # A client's own timeout does not cover a port that accepts it and then says nothing.
        threads = asyncio.run(asyncio.wait_for(_threads_at(address), CONNECT_TIMEOUT))
    except Exception as error:
        cause = str(error) or f"there was no reply within {CONNECT_TIMEOUT:g} s"
        raise click.ClickException(
            f"no Dask scheduler answers at `{address}`: {cause}. "
            "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
        ) from None
    if not threads:
        fix = f"Start one with `dask worker {address}`."
        raise click.ClickException(f"the scheduler at `{address}` has no workers. {fix}")
    with Client(address, timeout=CONNECT_TIMEOUT) as client:

        def require_connection() -> None:
            if client.status != "running":
                fix = "Certificates that were saved are kept, so run the command again."
                raise click.ClickException(f"the scheduler at `{address}` stopped answering. {fix}")

        try:
            yield Cluster(client.get_executor(pure=False), threads, require_connection)
        except WrongVersion as error:
            raise click.ClickException(str(error)) from None


async def _threads_at(address: str) -> int:
    from distributed import Security, rpc

    async with rpc(address, connection_args=Security().get_connection_args("client")) as scheduler:
        return sum((await scheduler.ncores()).values())
