import { checkGraph } from "../../../tests/support/graph_cases.ts";

Deno.test("Java links fields, constants and types wherever they stand", () =>
  checkGraph({
    files: {
      "Job.java": `enum State { NEW, DONE }
@interface Limit { int most(); }
class Job {
  static final int MOST = 3, NEW = 0;
  int tries; State state; String name;
  String name() { return null; }
  @Limit(most = MOST) void run(Job other, Object any) throws Failure {
    if (tries < MOST) other.tries++;
    this.state = State.DONE;
    switch (state) { case NEW -> {} default -> {} }
    switch (tries) { case NEW: break; }
    if (any instanceof Job job && job.name != null) accept(Job::name);
    int tries = 0; tries = 1;
  }
}
class Failure extends Exception {}`,
    },
    references: [
      "5 type State",
      "7 decorator Limit",
      "7 type Failure",
      "7 type Job",
      "7 type Limit",
      "7 value Job.MOST",
      "7 write Limit.most",
      "8 read Job.tries",
      "8 value Job.MOST",
      "8 write Job.tries",
      "9 type State",
      "9 value State.DONE",
      "9 write Job.state",
      "10 read Job.state",
      "10 value State.NEW",
      "11 read Job.tries",
      "11 value Job.NEW",
      "12 callback Job.name",
      "12 read Job.name",
      "12 type Job",
    ],
    problems: [],
  }));

Deno.test("Java's loops, resources and constructor references are calls", () =>
  checkGraph({
    files: {
      "Rows.java": `class Rows implements Iterable<String>, AutoCloseable {
  public Iterator<String> iterator() { return null; }
  public void close() {}
  void read(Rows rows) {
    for (String row : rows) {}
    try (var opened = new Rows()) {}
    Supplier<Rows> make = Rows::new;
  }
}`,
    },
    references: [
      "4 type Rows",
      "5 call Rows.iterator",
      "6 call Rows",
      "6 call Rows.close",
      "7 call Rows",
      "7 type Rows",
    ],
    problems: [],
  }));

Deno.test("Java 21 to 25 parse, and their names are linked", () =>
  checkGraph({
    files: {
      "Shape.java": `import module java.base;
sealed interface Shape {
  record Dot(int x) implements Shape {}
  record Gap() implements Shape {}
}
class Base { Base(int size) {} }
class Pen extends Base {
  Pen(Shape shape) {
    int size = switch (shape) {
      case Shape.Dot(int x) when x > 0 -> x;
      case Shape.Dot _, Shape.Gap _ -> 0;
    };
    super(size);
  }
}`,
    },
    references: [
      "3 type Shape",
      "4 type Shape",
      "7 type Base",
      "8 type Shape",
      "10 type Shape",
      "10 type Shape.Dot",
      "11 type Shape",
      "11 type Shape.Dot",
      "11 type Shape.Gap",
      "13 call Base",
    ],
    problems: [],
  }));

Deno.test("Java leaves a member of an unknown value unsettled", () =>
  checkGraph({
    files: {
      "Job.java": `class Job {
  int tries;
  void run() { Outside.find().tries = 1; }
}`,
    },
    references: [],
    unsettled: ["3 tries: outside receiver"],
    problems: [],
  }));

Deno.test("A name in Java never means a getter", () =>
  checkGraph({
    files: {
      "Job.java": `class Job {
  int size;
  class Part {
    int getSize() { return size; }
  }
}`,
    },
    references: ["4 read Job.size"],
  }));

Deno.test("a pattern's variable hides a field only where it is matched", () =>
  checkGraph({
    files: {
      "A.java": `class A {
  int size;
  int f(Object it) {
    if (it instanceof Integer size) return size;
    if (size > 1) return 0;
    if (!(it instanceof Integer size)) return 0;
    return size;
  }
}`,
    },
    references: ["5 read A.size"],
  }));
