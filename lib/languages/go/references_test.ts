import { checkGraph } from "../../../tests/support/graph_cases.ts";

const TYPES = `package shop
const Limit = 3
var count int
type Item struct {
	Name string
	Size int
}
type Shelf struct{ Items []Item }
`;

function check(behaviour: string, body: string, references: string[], unsettled: string[] = []) {
  const files = { "go.mod": "module shop", "types.go": TYPES, "use.go": `package shop\n${body}` };
  Deno.test(behaviour, () => checkGraph({ files, references: ["8 type Item", ...references], unsettled }));
}

check(
  "Go's names are linked in conditions, cases, operands and indexes, on every line",
  `func f(item Item, sizes []int) {
	if item.Size > Limit {}
	switch -item.Size {
	case Limit:
	}
	_ = sizes[count]
}`,
  ["2 type Item", "3 read Item.Size", "3 value Limit", "4 read Item.Size", "5 value Limit", "7 value count"],
);

check(
  "Go's writes are told from reads",
  `func f(shelf *Shelf) {
	shelf.Items[0].Name, count = "", 1
	count++
	for count = range 3 {}
}`,
  ["2 type Shelf", "3 read Shelf.Items", "3 write Item.Name", "3 write count", "4 write count", "5 write count"],
);

check(
  "The keys of Go's literals write fields, also where the type is left out, and those of a map are values",
  `var shelves = map[int]*Shelf{
	Limit: {
		Items: []Item{
			{Name: "cup"},
		},
	},
}`,
  ["2 type Shelf", "3 value Limit", "4 type Item", "4 write Shelf.Items", "5 write Item.Name"],
);

check(
  "Go's locals, labels and unnamed structs hide nothing and mean nothing of the package",
  `func f(Limit int) {
count:
	for _, row := range []struct{ Size int }{{Size: Limit}} {
		print(row.Size)
		continue count
	}
}`,
  [],
);

check(
  "A member of an unknown Go value is unsettled, and one of an outside type is not",
  `import "os"
func f(file os.File) {
	print(file.Name, os.Args)
	print(missing().Size)
}`,
  [],
  ["5 Size: outside receiver"],
);

check(
  "The fields of a struct within a Go struct are symbols, also through an iterator",
  `import "slices"
type Config struct {
	Servers []struct {
		Port int
	}
}
func f(c Config) {
	for _, server := range slices.Backward(c.Servers) {
		print(server.Port)
	}
}`,
  ["8 type Config", "9 read Config.Servers", "10 read Config.Servers.Port"],
);

check(
  "A Go table of functions is read by a call of its element",
  `type Router struct{ handlers []func(int); at int }
func f(r Router) { r.handlers[r.at](1) }`,
  ["3 read Router.at", "3 read Router.handlers", "3 type Router"],
);

check(
  "Go's new takes a value, and a method takes type parameters",
  `func first() Item
func (s Shelf) Map[T any](f func(Item) T) {
	item, size := new(first()), new(Limit + 1)
	print(item.Name, new(Item).Size)
}`,
  [
    "2 type Item",
    "3 type Item",
    "3 type Shelf",
    "4 call first",
    "4 value Limit",
    "5 read Item.Name",
    "5 read Item.Size",
    "5 type Item",
  ],
);

Deno.test("a function that is put in a field or variable provides it", () =>
  checkGraph({
    files: {
      "go.mod": `module a`,
      "a.go": `package a
type Job struct{ Run func() }
var hook func()
func first() {}
func second() {}
func third() {}
func set(job *Job, first2 func()) {
	*job = Job{Run: first}
	job.Run = second
	hook = third
	job.Run = first2
}
`,
    },
    relations: [
      "a.go::first provides a.go::Job.Run",
      "a.go::second provides a.go::Job.Run",
      "a.go::third provides a.go::hook",
    ],
  }));
