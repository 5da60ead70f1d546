package endtoend_test

import "testing"

// Each beginning of these texts is parsed as it is typed, and most of those are wrong.
func TestTypingAFormulaInOtherVariables(t *testing.T) {
	const tidy = "--panel descent --steps 2 --formula "
	a := newDesktop(t).open("--steps 2")
	a.do("key z")
	a.types(`J(\theta_0,\theta_1)=\frac12\theta_0^2+a\sin\theta_1`)
	a.do("key Return")
	a.shows("typing TeX", tidy+"1/2*theta[0]**2+a*sin(theta[1]) --set a=1")
	a.quit()
}
