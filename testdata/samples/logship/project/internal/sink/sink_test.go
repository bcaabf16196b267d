package sink

import (
	"path/filepath"
	"testing"
)

func TestWrite(t *testing.T) {
	out, err := Open(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	if err := out.Write("INFO started"); err != nil {
		t.Fatal(err)
	}
}
