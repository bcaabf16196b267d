import { checkGraph } from "../../../tests/support/graph_cases.ts";

const module = (path, more = "") => `module ${path}\n\ngo 1.22\n${more}`;

const CASES = {
  "defines types, members, functions and values": {
    files: {
      "a.go": `package box

// Box holds things. It has a lid.
type Box[T any] struct {
	*Lid
	w, h int
}
type Opener interface{ Open() error }
const (
	Small Size = iota
	Large
)
func (b *Box[T]) Open() error { type local int; return nil }
func init() {}
func init() {}
`,
    },
    symbols: [
      "struct a.go::Box 4-7",
      "field a.go::Box.Lid 5-5",
      "field a.go::Box.w 6-6",
      "field a.go::Box.h 6-6",
      "interface a.go::Opener 8-8",
      "method a.go::Opener.Open 8-8",
      "constant a.go::Small 10-10",
      "constant a.go::Large 11-11",
      "method a.go::Box.Open 13-13",
      "function a.go::init()#1 14-14",
      "function a.go::init()#2 15-15",
    ],
    docs: ["Box: Box holds things."],
  },
  "follows receivers, embedding, results, ranges and type switches": {
    files: {
      "lid.go": `package p
type Lid struct{}
func (l *Lid) Lift() {}
type Lids []*Lid
func find() (*Lid, error) { return nil, nil }`,
      "box.go": `package p
type Box struct{ Lid; spare map[string]Lids }
func (b Box) promoted() { b.Lift() }
func (b Box) ranged() { for _, l := range b.spare["x"] { l.Lift() } }
func second() { l, err := find()
	l.Lift(); err.Lift() }
func switched(x any) { switch l := x.(type) { case *Lid: l.Lift()
	default: l.Lift() } }
func converted(x []*Lid) { _ = Lids(x) }
func indexed(all []func(int), i int) { all[i](1) }
var hooks []func(int)
func hooked(i int) { hooks[i](1) }
func shadowed() { find := func() {}; find() }`,
    },
    calls: [
      "box.go::Box.promoted -> lid.go::Lid.Lift",
      "box.go::Box.ranged -> lid.go::Lid.Lift",
      "box.go::second -> lid.go::find",
      "box.go::second -> lid.go::Lid.Lift",
      "box.go::switched -> lid.go::Lid.Lift",
    ],
  },
  "finds interfaces that are implemented without saying so": {
    files: {
      "a.go": `package p
type Opener interface{ Open(key string) error }
type Box struct{}
func (Box) Open(k string) error { return nil }
type Crate struct{ Box }
type Door struct{}
func (Door) Open(code int) error { return nil }`,
    },
    relations: [
      "a.go::Box implements a.go::Opener",
      "a.go::Box.Open overrides a.go::Opener.Open",
      "a.go::Crate embeds a.go::Box",
      "a.go::Crate implements a.go::Opener",
    ],
  },
  "links to the default build, and within a variant to itself": {
    files: {
      "a.go": "package p\nfunc run() { open() }",
      "open_windows.go": "package p\nfunc open() {}\nfunc retry() { open() }",
      "slow.go": "//go:build slow && !(linux || darwin)\n\npackage p\nfunc open() {}",
      "unix.go": "//go:build !windows\n\npackage p\nfunc open() {}",
    },
    calls: ["a.go::run -> unix.go::open", "open_windows.go::retry -> open_windows.go::open"],
  },
  "resolves imports among several modules, with no module at the root": {
    files: {
      "go.work": "go 1.22\nuse (\n\t./app\n\t./lib\n)\n",
      "app/go.mod": module("example.org/app", "replace example.org/old => ../legacy\n"),
      "app/main.go": `package main
import (
	"fmt"
	"example.org/lib/v2/go-box"
	o "example.org/old"
	"example.org/app/gone"
	"gopkg.in/yaml.v3"
)
func main() { box.Open(); o.Old(); yaml.Marshal() }`,
      "lib/go.mod": module("example.org/lib/v2"),
      "lib/go-box/box.go": "package box\nfunc Open() {}\nfunc shut() {}",
      "lib/go-box/box_test.go": "package box\nfunc Helper() {}",
      "lib/internal/x/x.go": "package x\nfunc Hidden() {}",
      "legacy/old.go": "package old\nfunc Old() {}",
    },
    imports: ["app/main.go -> lib/go-box", "app/main.go -> legacy"],
    calls: ["app/main.go::main -> lib/go-box/box.go::Open", "app/main.go::main -> legacy/old.go::Old"],
    external: ["fmt (standard)", "gopkg.in/yaml.v3"],
    unresolved: ['no file for "example.org/app/gone"'],
    public: ["legacy/old.go::Old", "lib/go-box/box.go::Open"],
  },
};

for (const [name, graph] of Object.entries(CASES)) Deno.test(`Go ${name}`, () => checkGraph(graph));
