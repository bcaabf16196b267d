import assert from "node:assert/strict";
import { callsReaching } from "../../features/query/sites.ts";
import { codebaseOf } from "../../../tests/support/codebase.ts";
import { checkGraph, testTargets } from "../../../tests/support/graph_cases.ts";

testTargets("Java chooses by the elements of an array", {
  "A.java": `class A {
    void f(long[] a) {} void f(int[] a) {} <T> void f(T[] a) {}
    <E> void run(int[] ints, String[] names, E[] any) {
      f(ints);
      f(names);
      f(any);
    }
  }`,
}, ["A.f(int[] a)", "A.f(T[] a)", "A.f(T[] a)"]);

testTargets("Java widens before it boxes, and boxes before it spreads", {
  "A.java": `class A {
    void f(long a) {} void f(Object a) {} void g(Integer a) {} void g(int... a) {}
    void run(Integer boxed, int[] ints) {
      f(1);
      f(boxed);
      g(1);
      g(ints);
      f(null);
    }
  }`,
}, ["A.f(long a)", "A.f(Object a)", "A.g(Integer a)", "A.g(int... a)", "A.f(Object a)"]);

testTargets("Java knows the bases and results of its library, and chooses nothing where it does not", {
  "A.java": `class A {
    void f(Iterable<?> a) {} void f(Iterator<?> a) {} void f(char a) {}
    void run(ArrayList<String> names, Outside other) {
      f(names);
      f(names.iterator());
      f(names.get(0).charAt(0));
      f(other.next());
    }
  }`,
}, ["A.f(Iterable<?> a)", "A.f(Iterator<?> a)", "A.f(char a)"]);

testTargets("A lambda's parameters choose an overload, and take their types from it", {
  "A.java": `class A {
    void f(Runnable a) {} void f(Consumer<A> a) {} void open() {}
    void run() {
      f(() -> {});
      f(it ->
        it.open());
    }
  }`,
}, ["A.f(Runnable a)", "A.f(Consumer<A> a)", "A.open"]);

testTargets("C# chooses by nullability, type arguments and what a lambda returns", {
  "A.cs": `class A {
    void F(int? a) {} void F(int a) {} void G() {} void G<T>(int b = 0) {}
    void H(Func<Task> a) {} void H(Action a) {} Task Later() => null;
    void Run(int? maybe, Action now) {
      F(maybe);
      F(1);
      F(null);
      G<int>();
      H(() => now());
      H(async () => { await Outside.Wait(); });
      H(() =>
        Later());
    }
  }`,
}, [
  "A.F(int? a)",
  "A.F(int a)",
  "A.F(int? a)",
  "A.G(int b = 0)",
  "A.H(Action a)",
  "A.H(Func<Task> a)",
  "A.H(Func<Task> a)",
  "A.Later",
]);

testTargets("C# prefers the very type, then a type parameter, then a base", {
  "A.cs": `class B {} class A : B {
    void F(ReadOnlySpan<object> a) {} void F(params object[] a) {} void G(B a) {} void G<T>(T a) {}
    void Run(object[] all, B b) {
      F(all);
      G(b);
      G(this);
    }
  }`,
}, ["A.F(params object[] a)", "A.G(B a)", "A.G(T a)"]);

testTargets("C#'s new() constructs what is assigned to or asked for", {
  "A.cs": `class B {} class C {} class A {
    B b; void Take(C c) {}
    void Run() {
      b = new();
      Take(
        new());
    }
  }`,
}, ["B", "A.Take", "C"]);

testTargets("Kotlin narrows a variable for as long as a check of its type holds", {
  "a.kt": `open class Shape
class Dot : Shape() {
  fun isFar() = true
}
fun draw(a: Shape, b: Shape) {
  if (a is Dot && a.isFar()) println()
  when {
    a is Dot -> a.isFar()
  }
  a.isFar()
  if (b !is Dot) return
  b.isFar()
}`,
}, ["Shape", "Dot.isFar", "Dot.isFar", "Dot.isFar"]);

Deno.test("A reference to an overloaded method goes by the type that is expected, and else stays unsettled", () =>
  checkGraph({
    files: {
      "A.java": `class A {
        void f(int a) {} void f(String a) {} void take(Consumer<String> action) {}
        void run() {
          take(this::f);
          Outside.take(this::f);
        }
      }`,
    },
    uses: ["callback A.java::A.run -> A.java::A.f(String a)"],
    unsettled: ["5 f: unknown receiver"],
  }));

const CONSTRUCTORS = {
  "A.java": `class A {
    A(int size) {}
    A(String name) { this(1); }
    Object small = new A(2);
    Object named = new A("a");
  }`,
  "A.cs": `class A(bool isOpen) {
    A(int size) : this(true) {}
    A(string name) : this(1) {}
    object small = new A(2) { Size = 1 };
    class Named() : A("b");
  }`,
  "a.kt": `class A(isOpen: Boolean) {
    constructor(size: Int) : this(true)
    constructor(name: String) : this(1)
    val small = A(2)
    val named = A("a")
  }`,
};

for (const [path, source] of Object.entries(CONSTRUCTORS)) {
  Deno.test(`A constructor in ${path} is reached only by the constructions that choose it`, async () => {
    const codebase = await codebaseOf({ [path]: source });
    const linesOf = (symbol: typeof codebase.symbols[number]) =>
      callsReaching(codebase, symbol).map(({ line }) => line);
    assert.deepEqual(codebase.symbols.filter(({ kind }) => kind === "constructor").map(linesOf), [[3, 4], [5]]);
    assert.deepEqual(linesOf(codebase.symbols[0]).slice(-2), [4, 5]);
  });
}
