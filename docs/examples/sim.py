"""Tune the controller of a heater: peakbench run -t py:sim.py -a cmaes"""

import random
from collections import deque

direction = "minimize"
variables = [
    {"name": "bias", "low": 0, "high": 1},
    {"name": "gain", "low": 0.01, "high": 100, "log": True, "start": 1},
    {"name": "taps", "low": 1, "high": 10, "integer": True, "start": 1},
    {"name": "mode", "choices": ["clamp", "leak", "none"], "start": "none"},
    {"name": "reset", "value": 0.02},
]


def simulate(seed: int, noise: float, bias: float, gain: float, taps: int, mode: str, reset: float) -> float:
    """Return the mean cost of heating to 1, with a noisy sensor whose last few readings are averaged."""
    sensor = random.Random(seed)
    readings: deque[float] = deque(maxlen=taps)
    temperature = integral = last_power = cost = 0.0
    for _ in range(100):
        readings.append(temperature + sensor.gauss(0, noise))
        error = 1 - sum(readings) / len(readings)
        integral += reset * error
        if mode == "clamp":
            integral = min(max(integral, -0.05), 0.05)
        elif mode == "leak":
            integral *= 0.95
        power = min(max(bias + gain * (error + integral), 0), 1)
        temperature += 0.05 * (1.6 * power - temperature)
        cost += abs(1 - temperature) + 0.5 * abs(power - last_power)
        last_power = power
    return cost / 100


def fitness(bias: float, gain: float, taps: int, mode: str, reset: float, noise: float = 0.05) -> float:
    return simulate(1, noise, bias, gain, taps, mode, reset)


def test(bias: float, gain: float, taps: int, mode: str, reset: float, noise: float = 0.05) -> float:
    """Score an answer on readings that no search sees."""
    return sum(simulate(seed, noise, bias, gain, taps, mode, reset) for seed in range(2, 12)) / 10
