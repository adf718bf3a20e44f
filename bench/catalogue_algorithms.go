package bench

import "github.com/peakbench/peakbench/algorithms"

func builtinAlgorithms() []entry[algorithms.Algorithm] {
	return []entry[algorithms.Algorithm]{
		{"ga", 2, algorithms.NewGA(), "a generational genetic algorithm"},
		{"baldwin", 3, algorithms.NewBaldwin(), "a genetic algorithm whose individuals learn (the Baldwin effect)"},
		{"walk", 1, algorithms.Walk{}, "a random walk, which ignores fitness"},
		{"random", 2, algorithms.Random{}, "random search, the baseline of every study"},
		{"climb", 2, algorithms.Climb{}, "randomised local search (hill climbing), with optional restarts"},
		{"anneal", 3, algorithms.NewAnneal(), "simulated annealing"},
		{"de", 4, algorithms.NewDE(), "differential evolution; reals only"},
		{"cmaes", 4, algorithms.NewCMAES(), "CMA-ES with restarts; reals only"},
		{"clonal", 3, algorithms.NewClonal(), "clonal selection, an artificial immune system"},
		{"negsel", 1, algorithms.NewNegsel(), "negative selection, an immune system; hit-or-miss tasks only"},
		{"grid", 1, algorithms.Grid{}, "exhaustive search on a grid; hit-or-miss tasks only"},
		{"halton", 1, algorithms.Halton{}, "Halton's low-discrepancy sequence"},
		{"kronecker", 1, algorithms.Kronecker{}, "a low-discrepancy sequence on the generalised golden ratio"},
		{"eaopt", 2, algorithms.NewEAOpt(), "the models of the library eaopt, with islands and species"},
		{"ea", 1, algorithms.NewEA(), "the (1+λ) evolutionary algorithm; bits only"},
		{"umda", 2, algorithms.NewUMDA(), "the univariate marginal distribution algorithm; bits only"},
		{"p3", 1, algorithms.P3{}, "the parameter-less population pyramid, which learns linkage; bits only"},
		{"bfgs", 2, algorithms.BFGS{}, "BFGS by finite differences, with restarts; reals only"},
		{"neldermead", 2, algorithms.NewNelderMead(), "the Nelder-Mead simplex, with restarts; reals only"},
		{"coordinate", 2, algorithms.Coordinate{}, "coordinate descent with a global line search; reals only"},
		{"lshade", 3, algorithms.NewLSHADE(), "L-SHADE, an adaptive differential evolution; reals only"},
		{"pso", 2, algorithms.NewPSO(), "particle swarm optimisation; reals only"},
		{"sqp", 1, algorithms.SQP{}, "sequential quadratic programming, which reads constraints; reals only"},
		{"bayes", 1, algorithms.Bayes{}, "Bayesian optimisation with a local Gaussian process, for small budgets"},
		{"auto", 5, algorithms.Auto{}, "probes the landscape, picks an algorithm, and switches if it stalls"},
	}
}
