"""Plays a run or a study on a Dask cluster, a shard to a task, and merges the shards here.

    python examples/dask_driver.py tcp://scheduler:8786 --shards 64 --to games.csv -- simulate parquet --seed 1 ...
    python examples/dask_driver.py tcp://scheduler:8786 --shards 64 --to study --send study.toml -- balance study.toml

Every machine needs the same fairboard, and no disk is shared: inputs travel with each task, and shards come back as
its result. Dask plays a shard again if its task fails or its worker dies. Shards wait in OUTPUT.shards until all
have come, so a driver that is stopped takes up where it was. A study that plays until it is settled goes round this
several times, since each round is decided by the one before. Before a round is played, the models that it needs are
trained in shards too.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, Future, as_completed, get_worker

Files = dict[str, bytes]

# What `merge --round` leaves in a study's folder while there is more to play.
CHECKPOINT = "results.partial.json"

# Where a study's models are kept beside its shards, unless the user has a folder for them.
MODELS = "models-of-driver"

# Marks a folder of waiting shards that a driver made, and so may remove once it is empty.
MARK = ".made-by-driver"


def read_folder(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def with_models(folder: Path | None) -> dict[str, str]:
    """The environment in which fairboard looks for its models in this folder, or else where it usually does."""
    return os.environ | ({"FAIRBOARD_CACHE": str(folder)} if folder else {})


def is_cancelled() -> bool:
    """Dask cannot stop a running task. It only marks one that nobody waits for, as when the driver has gone."""
    worker = get_worker()
    return worker.state.tasks[worker.get_current_task()].state == "cancelled"


def run_shard(command: list[str], output: str | None, inputs: Files, models: Files) -> Files:
    """Runs on a worker, in a folder of its own. Returns what the shard wrote, or with no output the new models."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder / "in", inputs)
        write_folder(folder / "models", models)
        (folder / "out").mkdir()
        with subprocess.Popen(
            [*command, output, folder / "out/shard"] if output else [*command, "--train"],
            cwd=folder / "in",
            env=with_models(folder / "models" if models or not output else None),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            while True:
                try:
                    _, errors = process.communicate(timeout=0.2)
                    break
                except subprocess.TimeoutExpired:
                    if is_cancelled():
                        process.kill()
        if process.returncode != 0:
            raise RuntimeError(f"fairboard ended with status {process.returncode}: {errors}")
        if output:
            return read_folder(folder / "out")
        return {name: model for name, model in read_folder(folder / "models").items() if name not in models}


def pack(command: list[str], sent: list[Path]) -> tuple[list[str], Files]:
    """The command and its files, as a worker gets them. A file from outside this folder goes by its bare name."""
    outside = {path for path in sent if path.is_absolute() or ".." in path.parts}
    files = {path.name: path.read_bytes() for path in sent}
    files |= {path.as_posix(): path.read_bytes() for path in sent if path not in outside}
    for path in outside:
        if files[path.name] != path.read_bytes():
            sys.exit(f"two of the files to send are called {path.name}")
    return [Path(word).name if Path(word) in outside else word for word in command], files


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scheduler", help="the address of a Dask scheduler")
    parser.add_argument("--shards", type=int, required=True)
    parser.add_argument("--to", type=Path, required=True, metavar="OUTPUT", help="the CSV, or the study's folder")
    parser.add_argument("--send", type=Path, action="append", default=[], help="a file that the command reads")
    parser.add_argument(
        "--send-models", type=Path, metavar="DIR", help="each shard's FAIRBOARD_CACHE, which gets a study's new models"
    )
    parser.add_argument("--fairboard", default="fairboard", help="the binary, here and on the workers")
    parser.add_argument("command", nargs="+", help="a simulate or balance command with a seed and without an output")
    args = parser.parse_args()
    for path in args.send:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    if args.send_models and not args.send_models.is_dir():
        parser.error(f"{args.send_models} is not a folder")
    return args


def make_waiting_folder(waiting: Path) -> None:
    if not waiting.exists():
        waiting.mkdir(parents=True)
        (waiting / MARK).touch()


def remove_shards(waiting: Path, identity: str) -> None:
    """Removes one round's shards, or the models. Whatever else is there belongs to the user, or to another command."""
    shutil.rmtree(waiting / identity)
    if [path.name for path in waiting.iterdir()] == [MARK]:
        (waiting / MARK).unlink()
        waiting.rmdir()


def play_round(client: Client, args: argparse.Namespace, binary: str, waiting: Path) -> None:
    """Plays the shards of a run, or of a study's next round, and merges them."""
    is_study = args.command[0] != "simulate"
    output = "--out" if is_study else "--csv"
    # A shard writes no report, so the language is for the merge.
    report = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    report.add_argument("--lang")
    for_merge, for_shards = report.parse_known_args(args.command)
    command, inputs = pack(for_shards, args.send)
    if (args.to / CHECKPOINT).exists():
        inputs[CHECKPOINT] = (args.to / CHECKPOINT).read_bytes()
        command += ["--after", CHECKPOINT]
    # Shards of another command or round must not be mistaken for this one's.
    identity = hashlib.sha256(repr((command, args.shards, inputs)).encode()).hexdigest()[:16]
    folders = {part: waiting / identity / str(part) for part in range(1, args.shards + 1)}
    # A worker runs a task on each of its threads.
    if not any(word.partition("=")[0] == "--threads" for word in command):
        command += ["--threads", "1"]

    cache = args.send_models or waiting / MODELS
    models = read_folder(cache)

    def submit(part: int, output: str | None) -> "Future[Files]":
        shard = [binary, *command, "--shard", f"{part}/{args.shards}"]
        return client.submit(run_shard, shard, output, inputs, dict(models), retries=3)

    if is_study:
        make_waiting_folder(waiting)
        write_folder(cache, {})
        for task in as_completed([submit(part, None) for part in folders]):
            write_folder(cache, task.result())
            models |= task.result()

    parts = {submit(part, output): part for part, folder in folders.items() if not folder.exists()}
    for task in as_completed(list(parts)):
        folder = folders[parts.pop(task)]
        files = task.result()
        make_waiting_folder(waiting)
        write_folder(folder.with_suffix(".new"), files)
        folder.with_suffix(".new").rename(folder)
        task.release()

    merge = [binary, "merge", *(["--round"] if is_study else []), output, args.to]
    merge += ["--lang", for_merge.lang, "--"] if for_merge.lang else ["--"]
    shards = [folder / "shard" for folder in folders.values()]
    subprocess.run([*merge, *shards], env=with_models(cache if cache.exists() else None), check=True)
    remove_shards(waiting, identity)
    if (waiting / MODELS).exists() and not (args.to / CHECKPOINT).exists():
        remove_shards(waiting, MODELS)


def main() -> None:
    args = read_arguments()
    # A bare name is looked up on each machine's PATH.
    binary = os.path.abspath(args.fairboard) if os.path.dirname(args.fairboard) else args.fairboard
    with Client(args.scheduler) as client:
        while True:
            play_round(client, args, binary, Path(f"{args.to}.shards"))
            if not (args.to / CHECKPOINT).exists():
                break


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from the shards that have come.", file=sys.stderr)
        sys.exit(130)
