"""pycma's CMA-ES with restarts: peakbench run -t bbob:n=5 -a py:pycma_ipop.py,sigma=1,2"""

from typing import Any

import cma


def search(problem: Any, sigma: float = 2.0) -> None:
    options = {"bounds": [problem.lower, problem.upper], "seed": problem.seed, "verbose": -9}
    cma.fmin2(None, problem.random, sigma, options, restarts=9, parallel_objective=problem.batch)
