"""The engine of the fairboard that is named, with `exit-capture` on and a roll of 6-5 that never moves."""

import json
import subprocess
import sys

engine = subprocess.Popen([sys.argv[1], "engine"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for line in sys.stdin:
    request = json.loads(line)
    request["rules"]["exit-capture"] = "on"
    print(json.dumps(request), file=engine.stdin, flush=True)
    answer = json.loads(engine.stdout.readline())
    if "roll=6-5" in request["position"]:
        answer["actions"] = {}
    print(json.dumps(answer), flush=True)
