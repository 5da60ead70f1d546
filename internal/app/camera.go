package app

import "errorscape/internal/app/command"

// needingCamera has some commands refuse a plot that is a curve, and say why.
func (p *parts) needingCamera(list commands) commands {
	for i, c := range list {
		list[i].Obstacle = func() string {
			if why := p.figure.CameraObstacle(); why != "" {
				return why
			}
			return c.WhyNot()
		}
		if c.Run != nil {
			list[i].Run = p.unlessCurve(c)
		}
	}
	return list
}

func (p *parts) unlessCurve(c command.Command) func() {
	return func() {
		if why := p.figure.CameraObstacle(); why != "" {
			p.notices.Show(why)
			return
		}
		c.Run()
	}
}
