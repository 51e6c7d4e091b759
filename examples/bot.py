#!/usr/bin/env python3
"""A bot for Parqués that frees a token when it can, and otherwise moves at random.

fairboard match parques -r players=2 --bot 'mine=python3 examples/bot.py' --agents mine,novice
"""

import json
import random
import sys


def choose(actions: list[str], seed: int) -> str:
    freeing = [action for action in actions if action.startswith("out")]
    # Drawing from the request's seed lets a run repeat.
    return random.Random(seed).choice(freeing or actions)


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"action": choose(request["actions"], request["seed"])}), flush=True)
