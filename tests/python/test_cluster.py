"""The Dask driver, on a real cluster of two worker processes on loopback, one of which is killed midway."""

import os
import signal
import subprocess
import sys
import time

import pytest
from conftest import BINARY, ROOT
from distributed import Client, LocalCluster

STUDY = """
game = "parquet"
seed = 4
agents = ["random", "greedy"]
games = [20000, 3000]
[grid]
leaps = ["any", "forward"]
"""


@pytest.mark.parametrize(
    ("command", "flag", "sent"),
    [
        ("simulate parquet --agents greedy --games 8000 --seed 3", "--csv", []),
        ("balance study.toml", "--out", ["--send", "study.toml"]),
    ],
)
def test_a_cluster_that_loses_a_worker_writes_what_one_machine_does(fairboard, tmp_path, command, flag, sent):
    (tmp_path / "study.toml").write_text(STUDY)
    for folder in ("one", "many"):
        (tmp_path / folder).mkdir()
    fairboard(*command.split(), flag, "one/result")

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        driver = [sys.executable, ROOT / "examples/dask_driver.py", cluster.scheduler_address, "--shards", "12"]
        driver += ["--fairboard", BINARY, "--to", "many/result", *sent, "--", *command.split()]
        processes = client.run(os.getpid)
        with subprocess.Popen(driver, cwd=tmp_path) as running:
            busy = []
            while not (busy and list(tmp_path.glob("many/result.shards/*/*"))):
                assert running.poll() is None, "the driver ended before a worker could be killed"
                time.sleep(0.005)
                busy = [worker for worker, tasks in client.processing().items() if tasks]
            os.kill(processes[busy[0]], signal.SIGKILL)
            assert running.wait(timeout=300) == 0

    def files(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    assert len(files(tmp_path / "one")) >= 2
    assert files(tmp_path / "many") == files(tmp_path / "one")
