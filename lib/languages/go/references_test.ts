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
