"""Compares auto with its rivals at small budgets. Usage: small_budgets.py PEAKBENCH

It needs Optuna. Each figure is the chance that a run of auto ends better than one of the rival, with ties as halves.
"""

from __future__ import annotations

import csv
import io
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean
from typing import Any

import optuna
import practical

RUNS, TPE_RUNS = 20, 8
BUDGETS = (10, 50)  # for each variable
TASK = """
import practical
direction = "minimize"
variables, cost = practical.make({name!r})
def fitness(**values):
    return cost([values[v["name"]] for v in variables])
"""


def ends_of_study(program: str, name: str, algorithms: list[str], budget: int) -> dict[str, list[float]]:
    """Return the best cost in each run of some algorithms, and of random search."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "task.py").write_text(TASK.format(name=name))
        environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent.resolve())}

        def call(*arguments: str) -> str:
            command = [os.path.abspath(program), *arguments]
            done = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True)
            if done.returncode != 0:
                sys.exit(done.stderr)
            return done.stdout

        flags = [f"--runs={RUNS}", f"--budget={budget}n", "--walks=0", "--workers=1", "--out=study"]
        call("run", "--task=py:task.py", *flags, *(f"--algorithm={a}" for a in algorithms))
        ends: dict[str, dict[str, float]] = {}
        for row in csv.DictReader(io.StringIO(call("export", "study"))):
            ends.setdefault(row["algorithm"], {})[row["run"]] = float(row["best"] or math.inf)
    return {algorithm: list(runs.values()) for algorithm, runs in ends.items()}


def suggest(trial: optuna.Trial, v: practical.Variable) -> Any:
    if "choices" in v:
        return trial.suggest_categorical(v["name"], v["choices"])
    draw: Any = trial.suggest_int if v.get("integer") else trial.suggest_float
    return draw(v["name"], v["low"], v["high"], log=v["log"])


def run_tpe(name: str, seed: int) -> tuple[dict[int, float], float]:
    """Return TPE's best cost at each budget, and its own processor time for an evaluation."""
    variables, cost = practical.make(name)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    costs, taken = [], 0.0
    for _ in range(max(BUDGETS) * len(variables)):
        start = time.process_time()
        trial = study.ask()
        values = [suggest(trial, v) for v in variables]
        taken += time.process_time() - start
        value = cost(values)
        costs.append(math.inf if math.isnan(value) else value)  # TPE would learn nothing from a failed trial
        study.tell(trial, costs[-1])
    return {budget: min(costs[: budget * len(variables)]) for budget in BUDGETS}, taken / len(costs)


def chance(ours: list[float], theirs: list[float]) -> float:
    return mean(0.5 if math.isclose(a, b, rel_tol=1e-9) else float(a < b) for a in ours for b in theirs)


def compare(kind: str, names: list[str], program: str) -> None:
    rows: dict[int, list[dict[str, float]]] = {budget: [] for budget in BUDGETS}
    times = []
    for name in names:
        tpe = [run_tpe(name, seed) for seed in range(TPE_RUNS)] if kind == "mixed" else []
        times += [taken for _, taken in tpe]
        for budget in BUDGETS:
            ends = ends_of_study(program, name, ["auto", "cmaes"], budget)
            if tpe:
                ends["tpe"] = [best[budget] for best, _ in tpe]
            ours = ends.pop("auto")
            rows[budget].append({rival: chance(ours, theirs) for rival, theirs in ends.items()})
            show(name, budget, rows[budget][-1])
    for budget, table in rows.items():
        show(f"all {kind}", budget, {rival: mean(row[rival] for row in table) for rival in table[0]})
    if times:
        print(f"TPE takes {1000 * mean(times):.1f} ms for an evaluation")


def show(name: str, budget: int, chances: dict[str, float]) -> None:
    print(f"{name:10} {budget} n", *(f"{rival} {value:.2f}" for rival, value in chances.items()), sep="  ", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    compare("reals", [family.__name__ for family in practical.REALS], sys.argv[1])
    compare("mixed", [family.__name__ for family in practical.MIXED], sys.argv[1])
