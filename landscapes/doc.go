// Package landscapes measures a fitness landscape from random walks, and forecasts
// from the measures alone how search will fare there.
//
// The measures are the autocorrelation of Weinberger (1990) and the information
// measures of Vassilev, Fogarty and Miller (2000). The headline correlation is pooled
// over the walks, because the usual estimate from each walk is badly biased when walks
// are short. Steps of one walk are not independent, so intervals come from the spread
// between whole walks.
//
// A [Probe] tests directly the properties that algorithms exploit, such as separability.
//
// A genome has no value if its fitness is NaN, infinite or a penalty. The measures use
// the steps that have a value at both ends.
package landscapes
