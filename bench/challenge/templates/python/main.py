"""An entry to the needle challenge.

It is started once for each tier, reads one line that describes the tier, and prints
its guesses in order, one a line.

As it stands it guesses at random, which scores 0. A guess is wasted as far as it
covers targets that an earlier one covered, so start by keeping guesses apart.
"""

import json
import random


def next_string(bits: int, radius: int, earlier: list[int]) -> int:
    """Guess a hidden string. It hits if at most radius bits are wrong."""
    return random.getrandbits(bits)


def next_point(n: int, a_min: float, a_max: float, earlier: list[list[float]]) -> list[float]:
    """Guess a point in a hidden box of side a_min to a_max. The space is [-1,1]^n, and it wraps around."""
    return [random.uniform(-1, 1) for _ in range(n)]


def main() -> None:
    tier = json.loads(input())
    random.seed(tier["seed"])
    strings: list[int] = []
    points: list[list[float]] = []
    for _ in range(tier["points"]):
        if "bits" in tier:
            strings.append(next_string(tier["bits"], tier["radius"], strings))
            print(format(strings[-1], f"0{tier['bits']}b"))
        else:
            points.append(next_point(tier["n"], tier["a_min"], tier["a_max"], points))
            print(*points[-1])


if __name__ == "__main__":
    main()
