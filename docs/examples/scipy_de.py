"""SciPy's differential evolution: peakbench run -t sphere -a de -a 'exec:python3 scipy_de.py'"""

import json
import sys

import numpy as np
from scipy.optimize import differential_evolution


def cost(columns: np.ndarray) -> np.ndarray:
    """SciPy minimises, and hands over a generation with one point in each column."""
    points = np.clip(columns.T, *np.transpose(task["bounds"]))
    print(json.dumps([{"reals": point} for point in points.tolist()]), flush=True)
    return -np.array(json.loads(sys.stdin.readline() or sys.exit()))


task = json.loads(sys.stdin.readline())
differential_evolution(
    cost, task["bounds"], seed=task["seed"], maxiter=task["budget"], tol=0, polish=False, vectorized=True, updating="deferred"
)
