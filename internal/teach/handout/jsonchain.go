package handout

import (
	"errorscape/internal/scene"
	"errorscape/internal/teach/lesson"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

type jsonChain struct {
	Parameter  string             `json:"parameter"`
	Gradient   float64            `json:"gradient"`
	Patterns   []jsonChainPattern `json:"patterns"`
	H          float64            `json:"h"`
	LossAbove  float64            `json:"loss_above"`
	LossBelow  float64            `json:"loss_below"`
	Difference float64            `json:"difference"`
}

type jsonChainPattern struct {
	Pattern     int         `json:"pattern"`
	Gradient    float64     `json:"gradient"`
	Routes      []jsonRoute `json:"routes"`
	OtherRoutes *float64    `json:"other_routes,omitempty"`
}

type jsonRoute struct {
	Units   []int        `json:"units"`
	Factors []jsonFactor `json:"factors"`
	Product float64      `json:"product"`
}

type jsonFactor struct {
	Symbol string  `json:"symbol"`
	Value  float64 `json:"value"`
}

func newJSONChain(names *lesson.Names, sheet *quantity.Sheet, at nn.Parameter) *jsonChain {
	chain := &jsonChain{
		Parameter:  scene.ParameterName(at),
		Gradient:   sheet.Value(sheet.Pass(0, false).All().Gradient(at)),
		H:          quantity.Nudge,
		LossAbove:  sheet.Value(quantity.Nudged(at, 1)),
		LossBelow:  sheet.Value(quantity.Nudged(at, -1)),
		Difference: sheet.Value(quantity.DifferenceBy(at)),
	}
	for pattern := range sheet.Task.Patterns {
		chain.Patterns = append(chain.Patterns, newJSONChainPattern(names, sheet, sheet.Pass(pattern, false), at))
	}
	return chain
}

func newJSONChainPattern(
	names *lesson.Names, sheet *quantity.Sheet, pass quantity.Pass, at nn.Parameter,
) jsonChainPattern {
	entry := jsonChainPattern{Pattern: sheet.Pattern(pass.Pattern) + 1, Gradient: sheet.Value(pass.Gradient(at))}
	for i, route := range sheet.Routes(pass, at) {
		listed := jsonRoute{Units: fromOne(route.Units), Product: sheet.Value(pass.RouteProduct(at, i))}
		for _, factor := range sheet.Factors(pass, route) {
			symbol := notation.Style{}.Inline(names.Of(factor))
			listed.Factors = append(listed.Factors, jsonFactor{symbol, sheet.Value(factor)})
		}
		entry.Routes = append(entry.Routes, listed)
	}
	if !quantity.ListsAllRoutes(sheet.Task.Network, at) {
		entry.OtherRoutes = new(sheet.Value(pass.OtherRoutes(at)))
	}
	return entry
}
