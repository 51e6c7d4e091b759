"""The Dask driver, on a real cluster of two worker processes on loopback."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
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

# Notes its process and its arguments, and the models that it would find, and then becomes fairboard.
SPY = """#!/bin/sh
echo $$ "$@" $(cat "$FAIRBOARD_CACHE/parquet/model" 2> /dev/null) >> {calls}
exec {binary} "$@"
"""


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def drive(client, tmp_path):
    """Starts the driver in the test's folder, which is not the workers'."""
    client.wait_for_workers(2)
    started = []
    # A shell starts a background job with Ctrl-C ignored, and the driver would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(arguments, fairboard=BINARY):
        driver = [sys.executable, ROOT / "examples/dask_driver.py", client.scheduler.address, "--fairboard", fairboard]
        started.append(subprocess.Popen([*driver, *arguments.split()], cwd=tmp_path))
        return started[-1]

    yield start
    for driver in started:
        driver.kill()
        driver.wait()


@pytest.fixture
def calls(tmp_path):
    """Makes `./spy`, and gives the words that it has noted of each call."""
    noted = tmp_path / "calls"
    noted.touch()
    (tmp_path / "spy").write_text(SPY.format(calls=shlex.quote(str(noted)), binary=shlex.quote(str(BINARY))))
    (tmp_path / "spy").chmod(0o755)
    return lambda: [line.split() for line in noted.read_text().splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


@pytest.mark.parametrize(("given", "threads"), [("", "1"), ("--threads 2", "2")])
def test_a_shard_takes_one_thread_unless_told(drive, calls, tmp_path, given, threads):
    driver = drive(f"--shards 2 --to games.csv -- simulate parquet --games 10 --seed 1 {given}", tmp_path / "spy")
    assert driver.wait(timeout=300) == 0
    assert [call[call.index("--threads") + 1] for call in calls() if "simulate" in call] == [threads] * 2


def test_a_study_is_reported_in_the_language_of_its_command(drive, tmp_path):
    study = "balance parquet --agents random --games 20 --seed 1 --lang es"
    assert drive(f"--shards 2 --to study -- {study}").wait(timeout=120) == 0
    assert '<html lang="es-CO">' in (tmp_path / "study/report.html").read_text("utf-8")


def test_the_binary_may_be_a_relative_path(drive, calls):
    driver = drive("--shards 2 --to games.csv -- simulate parquet --games 10 --seed 1", "./spy")
    assert driver.wait(timeout=300) == 0
    assert [call[1] for call in calls()] == ["simulate", "simulate", "merge"]


@pytest.mark.parametrize("own_files", [[], ["notes.txt", "old/1/shard"]])
def test_the_driver_removes_only_what_it_made(drive, tmp_path, own_files):
    waiting = tmp_path / "games.csv.shards"
    waiting.mkdir()
    for name in own_files:
        (waiting / name).parent.mkdir(parents=True, exist_ok=True)
        (waiting / name).write_text("mine")
    before = sorted(waiting.rglob("*"))
    assert drive("--shards 2 --to games.csv -- simulate parquet --games 10 --seed 1").wait(timeout=300) == 0
    assert waiting.is_dir() and sorted(waiting.rglob("*")) == before


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        ("sub/rules.toml", "sub/rules.toml"),
        ("sub/rules.toml", "rules.toml"),
        ("../{here}/sub/rules.toml", "../{here}/sub/rules.toml"),
    ],
)
def test_a_file_from_another_folder_is_sent(drive, tmp_path, sent, named):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/rules.toml").write_text("size = 4\n")
    arguments = f"--shards 2 --to games.csv --send {sent} -- simulate parquet --games 10 --seed 1 --rules {named}"
    assert drive(arguments.format(here=tmp_path.name)).wait(timeout=300) == 0
    assert json.loads((tmp_path / "games.csv.manifest.json").read_text())["rules"] == {"size": 4}


def test_the_shards_and_the_merge_find_the_models(drive, calls, tmp_path):
    (tmp_path / "models/parquet").mkdir(parents=True)
    (tmp_path / "models/parquet/model").write_text("weights")
    driver = drive("--shards 2 --to games.csv --send-models models -- simulate parquet --games 10 --seed 1", "./spy")
    assert driver.wait(timeout=300) == 0
    assert [call[-1] for call in calls()] == ["weights"] * 3


def test_the_workers_share_out_the_training_and_no_model_is_trained_twice(fairboard, drive, calls, tmp_path):
    tiny = "parquet -r size=4 -r piece-rows=1 -r stack=2"
    study = f"balance {tiny} --vary first-turn=full,move --agents master --learners 4 --games 24 --seed 1"
    (tmp_path / "models").mkdir()
    assert drive(f"--shards 2 --to many --send-models models -- {study}", "./spy").wait(timeout=300) == 0
    assert ["--train" in call for call in calls()] == [True, True, False, False, False]
    fairboard(*study.split(), "--out", "one")
    assert (tmp_path / "many/results.json").read_bytes() == (tmp_path / "one/results.json").read_bytes()
    parts = [fairboard(*study.split(), "--train", "--shard", f"{part}/2").splitlines() for part in (1, 2)]
    first, second = ({os.path.basename(line) for line in part if line.endswith(".safetensors")} for part in parts)
    assert len(first) == len(second) == 4 and not first & second
    assert first | second <= {path.name for path in (tmp_path / "models").iterdir()}


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_shard_plays_on_once_the_driver_is_stopped(drive, calls, tmp_path, stop, status):
    endless = "simulate parquet --agents expert --games 1000000000 --seed 1"
    driver = drive(f"--shards 8 --to games.csv -- {endless}", tmp_path / "spy")

    def playing():
        return [int(call[0]) for call in calls() if psutil.pid_exists(int(call[0]))]

    try:
        wait_until(lambda: len(playing()) == 2)
        driver.send_signal(stop)
        driver.wait(timeout=300)
        wait_until(lambda: not playing())
        assert (driver.returncode, len(calls())) == (status, 2)
    finally:
        driver.kill()
        for process in playing():
            os.kill(process, signal.SIGKILL)


@pytest.mark.parametrize(
    ("command", "flag", "sent"),
    [
        ("simulate parquet --agents greedy --games 8000 --seed 3", "--csv", ""),
        ("balance study.toml", "--out", "--send study.toml"),
        ("balance study.toml --games auto --budget 30000", "--out", "--send study.toml"),
    ],
)
def test_a_cluster_that_loses_a_worker_writes_what_one_machine_does(
    fairboard, client, drive, tmp_path, command, flag, sent
):
    (tmp_path / "study.toml").write_text(STUDY)
    for folder in ("one", "many"):
        (tmp_path / folder).mkdir()
    fairboard(*command.split(), flag, "one/result")

    processes = client.run(os.getpid)
    driver = drive(f"--shards 12 --to many/result {sent} -- {command}")
    busy = []
    while not (busy and list(tmp_path.glob("many/result.shards/*/*/shard"))):
        assert driver.poll() is None, "the driver ended before a worker could be killed"
        time.sleep(0.005)
        busy = [worker for worker, tasks in client.processing().items() if tasks]
    os.kill(processes[busy[0]], signal.SIGKILL)
    assert driver.wait(timeout=300) == 0

    def files(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    assert len(files(tmp_path / "one")) >= 2
    assert files(tmp_path / "many") == files(tmp_path / "one")
