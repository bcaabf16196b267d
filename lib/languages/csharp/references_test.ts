import { checkGraph } from "../../../tests/support/graph_cases.ts";

Deno.test("C# links members in initialisers, patterns, arguments and nameof", () =>
  checkGraph({
    files: {
      "Job.cs": `enum State { New, Done }
record Owner(string Name);
class LimitAttribute { public int Most { get; set; } }
class Job {
  const int Most = 3;
  int tries;
  public State State { get; set; }
  public Owner Owner { get; set; }
  [Limit(Most = Most)] void Run(Job other) {
    var next = new Job { State = State.Done };
    if (other is { Owner.Name: "a", tries: > Most }) tries++;
    Parse(nameof(Owner), out other.tries);
    var renamed = other.Owner with { Name = "b" };
    var made = new Owner(Name: "c");
    var loose = new { State = 1 };
    other?.State = default;
  }
}`,
    },
    references: [
      "7 type State",
      "8 type Owner",
      "9 type Job",
      "9 type LimitAttribute",
      "9 value Job.Most",
      "9 write LimitAttribute.Most",
      "10 call Job",
      "10 type State",
      "10 value State.Done",
      "10 write Job.State",
      "11 read Job.tries",
      "11 value Job.Most",
      "11 value Job.Owner",
      "11 value Owner.Name",
      "11 write Job.tries",
      "12 read Job.tries",
      "12 value Job.Owner",
      "12 write Job.tries",
      "13 value Job.Owner",
      "13 write Owner.Name",
      "14 call Owner",
      "14 write Owner.Name",
      "16 write Job.State",
    ],
    problems: [],
  }));

Deno.test("C#'s operators, indexers, loops and disposals are calls", () =>
  checkGraph({
    files: {
      "Grid.cs": `class Grid {
  public int this[int at] => 1;
  public int this[string at] => 2;
  public static Grid operator +(Grid a, Grid b) => a;
  public static Grid operator *(int by, Grid b) => b;
  public void Add(int cell) {}
  public void Dispose() {}
  public void Deconstruct(out int x, out int y) {}
  public IEnumerator<int> GetEnumerator() => null;
  void Play(Grid grid) {
    Use(grid["a"]);
    Use(2 * grid);
    grid += grid;
    foreach (var cell in grid) {}
    using var filled = new Grid { 1 };
    var (x, y) = grid;
    void Twice() {}
    Twice();
  }
}`,
    },
    calls: [
      "Grid.cs::Grid.Play -> Grid.cs::Grid.this(method)#2",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.operator(int by, Grid b)",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.operator(Grid a, Grid b)",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.GetEnumerator",
      "Grid.cs::Grid.Play -> Grid.cs::Grid",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.Dispose",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.Add",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.Deconstruct",
      "Grid.cs::Grid.Play -> Grid.cs::Grid.Play.Twice",
    ],
    problems: [],
  }));

Deno.test("The members of a C# extension block extend its parameter", () =>
  checkGraph({
    files: {
      "Cart.cs": `class Cart { public int Count() => 0; }
static class Carts {
  extension(Cart cart) {
    public bool IsBare => cart.Count() == 0;
    public Cart Fill(int items) => cart;
  }
  extension<T>(IEnumerable<T> items) where T : allows ref struct {
    public int Sum(params ReadOnlySpan<T> more) => 0;
  }
}
class Till(Cart cart) {
  bool Check(List<int> all) => cart.Fill(all.Sum(1, 2)).IsBare;
}`,
    },
    symbols: [
      "class Cart.cs::Cart 1-1",
      "method Cart.cs::Cart.Count 1-1",
      "class Cart.cs::Carts 2-10",
      "property Cart.cs::Carts.IsBare 4-4",
      "method Cart.cs::Carts.Fill 5-5",
      "method Cart.cs::Carts.Sum 8-8",
      "class Cart.cs::Till 11-13",
      "method Cart.cs::Till.Check 12-12",
    ],
    references: [
      "3 type Cart",
      "3 type Cart",
      "4 call Cart.Count",
      "5 type Cart",
      "11 type Cart",
      "12 call Carts.Fill",
      "12 call Carts.Sum",
      "12 value Carts.IsBare",
    ],
    problems: [],
  }));

Deno.test("labels and the variables of `into` are no fields", () =>
  checkGraph({
    files: {
      "A.cs": `class A {
  int all;
  void F() { all: goto all; }
  object G() => from x in xs group x by x into all select all;
  object H() => from x in xs join y in ys on x equals y into all select all;
}`,
    },
    references: [],
  }));
