"""Plays a run or a study on a Dask cluster, a shard to a task, and merges the shards here.

    python examples/dask_driver.py tcp://scheduler:8786 --shards 64 --to games.csv -- simulate parquet --seed 1 ...
    python examples/dask_driver.py tcp://scheduler:8786 --shards 64 --to study --send study.toml -- balance study.toml

Every machine needs the same fairboard, and no disk is shared: inputs travel with each task, and shards come back as
its result. Dask plays a shard again if its task fails or its worker dies. Shards wait in OUTPUT.shards until all
have come, so a driver that is stopped takes up where it was.
"""

import argparse
import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from distributed import Client, as_completed

Files = dict[str, bytes]


def play(command: list[str], output: str, inputs: Files) -> Files:
    """Runs on a worker: plays one shard in an empty folder, and returns what it wrote."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in inputs.items():
            (folder / file).write_bytes(content)
        ran = subprocess.run([*command, output, "shard"], cwd=folder, capture_output=True, text=True, check=False)
        if ran.returncode != 0:
            raise RuntimeError(f"fairboard ended with status {ran.returncode}: {ran.stderr}")
        files = (path for path in folder.rglob("*") if path.is_file() and path.name not in inputs)
        return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scheduler", help="the address of a Dask scheduler")
    parser.add_argument("--shards", type=int, required=True)
    parser.add_argument("--to", type=Path, required=True, metavar="OUTPUT", help="the CSV, or the study's folder")
    parser.add_argument("--send", type=Path, action="append", default=[], help="a file that the command reads")
    parser.add_argument("--fairboard", default="fairboard", help="the binary, here and on the workers")
    parser.add_argument("command", nargs="+", help="a simulate or balance command with a seed and without an output")
    args = parser.parse_args()

    output = "--csv" if args.command[0] == "simulate" else "--out"
    inputs = {path.name: path.read_bytes() for path in args.send}
    # Shards of another command must not be mistaken for this one's.
    identity = hashlib.sha256(repr((args.command, args.shards, inputs)).encode()).hexdigest()[:16]
    waiting = Path(f"{args.to}.shards")
    folders = {part: waiting / identity / str(part) for part in range(1, args.shards + 1)}

    with Client(args.scheduler) as client:
        parts = {}
        for part in (part for part, folder in folders.items() if not folder.exists()):
            command = [args.fairboard, *args.command, "--shard", f"{part}/{args.shards}"]
            parts[client.submit(play, command, output, inputs, retries=3)] = part
        for task in as_completed(list(parts)):
            folder = folders[parts.pop(task)]
            for name, content in task.result().items():
                path = folder.with_suffix(".new") / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            folder.with_suffix(".new").rename(folder)
            task.release()

    shards = [folder / "shard" for folder in folders.values()]
    subprocess.run([args.fairboard, "merge", output, args.to, "--", *shards], check=True)
    shutil.rmtree(waiting)


if __name__ == "__main__":
    main()
