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
	// A basis has as many vectors as hold basisNumbers, within these bounds. Each is kept with its product.
	fewestVectors, mostVectors = 6, 32
	basisNumbers               = 16 << 20
)

// Sharpest is the plane through params along the eigenvectors of the Hessian's two largest eigenvalues, which it
// returns in falling order. Each direction has length 1, and its largest entry is positive.
//
// The method is block Lanczos with thick restarts. Unlike plain Lanczos, it finds both of two equal eigenvalues.
func Sharpest(params []float64, multiply HessianProduct) (p Plane, eigenvalues [2]float64, err error) {
	size := len(params)
	if size < 2 {
		return p, eigenvalues, errors.New("a plane needs two parameters that may vary")
	}
	s := subspace{multiply: multiply}
	room := min(max(basisNumbers/size, fewestVectors), mostVectors)
	next := startingVectors(size)
	for len(next) > 0 {
		if len(s.basis)+len(next) > room {
			s.restart(room/2 + 1)
		}
		grew, err := s.extend(next)
		if err != nil {
			return p, eigenvalues, err
		}
		if grew && s.count < mostProducts {
			next = s.residualsOver(aimedResidual)
		} else if next = s.residualsOver(allowedResidual); next != nil {
			const form = "the two largest eigenvalues of the Hessian did not settle to 1%% in %d products"
			return p, eigenvalues, fmt.Errorf(form, s.count)
		}
	}
	if s.values[0] == 0 && s.values[len(s.values)-1] == 0 {
		return p, eigenvalues, errors.New("the Hessian is zero here, so no direction is sharper than another")
	}
	s.restart(2)
	for _, vector := range s.basis {
		if -floats.Min(vector) > floats.Max(vector) {
			floats.Scale(-1, vector)
		}
	}
	return Plane{params, s.basis[0], s.basis[1]}, [2]float64(s.values), nil
}

func startingVectors(size int) [][]float64 {
	random := rand.New(rand.NewPCG(0, 0))
	vectors := [][]float64{make([]float64, size), make([]float64, size)}
	for i := range 2 * size {
		vectors[i/size][i%size] = random.NormFloat64()
	}
	return vectors
}

// subspace is an orthonormal basis, in which the Hessian's eigenvectors are sought.
type subspace struct {
	multiply HessianProduct
	// count is the products that have been asked for.
	count           int
	basis, products [][]float64
	// projected is the lower triangle of the Hessian in that basis, row by row.
	projected [][]float64
	// values is its eigenvalues in falling order, and coefficients has an eigenvector for each.
	values       []float64
	coefficients [][]float64
}

// extend adds what is new in some vectors, which it takes over.
func (s *subspace) extend(vectors [][]float64) (grew bool, err error) {
	for _, vector := range vectors {
		if !s.orthonormalise(vector) {
			continue
		}
		product, err := s.multiply(vector)
		if err != nil {
			return false, err
		}
		s.count++
		s.basis = append(s.basis, vector)
		s.products = append(s.products, product)
		var row []float64
		for _, other := range s.basis {
			row = append(row, floats.Dot(other, product))
		}
		if sum := floats.Sum(row); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return false, errors.New("the Hessian of the loss is not finite at these weights")
		}
		s.projected = append(s.projected, row)
		grew = true
	}
	return grew, s.diagonalise()
}

// orthonormalise reports false if the basis spans the vector. Its second round removes the first one's rounding.
func (s *subspace) orthonormalise(vector []float64) bool {
	before := floats.Norm(vector, 2)
	for range 2 {
		for _, other := range s.basis {
			floats.AddScaled(vector, -floats.Dot(vector, other), other)
		}
	}
	after := floats.Norm(vector, 2)
	floats.Scale(1/after, vector)
	return after > 1e-10*before
}

func (s *subspace) diagonalise() error {
	projected := mat.NewSymDense(len(s.basis), nil)
	for i, row := range s.projected {
		for j, value := range row {
			projected.SetSym(i, j, value)
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(projected, true) {
		return errors.New("the eigenvalues of the Hessian could not be found")
	}
	s.values, s.coefficients = nil, nil
	for i, value := range slices.Backward(eigen.RawValues()) {
		s.values = append(s.values, value)
		s.coefficients = append(s.coefficients, mat.Col(nil, i, eigen.RawQ()))
	}
	return nil
}

// residualsOver returns Hv − λv for each of the first two eigenvectors for which that is over a share of λ.
func (s *subspace) residualsOver(share float64) (residuals [][]float64) {
	// An eigenvalue near 0 cannot be known better than the largest one's rounding in float32.
	least := 1e-4 * max(s.values[0], -s.values[len(s.values)-1])
	for rank, value := range s.values[:2] {
		residual := make([]float64, len(s.basis[0]))
		for i, coefficient := range s.coefficients[rank] {
			floats.AddScaled(residual, coefficient, s.products[i])
			floats.AddScaled(residual, -value*coefficient, s.basis[i])
		}
		if floats.Norm(residual, 2) > share*max(math.Abs(value), least) {
			residuals = append(residuals, residual)
		}
	}
	return residuals
}

// restart makes so many of the first eigenvectors the basis.
func (s *subspace) restart(count int) {
	s.basis = combined(s.basis, s.coefficients[:count])
	s.products = combined(s.products, s.coefficients[:count])
	s.projected = nil
	for i, value := range s.values[:count] {
		s.projected = append(s.projected, append(make([]float64, i), value))
	}
	s.values = s.values[:count]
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
