"""The bot that stands for a Python callable: it passes each request to the interpreter that holds the callable."""

import os
import sys
from multiprocessing.connection import Client

KEY = "FAIRBOARD_RELAY_KEY"

if __name__ == "__main__":
    with Client(sys.argv[1], authkey=bytes.fromhex(os.environ[KEY])) as holder:
        for line in sys.stdin:
            holder.send((sys.argv[2], line))
            print(holder.recv(), flush=True)
