//go:build !js

package vector

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// pdfHeader names the newest version that pdflatex includes without a warning.
const pdfHeader = "%PDF-1.5\n%\xe2\xe3\xcf\xd3\n"

// pdfFile collects a PDF's objects for pdfcpu to write.
type pdfFile struct {
	table *model.XRefTable
	// known finds an object by the hash of its content.
	known map[[sha256.Size]byte]types.IndirectRef
}

func newPDFFile() *pdfFile {
	table, _ := pdfcpu.CreateXRefTableWithRootDict() // an empty table has room
	return &pdfFile{table: table, known: map[[sha256.Size]byte]types.IndirectRef{}}
}

// reserve numbers an object that is to be put later.
func (f *pdfFile) reserve() types.IndirectRef {
	return *types.NewIndirectRef(f.table.InsertNew(*model.NewXRefTableEntryGen0(nil)), 0)
}

// put sets an object to a dictionary, with a stream unless that is nil.
func (f *pdfFile) put(ref types.IndirectRef, dict types.Dict, stream []byte) {
	entry := f.table.Table[ref.ObjectNumber.Value()]
	entry.Object = dict
	if stream != nil {
		length := int64(len(stream))
		dict["Length"] = types.Integer(length)
		entry.Object = types.StreamDict{Dict: dict, StreamLength: &length, Raw: stream}
	}
}

// add adds an object, unless the file has one that is the same.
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

// write saves the objects as an increment to a bare header, since pdfcpu stamps a whole file with the time.
func (f *pdfFile) write(w io.Writer, catalog, info types.Dict) error {
	f.put(*f.table.Root, catalog, nil)
	f.table.Info = new(f.add(info, nil))
	settings := model.NewStatelessConfiguration()
	settings.WriteXRefStream = false
	document := pdfcpu.CreateContext(f.table, settings)
	out := document.Write
	out.Writer, out.Offset = bufio.NewWriter(w), int64(len(pdfHeader))
	for number := 1; number < *f.table.Size; number++ {
		out.ObjNrs = append(out.ObjNrs, number)
	}
	_, err := out.WriteString(pdfHeader)
	return cmp.Or(err, pdfcpu.WriteIncrement(context.Background(), document), out.Flush())
}

// textString is any text, in a form that has no character with a meaning.
func textString(text string) types.HexLiteral {
	return types.NewHexLiteral([]byte(types.EncodeUTF16String(text)))
}
