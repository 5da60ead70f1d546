package plane

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// HessianProduct multiplies a vector by the Hessian of a loss, into a new slice.
type HessianProduct func(vector []float64) ([]float64, error)

const (
	// An eigenvalue is out by no more than its residual, which is first asked to be within aimedResidual of it.
	// After mostProducts, as in a model of half precision, allowedResidual will do.
	aimedResidual, allowedResidual = 1e-3, 1e-2
	mostProducts                   = 400
	// A basis has as many vectors as hold basisNumbers, within these bounds.
	fewestVectors, mostVectors = 6, 32
	basisNumbers               = 16 << 20
)

// Sharpest is the plane through params along the eigenvectors of the Hessian's two largest eigenvalues, which it
// returns in falling order. Each direction has length 1, and its largest entry is positive.
//
// The method is band Lanczos with thick restarts. Unlike plain Lanczos, it finds both of two equal eigenvalues.
func Sharpest(params []float64, multiply HessianProduct) (p Plane, eigenvalues [2]float64, err error) {
	size := len(params)
	if size < 2 {
		return p, eigenvalues, errors.New("a plane needs two parameters that may vary")
	}
	room := min(max(basisNumbers/size, fewestVectors), mostVectors)
	l := newLanczos(size, room)
	for count := 1; ; count++ {
		if err := l.step(multiply); err != nil {
			return p, eigenvalues, err
		}
		if l.settled(aimedResidual) || count == mostProducts && l.settled(allowedResidual) {
			break
		}
		if count == mostProducts {
			const form = "the two largest eigenvalues of the Hessian did not settle to 1%% in %d products"
			return p, eigenvalues, fmt.Errorf(form, count)
		}
		if l.multiplied == room {
			l.restart(room/2 + 1)
		}
	}
	if l.values[0] == 0 && l.values[len(l.values)-1] == 0 {
		return p, eigenvalues, errors.New("the Hessian is zero here, so no direction is sharper than another")
	}
	directions := combined(l.basis[:l.multiplied], l.coefficients[:2])
	for _, vector := range directions {
		if -floats.Min(vector) > floats.Max(vector) {
			floats.Scale(-1, vector)
		}
	}
	return Plane{params, directions[0], directions[1]}, [2]float64(l.values), nil
}

// lanczos is an orthonormal basis, in which the Hessian's eigenvectors are sought. The products of the first so many
// vectors have been taken, and lie within the span of all. So those products need not be kept.
type lanczos struct {
	basis      [][]float64
	multiplied int
	// projected is the Hessian in that basis, where a row or a column is of a vector that has been multiplied.
	projected *mat.SymDense
	// values is the eigenvalues among those vectors, in falling order, and coefficients has an eigenvector for each.
	values       []float64
	coefficients [][]float64
}

// newLanczos starts from two random vectors, and has room for so many more.
func newLanczos(size, room int) *lanczos {
	l := &lanczos{projected: mat.NewSymDense(room+2, nil)}
	random := rand.New(rand.NewPCG(0, 0))
	for range 2 {
		vector := make([]float64, size)
		for i := range vector {
			vector[i] = random.NormFloat64()
		}
		l.extend(vector)
	}
	return l
}

// extend adds what is new in a vector, which it takes over, and returns the vector's coordinates.
func (l *lanczos) extend(vector []float64) []float64 {
	coordinates := make([]float64, len(l.basis))
	for range 2 { // the second round removes the first one's rounding
		for i, other := range l.basis {
			along := floats.Dot(vector, other)
			floats.AddScaled(vector, -along, other)
			coordinates[i] += along
		}
	}
	rest := math.Sqrt(floats.Dot(vector, vector))
	if !(rest > 1e-10*floats.Norm(coordinates, 2)) {
		return coordinates
	}
	floats.Scale(1/rest, vector)
	l.basis = append(l.basis, vector)
	return append(coordinates, rest)
}

// step multiplies the next vector.
func (l *lanczos) step(multiply HessianProduct) error {
	product, err := multiply(l.basis[l.multiplied])
	if err != nil {
		return err
	}
	for i, coordinate := range l.extend(product) {
		if math.IsNaN(coordinate) || math.IsInf(coordinate, 0) {
			return errors.New("the Hessian of the loss is not finite at these weights")
		}
		l.projected.SetSym(i, l.multiplied, coordinate)
	}
	l.multiplied++

	var eigen mat.EigenSym
	if !eigen.Factorize(l.projected.SliceSym(0, l.multiplied), true) {
		return errors.New("the eigenvalues of the Hessian could not be found")
	}
	l.values, l.coefficients = nil, nil
	for i, value := range slices.Backward(eigen.RawValues()) {
		l.values = append(l.values, value)
		l.coefficients = append(l.coefficients, mat.Col(nil, i, eigen.RawQ()))
	}
	return nil
}

// residual returns Hv − λv for an eigenvector, along each of the vectors that have not been multiplied.
func (l *lanczos) residual(rank int) (coordinates []float64) {
	for i := l.multiplied; i < len(l.basis); i++ {
		row := mat.Row(nil, i, l.projected)
		coordinates = append(coordinates, floats.Dot(row[:l.multiplied], l.coefficients[rank]))
	}
	return coordinates
}

// settled reports whether the first two residuals are within a share of their eigenvalues.
func (l *lanczos) settled(share float64) bool {
	// An eigenvalue near 0 cannot be known better than the largest one's rounding in float32.
	least := 1e-4 * max(l.values[0], -l.values[len(l.values)-1])
	within := func(rank int) bool {
		return floats.Norm(l.residual(rank), 2) <= share*max(math.Abs(l.values[rank]), least)
	}
	return l.multiplied >= 2 && within(0) && within(1)
}

// restart puts so many of the first eigenvectors in the place of the vectors that have been multiplied.
func (l *lanczos) restart(count int) {
	projected := mat.NewSymDense(l.projected.SymmetricDim(), nil)
	for rank, value := range l.values[:count] {
		projected.SetSym(rank, rank, value)
		for i, coordinate := range l.residual(rank) {
			projected.SetSym(rank, count+i, coordinate)
		}
	}
	l.basis = slices.Concat(combined(l.basis[:l.multiplied], l.coefficients[:count]), l.basis[l.multiplied:])
	l.projected, l.multiplied = projected, count
}

// combined overwrites the first vectors with a combination of all for each list of coefficients, and drops the rest.
func combined(vectors, coefficients [][]float64) [][]float64 {
	const most = 1024
	sums := mat.NewDense(len(coefficients), most, nil)
	for first := 0; first < len(vectors[0]); first += most {
		width := min(most, len(vectors[0])-first)
		sums.Zero()
		for row, own := range coefficients {
			for i, coefficient := range own {
				floats.AddScaled(sums.RawRowView(row)[:width], coefficient, vectors[i][first:][:width])
			}
		}
		for row := range coefficients {
			copy(vectors[row][first:], sums.RawRowView(row)[:width])
		}
	}
	return slices.Delete(vectors, len(coefficients), len(vectors))
}
