// Package landscapes measures a fitness landscape from random walks, and forecasts
// from the measures alone how search will fare there.
//
// The measures are Weinberger's correlation and the information measures of
// Vassilev, Fogarty and Miller. The headline correlation is pooled over the walks,
// because the usual estimate from each walk is badly biased when walks are short.
// Steps of one walk are not independent, so intervals resample whole walks.
package landscapes
