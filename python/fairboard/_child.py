"""The command as the package's functions start it. It stops, as for Ctrl-C, if the interpreter that holds its input ends."""

import os
import signal
import threading

from fairboard.__main__ import main


def stop_when_orphaned() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGINT)


if __name__ == "__main__":
    # Until the command has its own handler, Python's or an inherited one would swallow the signal.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=stop_when_orphaned, daemon=True).start()
    main()
