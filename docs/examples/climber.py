"""An algorithm in Python: peakbench run -t sphere -a 'exec:python3 climber.py'"""

import json
import random
import sys


def evaluate(points: list[list[float]]) -> list[float]:
    """Return the fitness of each point, higher being better. Exit when the run is over."""
    print(json.dumps([{"reals": point} for point in points]), flush=True)
    answer: list[float] = json.loads(sys.stdin.readline() or sys.exit())
    return answer


task = json.loads(sys.stdin.readline())
random.seed(task["seed"])
best = [random.uniform(low, high) for low, high in task["bounds"]]
while True:
    scale = 10 ** random.uniform(-3, -1)
    points = [best] + [
        [min(max(random.gauss(x, scale * (high - low)), low), high) for x, (low, high) in zip(best, task["bounds"])]
        for _ in range(10)
    ]
    best = max(zip(evaluate(points), points))[1]
