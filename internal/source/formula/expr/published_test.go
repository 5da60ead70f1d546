package expr_test

import (
	"math"
	"testing"

	"errorscape/internal/source/formula/expr"
	"errorscape/internal/tests/reference"
)

// known is one function in plain Go, and ways to write it.
type known struct {
	want  func(x, y float64) float64
	texts []string
}

func (k known) check(t *testing.T) {
	t.Helper()
	for _, text := range k.texts {
		f, err := expr.Parse(text)
		if err != nil || f.Parameters() != nil {
			t.Errorf("%s: the error is %v, or it has parameters", text, err)
			continue
		}
		for _, at := range [][]float64{{2, 1}, {0.3, 1.7}, {1.45, 0.65}} {
			want := k.want(at[0], at[1])
			got := f.NewFunction().Loss(at)
			reference.Close(t, text, []float64{got}, []float64{want}, 1e-12*(1+math.Abs(want)))
		}
	}
}

func TestTestFunctionsAsTheyArePublished(t *testing.T) {
	for _, k := range testFunctions() {
		k.check(t)
	}
}

func sq(v float64) float64 { return v * v }

func testFunctions() []known {
	const pi, e = math.Pi, math.E
	sin, cos, exp, sqrt, abs, pow := math.Sin, math.Cos, math.Exp, math.Sqrt, math.Abs, math.Pow
	return []known{
		{func(x, y float64) float64 { return 100*sq(y-x*x) + sq(1-x) }, []string{ // Rosenbrock
			`100.0*(x[1]-x[0]**2.0)**2.0 + (1-x[0])**2.0`,
			`lambda x: (1 - x[0])**2 + 100*(x[1] - x[0]**2)**2`,
			"def rosen(x):\n    return 100 * (x[1] - x[0] ** 2) ** 2 + \\\n        (1 - x[0]) ** 2\n",
			`def f(p: np.ndarray) -> float: return (1-p[0])**2 + 100*(p[1]-p[0]**2)**2`,
			`(1 - xy[0])**2 + 100*(xy[1] - xy[0]**2)**2`,
			`(1 - params[0])**2 + 100*(params[1] - params[0]**2)**2`,
			`(1 - X[:, 0])**2 + 100*(X[:, 1] - X[:, 0]**2)**2`,
			`(1 - x[..., 0]).pow(2) + 100*(x[..., 1] - x[..., 0].square()).pow(2)`,
			`Z = (1 - X)**2 + 100 * (Y - X**2)**2`,
			`fun = @(x)100*(x(2) - x(1)^2)^2 + (1 - x(1))^2;`,
			`f = @(x,y) 100*(y-x.^2).^2+(1-x).^2`,
			`y = 100*(x(:,2) - x(:,1).^2).^2 + (1 - x(:,1)).^2;`,
			`100 * (x (2) - x (1) ^ 2) ^ 2 + (1 - x (1)) ^ 2`,
			`f(x) = (1.0 - x[1])^2 + 100.0 * (x[2] - x[1]^2)^2`,
			`x -> (1 - x[1])^2 + 100(x[2] - x[1]^2)^2`,
			`fr <- function(x) { 100 * (x[2] - x[1] * x[1])^2 + (1 - x[1])^2 }`,
			`f[x_, y_] := 100 (y - x^2)^2 + (1 - x)^2`,
			`100 (v[[2]] - v[[1]]^2)^2 + (1 - v[[1]])^2`,
			`(a, b) => Math.pow(1 - a, 2) + 100 * Math.pow(b - a * a, 2)`,
			`return 100 * std::pow(x(1) - x(0) * x(0), 2) + std::pow(1 - x(0), 2);`,
			`f(x₁, x₂) = 100(x₂ − x₁²)² + (1 − x₁)²`,
			`$$f(\mathbf{x}) = 100(x_2 - x_1^2)^2 + (1 - x_1)^2.$$`,
			`{\displaystyle f({\boldsymbol {x}})=100\left(x_{2}-x_{1}^{2}\right)^{2}+\left(1-x_{1}\right)^{2}}`,
			`\[ f(x) = 100\,(x_2 - x^2_1)^2 + (1 - {x}_{1})^{2}, \]`,
		}},
		{func(x, y float64) float64 { // Ackley
			return -20*exp(-0.2*sqrt(0.5*(x*x+y*y))) - exp(0.5*(cos(2*pi*x)+cos(2*pi*y))) + e + 20
		}, []string{
			`{\displaystyle f(x,y)=-20\exp \left[-0.2{\sqrt {0.5\left(x^{2}+y^{2}\right)}}\right]` +
				`-\exp \left[0.5\left(\cos 2\pi x+\cos 2\pi y\right)\right]+e+20}`,
			`{\displaystyle {\begin{aligned}f(x,y)=-20&{}\exp \left[-0.2{\sqrt {0.5(x^{2}+y^{2})}}\,\right]\\&{}` +
				`-\exp \left[0.5\left(\cos 2\pi x+\cos 2\pi y\right)\right]+e+20\end{aligned}}}`,
			`-20.0 * np.exp(-0.2 * np.sqrt(0.5 * (x[0]**2 + x[1]**2))) ` +
				`- np.exp(0.5 * (np.cos(2 * np.pi * x[0]) + np.cos(2 * np.pi * x[1]))) + np.e + 20`,
			`-20 Exp[-0.2 Sqrt[0.5 (x^2 + y^2)]] - E^(0.5 (Cos[2 Pi x] + Cos[2 Pi y])) + E + 20`,
			`-20\mathrm{e}^{-0.2\sqrt{\tfrac12(x_1^2+x_2^2)}}` +
				` - {\rm e}^{\frac12(\cos 2\pi x_1+\cos 2\pi x_2)} + e + 20`,
		}},
		{func(x, y float64) float64 { return 20 + x*x - 10*cos(2*pi*x) + y*y - 10*cos(2*pi*y) }, []string{ // Rastrigin
			`20 + x1^2 + x2^2 - 10(cos 2πx1 + cos 2πx2)`,
			`Ras(x) = 20 + x₁² + x₂² − 10(cos 2πx₁ + cos 2πx₂).`,
			`20 + x^2 + y^2 - 10cos(2pix) - 10cos(2piy)`,
			`20 + x^2 + y^2 - 10 cos 2 pi x - 10 cos 2 pi y`,
			`\(20 + x^2 - 10\cdot\cos(2\pi x) + y^2 - 10\times\operatorname{cos}{(2\pi y)}\)`,
		}},
		{func(x, y float64) float64 { // Beale
			return sq(1.5-x+x*y) + sq(2.25-x+x*y*y) + sq(2.625-x+x*y*y*y)
		}, []string{
			`{\displaystyle f(x,y)=\left(1.5-x+xy\right)^{2}+\left(2.25-x+xy^{2}\right)^{2}` +
				`+\left(2.625-x+xy^{3}\right)^{2}}`,
			`(1.5 − x + xy)² + (2.25 − x + xy²)² + (2.625 − x + xy³)²`,
			`(1.5 - x1 + x1x2)^2 + (2.25 - x1 + x1x2^2)^2 + (2.625 - x1 + x1x2^3)^2`,
			`(1.5 - x_1 + x_1 x_2)^2 + (2.25 - x_1 + x_1x_2^2)^2 + (2.625 - x_{1} + x_{1}x_{2}^{3})^2`,
		}},
		{func(x, y float64) float64 { // Goldstein–Price
			return (1 + sq(x+y+1)*(19-14*x+3*x*x-14*y+6*x*y+3*y*y)) *
				(30 + sq(2*x-3*y)*(18-32*x+12*x*x+48*y-36*x*y+27*y*y))
		}, []string{
			`{\displaystyle f(x,y)=\left[1+\left(x+y+1\right)^{2}\left(19-14x+3x^{2}-14y+6xy+3y^{2}\right)\right]` +
				`\left[30+\left(2x-3y\right)^{2}\left(18-32x+12x^{2}+48y-36xy+27y^{2}\right)\right]}`,
			`[1 + (x1+x2+1)^2(19-14x1+3x1^2-14x2+6x1x2+3x2^2)][30 + (2x1-3x2)^2(18-32x1+12x1^2+48x2-36x1x2+27x2^2)]`,
		}},
		{func(x, y float64) float64 { return sq(x+2*y-7) + sq(2*x+y-5) }, []string{ // Booth
			`{\displaystyle f(x,y)=\left(x+2y-7\right)^{2}+\left(2x+y-5\right)^{2}}`,
			`{\displaystyle f(x,y)={\bigl (}x+2y-7{\bigr )}^{2}+\Big\{2x+y-5\Big\}^{2}.}`,
			`booth = lambda u, v: (u + 2*v - 7)**2 + (2*u + v - 5)**2`,
		}},
		{func(x, y float64) float64 { return 100*sqrt(abs(y-0.01*x*x)) + 0.01*abs(x+10) }, []string{ // Bukin
			`{\displaystyle f(x,y)=100{\sqrt {\left|y-0.01x^{2}\right|}}+0.01\left|x+10\right|.\quad }`,
			`100\sqrt{\lvert x_2 - 0.01x_1^2\rvert} + 0.01|x_1 + 10|`,
			`100*(y - 0.01*x**2).abs().sqrt() + 0.01*torch.abs(x + 10)`,
		}},
		{func(x, y float64) float64 { return 0.26*(x*x+y*y) - 0.48*x*y }, []string{ // Matyas
			`{\displaystyle f(x,y)=0.26\left(x^{2}+y^{2}\right)-0.48xy}`,
			`0.26(x₁² + x₂²) − 0.48x₁x₂`,
		}},
		{func(x, y float64) float64 { // Lévi
			return sq(sin(3*pi*x)) + sq(x-1)*(1+sq(sin(3*pi*y))) + sq(y-1)*(1+sq(sin(2*pi*y)))
		}, []string{
			`{\displaystyle f(x,y)=\sin ^{2}3\pi x+\left(x-1\right)^{2}\left(1+\sin ^{2}3\pi y\right)` +
				`+\left(y-1\right)^{2}\left(1+\sin ^{2}2\pi y\right)}`,
			`sin²(3πx) + (x−1)²(1 + sin² 3πy) + (y−1)²[1 + sin^2(2πy)]`,
			`\sin^{2}{\left(3 \pi x \right)} + (x-1)^2(1+\sin(3\pi y)^2) + (y-1)^2(1+\sin^2 2\pi y)`,
		}},
		{func(x, y float64) float64 { return sq(x*x+y-11) + sq(x+y*y-7) }, []string{ // Himmelblau
			`{\displaystyle f(x,y)=(x^{2}+y-11)^{2}+(x+y^{2}-7)^{2}.\quad }`,
			`def himmelblau(x, y): return (x**2 + y - 11)**2 + (x + y**2 - 7)**2`,
		}},
		{func(x, y float64) float64 { // three humps
			return 2*x*x - 1.05*pow(x, 4) + pow(x, 6)/6 + x*y + y*y
		}, []string{
			`{\displaystyle f(x,y)=2x^{2}-1.05x^{4}+{\frac {x^{6}}{6}}+xy+y^{2}}`,
			`2x^2 - 1.05x^4 + {x^6 \over 6} + xy + y^2`,
		}},
		{func(x, y float64) float64 { // six humps
			return (4-2.1*x*x+pow(x, 4)/3)*x*x + x*y + (-4+4*y*y)*y*y
		}, []string{
			`f(\mathbf{x}) = \left(4 - 2.1x_1^2 + \dfrac{x_1^4}{3}\right)x_1^2 + x_1x_2 + (-4 + 4x_2^2)x_2^2`,
			`(4 - 2.1*x[0]**2 + x[0]**4 / 3.) * x[0]**2 + x[0] * x[1] + (-4 + 4*x[1]**2) * x[1]**2`,
		}},
		{func(x, y float64) float64 { return -cos(x) * cos(y) * exp(-(sq(x-pi) + sq(y-pi))) }, []string{ // Easom
			`{\displaystyle f(x,y)=-\cos \left(x\right)\cos \left(y\right)` +
				`\exp \left(-\left(\left(x-\pi \right)^{2}+\left(y-\pi \right)^{2}\right)\right)}`,
			`-cos x cos y exp(-(x-π)² - (y-π)²)`,
		}},
		{func(x, y float64) float64 { // cross-in-tray
			return -0.0001 * pow(abs(sin(x)*sin(y)*exp(abs(100-sqrt(x*x+y*y)/pi)))+1, 0.1)
		}, []string{
			`{\displaystyle f(x,y)=-0.0001\left[\left|\sin x\sin y\exp \left(\left|100-` +
				`{\frac {\sqrt {x^{2}+y^{2}}}{\pi }}\right|\right)\right|+1\right]^{0.1}}`,
		}},
		{func(x, y float64) float64 { // eggholder
			return -(y+47)*sin(sqrt(abs(x/2+y+47))) - x*sin(sqrt(abs(x-(y+47))))
		}, []string{
			`{\displaystyle f(x,y)=-\left(y+47\right)\sin {\sqrt {\left|{\frac {x}{2}}+\left(y+47\right)\right|}}` +
				`-x\sin {\sqrt {\left|x-\left(y+47\right)\right|}}}`,
			`-(y+47)\sin\sqrt{|\frac x 2+y+47|} - x\sin\sqrt{|x-(y+47)|}`,
			`return (-(x[1] + 47) * np.sin(np.sqrt(abs(x[0]/2 + (x[1] + 47))))` +
				"\n    -x[0] * np.sin(np.sqrt(abs(x[0] - (x[1] + 47)))))",
		}},
		{func(x, y float64) float64 { return -abs(sin(x) * cos(y) * exp(abs(1-sqrt(x*x+y*y)/pi))) }, []string{ // Hölder
			`{\displaystyle f(x,y)=-\left|\sin x\cos y\exp \left(\left|1-{\frac {\sqrt {x^{2}+y^{2}}}{\pi }}` +
				`\right|\right)\right|}`,
			`-Abs[Sin[x] Cos[y] Exp[Abs[1 - Sqrt[x^2 + y^2]/Pi]]]`,
		}},
		{func(x, y float64) float64 { return sin(x+y) + sq(x-y) - 1.5*x + 2.5*y + 1 }, []string{ // McCormick
			`{\displaystyle f(x,y)=\sin \left(x+y\right)+\left(x-y\right)^{2}-1.5x+2.5y+1}`,
			`\\sin\\left(x+y\\right)+(x-y)^2-\\frac32x+2.5y+1`,
		}},
		{func(x, y float64) float64 { // Schaffer 4
			return 0.5 + (sq(cos(sin(abs(x*x-y*y))))-0.5)/sq(1+0.001*(x*x+y*y))
		}, []string{
			`{\displaystyle f(x,y)=0.5+{\frac {\cos ^{2}\left[\sin \left(\left|x^{2}-y^{2}\right|\right)\right]-0.5}` +
				`{\left[1+0.001\left(x^{2}+y^{2}\right)\right]^{2}}}}`,
		}},
		{func(x, y float64) float64 { // Mishra's bird
			return sin(y)*exp(sq(1-cos(x))) + cos(x)*exp(sq(1-sin(y))) + sq(x-y)
		}, []string{
			`{\displaystyle f(x,y)=\sin(y)e^{\left[(1-\cos x)^{2}\right]}+\cos(x)e^{\left[(1-\sin y)^{2}\right]}` +
				`+(x-y)^{2}}`,
		}},
		{func(x, y float64) float64 { return -sq(cos((x-0.1)*y)) - x*sin(3*x+y) }, []string{ // Townsend
			`{\displaystyle f(x,y)=-[\cos((x-0.1)y)]^{2}-x\sin(3x+y)}`,
			`-cos((x-0.1)y)^2 - xsin(3x+y)`,
		}},
		{func(x, y float64) float64 { // Branin
			return sq(y-5.1/(4*pi*pi)*x*x+5/pi*x-6) + 10*(1-1/(8*pi))*cos(x) + 10
		}, []string{
			`\left(x_2 - \frac{5.1}{4\pi^2}x_1^2 + \frac5\pi x_1 - 6\right)^2` +
				` + 10\left(1-\frac{1}{8\pi}\right)\cos x_1 + 10`,
			`y = (x2 - 5.1/(4*pi^2)*x1^2 + 5/pi*x1 - 6)^2 + 10*(1-1/(8*pi))*cos(x1) + 10;`,
		}},
		{func(x, y float64) float64 { return 1 + (x*x+y*y)/4000 - cos(x)*cos(y/sqrt(2)) }, []string{ // Griewank
			`1+{\frac {1}{4000}}x_{1}^{2}+{\frac {1}{4000}}x_{2}^{2}` +
				`-\cos(x_{1})\cos \left({\frac {1}{2}}x_{2}{\sqrt {2}}\right)`,
			`1 + \frac{x^2+y^2}{4000} - \cos x \cdot \cos\frac{y}{\sqrt2}`,
		}},
		{func(x, y float64) float64 { // Michalewicz
			return -sin(x)*pow(sin(x*x/pi), 20) - sin(y)*pow(sin(2*y*y/pi), 20)
		}, []string{
			`-\sin(x_1)\sin^{20}\left(\frac{x_1^2}{\pi}\right) - \sin x_2\,\sin^{2\cdot10}\frac{2x_2^2}{\pi}`,
		}},
		{func(x, y float64) float64 { // MATLAB's peaks
			return 3*sq(1-x)*exp(-x*x-sq(y+1)) - 10*(x/5-pow(x, 3)-pow(y, 5))*exp(-x*x-y*y) - exp(-sq(x+1)-y*y)/3
		}, []string{
			`z = 3*(1-x).^2.*exp(-(x.^2) - (y+1).^2) - 10*(x/5 - x.^3 - y.^5).*exp(-x.^2-y.^2)` +
				` - 1/3*exp(-(x+1).^2 - y.^2)`,
			`3(1-x)^2e^{-x^2-(y+1)^2}-10\left(\frac{x}{5}-x^3-y^5\right)e^{-x^2-y^2}-\frac{1}{3}e^{-(x+1)^2-y^2}`,
		}},
		{func(x, y float64) float64 { return x * exp(-x*x-y*y) }, []string{
			`xe^{-x^2-y^2}`, `xexp(-x^2-y^2)`, `fun = @(x)x(1)*exp(-(x(1)^2 + x(2)^2));`, `x_1e^{-(x_1^2+x_2^2)}`,
		}},
		{func(x, y float64) float64 { return (sq(x+y-2) + sq(x+2*y-3)) / 4 }, []string{ // least squares
			`J(\theta_0,\theta_1)=\frac{1}{4}\left[(\theta_0+\theta_1-2)^2+(\theta_0+2\theta_1-3)^2\right]`,
			`J(\boldsymbol{\theta}) = \frac14((\theta _{0}+\theta _{1}-2)^2+(\theta_0+2\theta_1-3)^2)`,
			`((theta[0] + theta[1] - 2)**2 + (theta[0] + 2*theta[1] - 3)**2)/4`,
			`((theta(1) + theta(2) - 2)^2 + (theta(1) + 2*theta(2) - 3)^2)/4`,
			`((theta0 + theta_1 - 2)^2 + (θ0 + 2θ₁ - 3)^2)/4`,
			`\mathcal{L}(w, b) = ((w + b - 2)^2 + (w + 2b - 3)^2)/4`,
			`{\displaystyle {\mathcal {L}}(\alpha ,\beta )=((\alpha +\beta -2)^{2}+(\alpha +2\beta -3)^{2})/4}`,
			`def mse(intercept, slope): return ((intercept + slope - 2)**2 + (intercept + 2*slope - 3)**2) / 4`,
			`loss = lambda w_in, w_out: ((w_in + w_out - 2)**2 + (w_in + 2*w_out - 3)**2) / 4`,
		}},
		{func(x, y float64) float64 { return -math.Log(1/(1+exp(-(2*x+y)))) + max(0, 1-x*y) }, []string{
			`L(w, b) = -\log\sigma(2w + b) + \max\{0, 1 - wb\}`,
			`L(w, b) = \ln(1 + e^{-(2w+b)}) + \text{ReLU}(1 - bw)`,
			`-tf.math.log(scipy.special.expit(2*w[0] + w[1])) + F.relu(1 - w[0]*w[1])`,
		}},
	}
}
