"""The bot that stands for a Python callable: it passes each request to the interpreter that holds the callable.

Its arguments name the callable. Where to find that is in the environment, so that the command is the same from one run
to the next, as resuming and merging ask of a bot.
"""

import os
import sys
from multiprocessing.connection import Client

ADDRESS = "FAIRBOARD_RELAY_ADDRESS"
KEY = "FAIRBOARD_RELAY_KEY"

if __name__ == "__main__":
    with Client(os.environ[ADDRESS], authkey=bytes.fromhex(os.environ[KEY])) as holder:
        for line in sys.stdin:
            holder.send((sys.argv[1], line))
            print(holder.recv(), flush=True)
