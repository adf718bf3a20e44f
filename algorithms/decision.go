package algorithms

// A Decision is an algorithm's choice of another to run, and its reason.
type Decision struct {
	// Evaluation counts those that had been made by then. Fitness is their best, as in the trace,
	// and nil if none was finite.
	Evaluation     int
	Fitness        *float64
	Choice, Reason string
}

// logDecision adds to the Outcome, if the objective is that of a run.
func logDecision(objective Objective, choice, reason string) {
	c, ok := objective.(*countingObjective)
	if !ok {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	decision := Decision{Evaluation: c.outcome.Evaluations, Choice: choice, Reason: reason}
	if best, ok := c.trace.last(); ok {
		decision.Fitness = &best.Fitness
	}
	c.outcome.Decisions = append(c.outcome.Decisions, decision)
}
