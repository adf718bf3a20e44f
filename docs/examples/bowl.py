"""A task in Python: peakbench run -t 'exec:python3 bowl.py'"""

import json
import os
import random
import sys

random.seed(int(os.environ["PEAKBENCH_SEED"]))
centre = [random.uniform(-4, 4) for _ in range(3)]


def fitness(point: list[float]) -> float:
    return sum((x - c) ** 2 for x, c in zip(point, centre))


print(json.dumps({"protocol": 1, "bits": 0, "bounds": [[-5, 5]] * 3, "direction": "minimize", "target": 0.001}), flush=True)
for line in sys.stdin:
    print(json.dumps([fitness(genome["reals"]) for genome in json.loads(line)]), flush=True)
