package quantity

import (
	"math"
	"slices"

	"errorscape/nn"
)

// Route is one way by which a parameter reaches the loss.
type Route struct {
	From nn.Parameter
	// Units has the one that it passes in each layer, from the parameter's own to the output.
	Units []int
}

// mostRoutes is how many routes are listed one by one.
const mostRoutes = 6

// Passes reports whether the route goes through a unit.
func (r Route) Passes(layer, unit int) bool {
	return layer >= r.From.Layer && r.Units[layer-r.From.Layer] == unit
}

// CountRoutes returns how many routes lead from a parameter to the loss. It is a float, since they multiply.
func CountRoutes(network nn.Network, from nn.Parameter) float64 {
	count := 1.0
	for _, layer := range network.Layers[from.Layer+1:] {
		count *= float64(layer.Units)
	}
	return count
}

// ListsAllRoutes reports whether a parameter has few enough for [Sheet.Routes] to list.
func ListsAllRoutes(network nn.Network, from nn.Parameter) bool {
	return CountRoutes(network, from) <= mostRoutes
}

// Routes lists those from a parameter. Unless the sheet is in order, the first takes the branch with the largest share
// of the gradient at each fork. If there are too many to list it stands alone, and [OtherRoutes] sums the rest.
func (s *Sheet) Routes(pass Pass, from nn.Parameter) []Route {
	main := s.mainRoute(pass, from)
	routes := []Route{main}
	if !ListsAllRoutes(s.Task.Network, from) {
		return routes
	}
	for index := range int(CountRoutes(s.Task.Network, from)) {
		if route := s.numberedRoute(from, index); !slices.Equal(route.Units, main.Units) {
			routes = append(routes, route)
		}
	}
	return routes
}

// numberedRoute reads an index as one digit for each later layer.
func (s *Sheet) numberedRoute(from nn.Parameter, index int) Route {
	route := Route{From: from, Units: []int{from.Unit}}
	for _, layer := range s.Task.Network.Layers[from.Layer+1:] {
		route.Units = append(route.Units, index%layer.Units)
		index /= layer.Units
	}
	return route
}

func (s *Sheet) mainRoute(pass Pass, from nn.Parameter) Route {
	if s.InOrder {
		return s.numberedRoute(from, 0)
	}
	route := Route{From: from, Units: []int{from.Unit}}
	for layer := from.Layer + 1; layer < len(s.Task.Network.Layers); layer++ {
		branches := s.branches(pass, layer, route.Units[len(route.Units)-1])
		route.Units = append(route.Units, largest(branches))
	}
	return route
}

// branches returns what each unit of a layer passes back to one of its inputs.
func (s *Sheet) branches(pass Pass, layer, input int) (shares []float64) {
	for unit := range s.Task.Network.Layers[layer].Units {
		weight := s.Value(pass.Parameter(nn.Parameter{Layer: layer, Unit: unit, Input: input}))
		shares = append(shares, weight*s.Value(pass.Unit(Delta, layer, unit)))
	}
	return shares
}

// largest returns the index of the first value that is furthest from 0.
func largest(values []float64) (index int) {
	for i, value := range values {
		if math.Abs(value) > math.Abs(values[index]) {
			index = i
		}
	}
	return index
}

// MainPattern returns the one with the largest share of a parameter's gradient. In order, it is the first that does
// not give the parameter an input of 0.
func (s *Sheet) MainPattern(at nn.Parameter) int {
	if s.InOrder {
		feeds := func(p nn.Pattern) bool { return at.Layer > 0 || at.Input == nn.Bias || p.Input[at.Input] != 0 }
		return max(slices.IndexFunc(s.Task.Patterns, feeds), 0)
	}
	var shares []float64
	for pattern := range s.Task.Patterns {
		shares = append(shares, s.Value(s.Pass(pattern, false).Gradient(at)))
	}
	return largest(shares)
}

// Factors lists the numbers that the chain rule multiplies along a route, from the loss back to the parameter.
// A bias's last factor, which is 1, is left out.
func (s *Sheet) Factors(pass Pass, route Route) (factors []Quantity) {
	from, last := route.From, len(s.Task.Network.Layers)-1
	unit := func(layer int) int { return route.Units[layer-from.Layer] }
	if s.Task.Loss.SkipsSigmoid {
		factors = append(factors, pass.Unit(Delta, last, unit(last)))
	} else {
		factors = append(factors, pass.Unit(Sensitivity, last, unit(last)), pass.Unit(Slope, last, unit(last)))
	}
	for layer := last - 1; layer >= from.Layer; layer-- {
		weight := nn.Parameter{Layer: layer + 1, Unit: unit(layer + 1), Input: unit(layer)}
		factors = append(factors, pass.Parameter(weight), pass.Unit(Slope, layer, unit(layer)))
	}
	if from.Input != nn.Bias {
		factors = append(factors, pass.Feed(from.Layer, from.Input))
	}
	return factors
}

func (s *Sheet) routeFactors(q Quantity) []Quantity {
	pass := s.Pass(q.Pattern, false)
	return s.Factors(pass, s.Routes(pass, q.Parameter)[q.Term])
}

func (s *Sheet) product(factors []Quantity) float64 {
	product := 1.0
	for _, factor := range factors {
		product *= s.Value(factor)
	}
	return product
}

// otherRoutes adds up all but the main route, by the fork at which each leaves it.
func (s *Sheet) otherRoutes(pass Pass, from nn.Parameter) (sum float64) {
	main := s.mainRoute(pass, from)
	sofar := 1.0 // the product of the factors between the parameter and the fork
	if from.Input != nn.Bias {
		sofar = s.Value(pass.Feed(from.Layer, from.Input))
	}
	for i, taken := range main.Units[1:] {
		layer, input := from.Layer+i+1, main.Units[i]
		sofar *= s.Value(pass.Unit(Slope, layer-1, input))
		for unit, share := range s.branches(pass, layer, input) {
			if unit != taken {
				sum += sofar * share
			}
		}
		sofar *= s.Value(pass.Parameter(nn.Parameter{Layer: layer, Unit: taken, Input: input}))
	}
	return sum
}
