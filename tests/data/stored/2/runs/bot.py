import json
import os
import sys
import time

for line in sys.stdin:
    time.sleep(float(os.environ.get("PAUSE", "0")))
    print(json.dumps({"action": min(json.loads(line)["actions"])}), flush=True)
