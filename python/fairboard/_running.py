"""Running a command in a process of its own, which Ctrl-C can stop as it would at a terminal."""

import json
import os
import re
import secrets
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from multiprocessing.connection import Client, Connection, Listener
from typing import IO, Any, SupportsIndex

from fairboard import _child, _relay
from fairboard.errors import CommandError
from fairboard.games import Game, State

Policy = Callable[[State], "str | SupportsIndex"]

# Scripts, since `-m` would let a file in the working folder stand in for one of Python's own modules.
CHILD, RELAY = ([sys.executable, str(module.__file__)] for module in (_child, _relay))


class Host:
    """Answers the bots that stand for callables."""

    def __init__(self, policies: Mapping[str, Policy]) -> None:
        self.policies = policies
        self.key = secrets.token_bytes()
        self.failure: BaseException | None = None
        self.stop: Callable[[], None] = lambda: None
        self._games: dict[str, Game] = {}

    def flags(self) -> list[str]:
        """The flags that seat the callables."""
        return [
            f"--bot={name}={shlex.join([*RELAY, name, getattr(policy, '__qualname__', type(policy).__qualname__)])}"
            for name, policy in self.policies.items()
        ]

    @contextmanager
    def listening(self) -> Iterator[dict[str, str]]:
        """Gives the variables by which a relay finds this host."""
        if not self.policies:
            yield {}
            return
        closing = threading.Event()
        with Listener(authkey=self.key) as listener:

            def accept() -> None:
                while not closing.is_set():
                    # A relay may be ended before it has said who it is.
                    with suppress(EOFError, OSError):
                        threading.Thread(target=self._serve, args=[listener.accept()], daemon=True).start()
                listener.close()

            threading.Thread(target=accept, daemon=True).start()
            address = str(listener.address)
            try:
                yield {_relay.ADDRESS: address, _relay.KEY: self.key.hex()}
            finally:
                closing.set()
                with suppress(EOFError, OSError):
                    Client(address, authkey=self.key).close()

    def _serve(self, relay: "Connection[Any, Any]") -> None:
        with relay, suppress(EOFError, OSError):
            while True:
                name, line = relay.recv()
                try:
                    action = self._decide(name, json.loads(line))
                except BaseException as error:  # noqa: BLE001 - it is raised again in the caller's thread
                    self.failure = self.failure or error
                    self.stop()
                    # Hanging up before the command has stopped would be stored as a forfeit.
                    continue
                relay.send(json.dumps({"action": action}))

    def _decide(self, name: str, request: dict[str, Any]) -> str:
        rules = json.dumps(request["rules"])
        if rules not in self._games:
            self._games[rules] = Game(request["game"], **request["rules"])
        state = self._games[rules].state(request["position"])
        word = state.word(self.policies[name](state))
        # Raises here, with its clause, what would otherwise only be counted as a forfeit.
        state.play(word)
        return word


def _pass_on(errors: IO[bytes], lines: list[str], progress: bool) -> None:
    for line in TextIOWrapper(errors, "utf-8", "replace", newline=""):
        lines.append(line)
        del lines[:-200]
        if progress or line.startswith("warning: "):
            print(line, end="", file=sys.stderr, flush=True)


def run(arguments: list[str], policies: Mapping[str, Policy], progress: bool | None) -> str:
    """The standard output of a command. Progress shows by default at a terminal and in a notebook."""
    shown = (sys.stderr.isatty() or "ipykernel" in sys.modules) if progress is None else progress
    host, lines = Host(policies), list[str]()
    environment = os.environ | ({"FAIRBOARD_PROGRESS": "1"} if shown else {})
    with host.listening() as variables, tempfile.TemporaryFile() as output:
        command = [*CHILD, *arguments, *host.flags()]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.PIPE,
            env=environment | variables,
            start_new_session=True,
        ) as process:
            host.stop = lambda: process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            reader = threading.Thread(target=_pass_on, args=[process.stderr, lines, shown])
            reader.start()
            try:
                process.wait()
            except BaseException:
                host.stop()
                process.wait()
                raise
            finally:
                reader.join()
        if host.failure:
            raise host.failure
        if process.returncode != 0:
            text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", "".join(lines))
            raise CommandError(
                text.rpartition("error: ")[2].strip() or f"fairboard ended with status {process.returncode}"
            )
        output.seek(0)
        return output.read().decode()
