package tensors_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"errorscape/internal/files/tensors"
)

// torchFile is an archive as torch.save writes it, around a pickle and one storage of the bytes 1 to 4.
func torchFile(t testing.TB, pickle, byteOrder string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, data := range map[string]string{
		"data.pkl":  "\x80\x02" + pickle + ".",
		"data/0":    "\x01\x02\x03\x04",
		"byteorder": byteOrder,
	} {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: "archive/" + name})
		if err == nil {
			_, err = member.Write([]byte(data))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	err := archive.Close()
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// vector is the pickle of a view of that storage.
func vector(class string, offset, length, stride int) string {
	storage := "(U\x07storagectorch\n" + class + "\nU\x010U\x03cpuK\x04tQ"
	layout := fmt.Sprintf("I%d\n(I%d\nt(I%d\nt", offset, length, stride)
	return "ctorch._utils\n_rebuild_tensor_v2\n(" + storage + layout + "\x89NtR"
}

func TestAViewIsReadInItsArchivesByteOrder(t *testing.T) {
	shorts := vector("ShortStorage", 0, 2, 1)
	checkValues(t, "little", parse(t, torchFile(t, shorts, "little"))[tensors.Unnamed], 0x0201, 0x0403)
	checkValues(t, "big", parse(t, torchFile(t, shorts, "big"))[tensors.Unnamed], 0x0102, 0x0304)
	expanded := vector("ByteStorage", 3, 2, 0)
	checkValues(t, "expanded", parse(t, torchFile(t, expanded, "little"))[tensors.Unnamed], 4, 4)
}

func TestAnOrderedDictOfPython2IsRead(t *testing.T) {
	pickle := "ccollections\nOrderedDict\n]](U\x04bias" + vector("ByteStorage", 1, 2, 2) + "ea\x85R"
	checkValues(t, "bias", parse(t, torchFile(t, pickle, "little"))["bias"], 2, 4)
}

func TestAModuleWhoseClassIsSavedWithItsSourceIsAWholeModule(t *testing.T) {
	const pickle = "(U\x06modulec__main__\nNet\nU\x06net.pyU\x09class NettQ)\x81}U\x0b_parameters}sb"
	_, err := tensors.Parse(torchFile(t, pickle, "little"))
	if !errors.Is(err, tensors.ErrWholeModule) {
		t.Errorf("got %v", err)
	}
}

func TestAViewBeyondItsStorageIsRefused(t *testing.T) {
	for _, view := range [][3]int{{4, 1, 1}, {0, 5, 1}, {1, 2, 3}, {0, 3, 1 << 62}} {
		file := torchFile(t, vector("ByteStorage", view[0], view[1], view[2]), "little")
		_, err := parse(t, file)[tensors.Unnamed].Values()
		if err == nil || !strings.Contains(err.Error(), "beyond its storage") {
			t.Errorf("%v: got %v", view, err)
		}
	}
}

func TestASmallPickleCannotTakeMuchMemory(t *testing.T) {
	tensor := vector("ByteStorage", 0, 1, 1)
	const doubled = "q\x00h\x00\x86"
	longText := "X\x00\x00\x10\x00" + strings.Repeat("a", 1<<20) + "q\x00"
	for name, c := range map[string]struct{ pickle, want string }{
		"a text of 4 GB":        {"X\xff\xff\xff\xff", "cut off"},
		"bytes without end":     {"\x8e\xff\xff\xff\xff\xff\xff\xff\x7f", "cut off"},
		"a frame without end":   {"\x95\xff\xff\xff\xff\xff\xff\x00\x00N", "no tensors"},
		"a call of long texts":  {"(" + longText + strings.Repeat("h\x00", 100_000) + "t)R", "makes no sense"},
		"2⁶⁰ tensors":           {tensor + strings.Repeat(doubled, 60), "limit of 50000 tensors"},
		"2⁶⁰ empty lists":       {"]" + strings.Repeat(doubled, 60), "no tensors"},
		"a list within itself":  {"]q\x00h\x00a", "no tensors"},
		"deep nesting":          {tensor + strings.Repeat("\x85", 100_000), "nested beyond the limit"},
		"an expanded tensor":    {vector("ByteStorage", 0, 1<<40, 0), "numbers"},
		"too many opcodes":      {strings.Repeat("N0", 600_000), "limit of 1000000 opcodes"},
		"a call of os.getcwd()": {"cos\ngetcwd\n)R", "no tensors"},
	} {
		file := torchFile(t, c.pickle, "little")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := tensors.Parse(file)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v; want %q", name, err, c.want)
		}
		megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20
		if megabytes > 200 {
			t.Errorf("%s took %d MB", name, megabytes)
		}
	}
}

// decodeAll checks that each small tensor of a file gives as many elements as its shape says, or an error.
func decodeAll(t *testing.T, file []byte) {
	arrays, err := tensors.Parse(file)
	if err != nil {
		return
	}
	for name, tensor := range arrays {
		if tensor.Count() > 1000 {
			continue
		}
		values, valuesErr := tensor.Values()
		texts, textsErr := tensor.Strings()
		if (valuesErr == nil || textsErr == nil) && len(values)+len(texts) != tensor.Count() {
			t.Errorf("%q is %v, and has %d elements", name, tensor.Shape, len(values)+len(texts))
		}
	}
}

func FuzzPickle(f *testing.F) {
	f.Add("}(U\x01w" + vector("ShortStorage", 0, 2, 1) + "q\x00U\x01l]h\x00au")
	f.Add("\x8c\x08argparse\x8c\x09Namespace\x93)\x81}U\x01w" + vector("ByteStorage", 1, 2, 2) + "sb")
	f.Fuzz(func(t *testing.T, pickle string) { decodeAll(t, torchFile(t, pickle, "little")) })
}

func FuzzNumPy(f *testing.F) {
	f.Add(read(f, "lone.npy"))
	f.Add(read(f, "arrays.npz"))
	f.Fuzz(decodeAll)
}
