"""Teaches a small network to imitate `club` at Parquet, with scikit-learn, and rates it against its teacher.

pip install ./python scikit-learn && python examples/train_policy.py [GAMES]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

import fairboard

games = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
with tempfile.TemporaryDirectory() as folder:
    fairboard.simulate("parquet", agents="club", games=games, seed=1, data=Path(folder, "club.npy"))
    decisions = np.load(Path(folder, "club.npy"))

network = MLPClassifier((128,), max_iter=20, early_stopping=False, random_state=1)
observations = decisions["observation"].reshape(len(decisions), -1).astype(np.float32)
actions = np.arange(fairboard.Game("parquet").num_actions)
for _ in range(10):
    network.partial_fit(observations, decisions["action"], classes=actions)


def imitator(state: fairboard.State) -> int:
    liking = network.predict_proba(state.observation().reshape(1, -1).astype(np.float32))[0]
    return int(np.argmax(np.where(state.mask(), liking, -1)))


result = fairboard.tournament("parquet", agents=[imitator, "random", "novice", "club"], games=games // 10, seed=1)
print(f"Learned from {len(decisions):,} decisions.", result.table.round().to_string(index=False), sep="\n")
