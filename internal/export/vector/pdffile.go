package vector

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// pdfFile numbers a PDF's objects, and writes each at once. The first error is kept, and stops all writing.
type pdfFile struct {
	out *bufio.Writer
	err error
	// written counts bytes, and offsets has the place of each object, from the first.
	written int
	offsets []int
	// known finds an object by the hash of its content.
	known map[[sha256.Size]byte]types.IndirectRef
}

func newPDFFile(w io.Writer) *pdfFile {
	f := &pdfFile{out: bufio.NewWriter(w), known: map[[sha256.Size]byte]types.IndirectRef{}}
	f.write([]byte("%PDF-1.5\n%\xe2\xe3\xcf\xd3\n")) // the newest version that pdflatex includes without a warning
	return f
}

func (f *pdfFile) write(parts ...[]byte) {
	for _, part := range parts {
		if f.err == nil {
			_, f.err = f.out.Write(part)
			f.written += len(part)
		}
	}
}

// reserve numbers an object that is to be put later.
func (f *pdfFile) reserve() types.IndirectRef {
	f.offsets = append(f.offsets, 0)
	return *types.NewIndirectRef(len(f.offsets), 0)
}

// put writes a dictionary, with a stream unless that is nil.
func (f *pdfFile) put(ref types.IndirectRef, dict types.Dict, stream []byte) {
	f.offsets[ref.ObjectNumber-1] = f.written
	if stream != nil {
		dict["Length"] = types.Integer(len(stream))
	}
	f.write(fmt.Appendf(nil, "%d 0 obj\n%s\n", ref.ObjectNumber, dict.PDFString()))
	if stream != nil {
		f.write([]byte("stream\n"), stream, []byte("\nendstream\n"))
	}
	f.write([]byte("endobj\n"))
}

// add writes an object, unless the file has one that is the same.
func (f *pdfFile) add(dict types.Dict, stream []byte) types.IndirectRef {
	hash := sha256.New()
	hash.Write([]byte(dict.PDFString()))
	hash.Write(stream)
	key := [sha256.Size]byte(hash.Sum(nil))
	ref, ok := f.known[key]
	if !ok {
		ref = f.reserve()
		f.known[key] = ref
		f.put(ref, dict, stream)
	}
	return ref
}

// addCompressed adds a stream that is yet to be compressed.
func (f *pdfFile) addCompressed(dict types.Dict, data []byte) types.IndirectRef {
	dict["Filter"] = types.Name("FlateDecode")
	return f.add(dict, deflated(data))
}

func deflated(data []byte) []byte {
	const level = 2 // higher ones take twice as long, to save a twentieth
	var packed bytes.Buffer
	compressor, _ := zlib.NewWriterLevel(&packed, level) // which is valid
	_, _ = compressor.Write(data)                        // a buffer takes all
	_ = compressor.Close()
	return packed.Bytes()
}

// close writes the table of objects, and the trailer.
func (f *pdfFile) close(trailer types.Dict) error {
	start := f.written
	f.write(fmt.Appendf(nil, "xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1))
	for _, offset := range f.offsets {
		f.write(fmt.Appendf(nil, "%010d 00000 n \n", offset))
	}
	trailer["Size"] = types.Integer(len(f.offsets) + 1)
	f.write(fmt.Appendf(nil, "trailer\n%s\nstartxref\n%d\n%%%%EOF\n", trailer.PDFString(), start))
	if f.err != nil {
		return f.err
	}
	return f.out.Flush()
}

// textString is any text, in a form that has no character with a meaning.
func textString(text string) types.HexLiteral {
	return types.NewHexLiteral([]byte(types.EncodeUTF16String(text)))
}
