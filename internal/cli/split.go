package cli

import (
	"errors"
	"strings"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// withLoss gives a written network the first --loss. A model has taken that with its files.
func (o *overrides) withLoss(s loaded.Scene) (_ loaded.Scene, err error) {
	if losses := o.losses(); losses != nil {
		s, err = s.WithLossNamed(losses[0])
	}
	return s, blaming("--loss", err)
}

// losses returns the arguments of --loss as a scene spells them.
func (o *overrides) losses() (names []string) {
	for _, text := range o.given.texts("loss") {
		names = append(names, strings.ReplaceAll(strings.ToLower(text), "_", "-"))
	}
	return names
}

// withSplit gives a split by loss its losses, and refuses a --split that divides nothing.
func (o *overrides) withSplit(s loaded.Scene) (loaded.Scene, error) {
	losses := o.losses()
	switch {
	case len(losses) > 1 && s.Split.By != scene.SplitLoss:
		return s, errors.New("--loss is given more than once; add --split loss for a plot of each, or keep one")
	case losses != nil && s.Split.By == scene.SplitLoss:
		s.Split.Losses = losses
		if err := s.Split.CheckLosses(); err != nil {
			return s, blaming("--loss", err)
		}
	}
	if o.given.has("split") || len(losses) > 1 {
		return s, blaming("--split", s.CheckSplit())
	}
	return s.WithinSplit(), nil
}
