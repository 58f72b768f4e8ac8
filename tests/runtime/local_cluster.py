"""Runs a Dask cluster on 127.0.0.1 until its input ends, and prints the scheduler's address.

Usage: local_cluster.py WORKERS processes|threads

Importing Dask starts threads, after which the other tests' workers could not be forked. So only
programs such as this one import it.
"""

import os
import signal
import sys
from contextlib import suppress

from distributed import LocalCluster, WorkerPlugin


class Saboteur(WorkerPlugin):
    """Each file `kill-N` in the current folder kills one worker, as it starts its Nth next task."""

    started = 0

    def transition(self, key, start, finish, **_):
        if finish == "executing" and any(name.startswith("kill-") for name in os.listdir()):
            self.started += 1
            with suppress(FileNotFoundError):
                os.rename(f"kill-{self.started}", "killed")
                os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    with LocalCluster(
        n_workers=int(sys.argv[1]),
        processes=sys.argv[2] == "processes",
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=os.getcwd(),
        plugins=[Saboteur()],
    ) as cluster:
        print(cluster.scheduler_address, flush=True)
        sys.stdin.read()
