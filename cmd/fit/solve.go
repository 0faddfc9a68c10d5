package main

import (
	"math"
	"slices"
)

// The model is a softmax: an option's chance is in proportion to e to the power of its
// weight. solve finds the weights under which the right options are likeliest, by Newton's
// method. It draws no random number.

// choice is one example: some options, of which at least one is right.
type choice struct {
	options [][]float64 // the strength of each signal, for each
	right   []bool
	worth   float64 // how much the example counts
}

func (c *choice) add(strengths []float64, right bool) {
	c.options, c.right = append(c.options, strengths), append(c.right, right)
}

// chances returns each option's chance, and the sum of those that are right.
func (c *choice) chances(weights []float64) (each []float64, right float64) {
	each = make([]float64, len(c.options))
	for i, option := range c.options {
		for s, strength := range option {
			each[i] += weights[s] * strength
		}
	}
	most, total := slices.Max(each), 0.0
	for i := range each {
		each[i] = math.Exp(each[i] - most)
		total += each[i]
	}
	for i := range each {
		each[i] /= total
		if c.right[i] {
			right += each[i]
		}
	}
	return each, right
}

// solve improves on some weights until they settle. Each is pulled towards zero, so that a rare signal gets little say.
func solve(choices []choice, weights, pulls []float64) []float64 {
	const mostSteps, settled = 100, 0.005
	signals := len(pulls)
	for range mostSteps {
		slope, curve := make([]float64, signals), make([][]float64, signals)
		for s := range signals {
			slope[s], curve[s] = -pulls[s]*weights[s], make([]float64, s+1)
			curve[s][s] = pulls[s]
		}
		for i := range choices {
			choices[i].addTo(slope, curve, weights)
		}
		longest := 0.0
		for s, step := range solveLinear(slope, curve) {
			weights[s] += step
			longest = max(longest, math.Abs(step))
		}
		if longest < settled {
			break
		}
	}
	return weights
}

// addTo adds the example's share of the log-likelihood's slope, and of the lower half of its curvature.
// Where several options are right the true curvature is less, so a step errs on the short side.
func (c *choice) addTo(slope []float64, curve [][]float64, weights []float64) {
	each, right := c.chances(weights)
	mean, apart := make([]float64, len(weights)), make([]float64, len(weights))
	for i, option := range c.options {
		for s, strength := range option {
			mean[s] += each[i] * strength
		}
	}
	for i, option := range c.options {
		for s, strength := range option {
			apart[s] = strength - mean[s]
			if c.right[i] {
				slope[s] += c.worth * each[i] / right * apart[s]
			}
			if scale := c.worth * each[i] * apart[s]; scale != 0 {
				for t := range curve[s] {
					curve[s][t] += scale * apart[t]
				}
			}
		}
	}
}

// solveLinear solves matrix · x = vector by Cholesky's method, in place. The matrix is given by its lower half.
func solveLinear(vector []float64, matrix [][]float64) []float64 {
	for i, row := range matrix {
		for j := range row {
			for k := range j {
				row[j] -= row[k] * matrix[j][k]
			}
			if j < i {
				row[j] /= matrix[j][j]
				vector[i] -= row[j] * vector[j]
			}
		}
		row[i] = math.Sqrt(row[i])
		vector[i] /= row[i]
	}
	for i, row := range slices.Backward(matrix) {
		vector[i] /= row[i]
		for j := range i {
			vector[j] -= row[j] * vector[i]
		}
	}
	return vector
}
