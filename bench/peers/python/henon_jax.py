"""The Henon CTRNN in JAX, compiled, over all genomes and blocks at once."""

import sys

import jax
import jax.numpy as jnp
import numpy as np
from protocol import report

jax.config.update("jax_enable_x64", True)


def orbit() -> np.ndarray:
    points = [(0.0, 0.0)]
    for _ in range(1000):
        x, y = points[-1]
        points.append(((1 + y) - (1.4 * x) * x, 0.3 * x))
    return np.array(points)


POINTS = orbit()
STARTS = POINTS[:-1:10].T  # axis, block
TARGETS = POINTS[1:].reshape(100, 10, 2).transpose(1, 2, 0)  # step, axis, block


def error(genome: jax.Array) -> jax.Array:
    weights = genome[:35].reshape(5, 7, 1)
    rate, bias = 1 / genome[35:40, None], genome[40:, None]

    def step(state: tuple[jax.Array, jax.Array], target: jax.Array) -> tuple[tuple[jax.Array, jax.Array], jax.Array]:
        v, drive = state
        activation = jax.nn.sigmoid(v + bias)
        v += (drive + sum(weights[:, 2 + j] * activation[j] for j in range(5)) - v) * rate
        return (v, jnp.zeros_like(v)), jnp.sum((v[3:] - target) ** 2)

    drive = weights[:, 0] * STARTS[0] + weights[:, 1] * STARTS[1]
    return jax.lax.scan(step, (jnp.zeros((5, 100)), drive), TARGETS)[1].sum()


def main() -> None:
    genomes = jnp.asarray(np.loadtxt(sys.stdin))
    evaluate = jax.jit(jax.vmap(error))
    report(lambda: len(evaluate(genomes).block_until_ready()), np.asarray(evaluate(genomes)))


if __name__ == "__main__":
    main()
