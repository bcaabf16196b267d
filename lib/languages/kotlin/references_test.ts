import { checkGraph } from "../../../tests/support/graph_cases.ts";

Deno.test("Kotlin links properties in conditions, templates, labels and blocks", () =>
  checkGraph({
    files: {
      "job.kt": `data class Job(var tries: Int, val name: String)
const val MOST = 3
val Job.isSpent: Boolean get() = tries >= MOST
fun run(job: Job) {
  if (job.isSpent) --job.tries
  println("$MOST of \${job.name}")
  Job(name = "a", tries = 0)
  job.copy(name = "b")
  job.apply { tries = 1 }
  val (_, name) = job
  listOf(job).map(Job::name)
}`,
    },
    references: [
      "3 read Job.tries",
      "3 type Job",
      "3 value MOST",
      "4 type Job",
      "5 value isSpent",
      "5 write Job.tries",
      "6 read Job.name",
      "6 value MOST",
      "7 call Job",
      "7 write Job.name",
      "7 write Job.tries",
      "8 write Job.name",
      "9 write Job.tries",
      "10 call Job.name",
      "11 read Job.name",
      "11 type Job",
    ],
    problems: [],
  }));

Deno.test("Kotlin's operators, delegates and invocations are calls", () =>
  checkGraph({
    files: {
      "grid.kt": `class Grid {
  operator fun get(at: Int) = 1
  operator fun get(at: String) = 2
  operator fun set(at: Int, value: Int) {}
  operator fun contains(at: Int) = true
  operator fun iterator(): Iterator<Int> = TODO()
  operator fun invoke(): Grid = this
  operator fun getValue(owner: Any?, property: Any) = 1
}
operator fun Grid.plus(other: Grid) = this
class Game(val board: Grid) {
  val score by board
  fun play(grid: Grid) {
    grid[1] = grid["a"]
    if (1 in grid) grid + grid
    for (cell in grid) {}
    grid()
    board()
  }
}`,
    },
    calls: [
      "grid.kt::Game.score -> grid.kt::Grid.getValue",
      "grid.kt::Game.play -> grid.kt::Grid.set",
      "grid.kt::Game.play -> grid.kt::Grid.get(at: String)",
      "grid.kt::Game.play -> grid.kt::Grid.contains",
      "grid.kt::Game.play -> grid.kt::plus",
      "grid.kt::Game.play -> grid.kt::Grid.iterator",
      "grid.kt::Game.play -> grid.kt::Grid.invoke",
      "grid.kt::Game.play -> grid.kt::Game.board",
      "grid.kt::Game.play -> grid.kt::Grid.invoke",
    ],
    problems: [],
  }));

Deno.test("Kotlin reads and writes Java's accessors as properties", () =>
  checkGraph({
    files: {
      "Pet.java": `public class Pet {
  private Pet friend;
  public Pet getFriend() { return null; }
  public void setFriend(Pet friend) {}
  public boolean isTame() { return true; }
}`,
      "walk.kt": `fun walk(pet: Pet) {
  pet.friend = null
  println(pet.friend.isTame)
}`,
    },
    references: [
      "2 type Pet",
      "3 type Pet",
      "4 type Pet",
      "1 type Pet",
      "2 write Pet.setFriend",
      "3 read Pet.getFriend",
      "3 read Pet.isTame",
    ],
    problems: [],
  }));

Deno.test("A Kotlin function inside another is a symbol", () =>
  checkGraph({
    files: {
      "walk.kt": `fun walk() {
  fun step(left: Int) {}
  step(1)
  listOf(1).forEach(::step)
}
fun rest() { step(2) }`,
    },
    references: ["3 call walk.step", "4 callback walk.step"],
    problems: [],
  }));

Deno.test("Kotlin's guards, context parameters, backing fields and dollars lose nothing", () =>
  checkGraph({
    files: {
      "shop.kt": `class Log { fun note() = true }
const val TAX = 1
class Shop {
  val items: List<Int>
    field = mutableListOf(TAX)
  context(log: Log)
  fun sell(item: Any) = when (item) {
    is Log if item.note() -> 1
    else if log.note() -> 2
    else -> 3
  }
  val price = $$"$TAX"
  val total = $$"$$TAX"
}
fun after() {}`,
    },
    symbols: [
      "class shop.kt::Log 1-1",
      "method shop.kt::Log.note 1-1",
      "constant shop.kt::TAX 2-2",
      "class shop.kt::Shop 3-14",
      "field shop.kt::Shop.items 4-5",
      "method shop.kt::Shop.sell 6-11",
      "field shop.kt::Shop.price 12-12",
      "field shop.kt::Shop.total 13-13",
      "function shop.kt::after 15-15",
    ],
    references: ["5 value TAX", "6 type Log", "8 call Log.note", "8 type Log", "9 call Log.note", "13 value TAX"],
    problems: [],
  }));

Deno.test("A Kotlin call with one type argument and one value is no comparison", () =>
  checkGraph({
    files: {
      "make.kt": `class Box<Item>(val item: Item) {
  fun open() {}
}
fun <T> make(size: Int): T = TODO()
fun <T> pack() {
  make<T>(1)
  val box = make<Box>(2)
  box.open()
}
enum class Size { SMALL; companion object { fun listOf(size: Int) = listOf<Int>(size) } }`,
    },
    references: ["6 call make", "7 call make", "7 type Box", "8 call Box.open"],
    problems: [],
  }));

Deno.test("a loop's label is no value", () =>
  checkGraph({
    files: {
      "a.kt": `val rows = 1
fun f() {
  rows@ while (true) { break@rows }
}
`,
    },
    references: [],
  }));
