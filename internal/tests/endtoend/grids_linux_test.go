package endtoend_test

import "testing"

func TestChoosingAStoredGridsMetricAndScale(t *testing.T) {
	// The chooser's place in the 1280×720 window, with the drawer open on its Surface page.
	const clickMetric = "mousemove 150 622 click 1"
	d := newDesktop(t)
	d.withSamples("grids")
	a := d.open("metrics.csv")
	<-a.messages
	a.do("key z")
	a.do("key Escape")
	a.do(clickMetric)
	a.do("key Down Return" + away)
	a.shows("choosing a metric", "metrics.csv --panel none --height acc")
	a.do("key j")
	a.shows("J", "metrics.csv --panel none --height acc --scale log")
	a.do("key ctrl+z ctrl+z")
	a.shows("undoing both", "metrics.csv --panel none")
	a.quit()
}
