import { checkGraph } from "../../../tests/support/graph_cases.ts";

const BOX = `<?php
const LIMIT = 3;
enum Size { case Small; }
class Box {
  public static $count;
  function __construct(public $size = null) {}
  function __invoke() {}
  function __toString() {}
  function offsetGet($key) {}
  function offsetSet($key, $value) {}
  function getIterator() {}
}`;

function check(behaviour: string, body: string, references: string[], unsettled: string[] = []) {
  const files = { "box.php": BOX, "use.php": `<?php function f(Box $box, $other) {\n${body}\n}` };
  Deno.test(behaviour, () => checkGraph({ files, references: ["1 type Box", ...references], unsettled }));
}

check(
  "PHP's properties, cases and constants are linked in any position",
  `if (!$box->size || LIMIT > 1) {}
switch ($other) { case Size::Small: }
$other = $other instanceof Box ? -Box::$count : 0;`,
  ["2 read Box.$size", "2 value LIMIT", "3 type Size", "3 value Size.Small", "4 read Box.$count", "4 type Box"],
);

check(
  "PHP's writes are told from reads, and a named argument sets a promoted property",
  `$box->size++;
[$box->size, $rest] = [];
new Box(size: 1);`,
  ["2 write Box.$size", "3 write Box.$size", "4 call Box", "4 write Box.$size"],
);

check(
  "PHP calls the methods behind calling, indexing, loops and text",
  `$box();
$box[1] = $box[2];
foreach ($box as $item) {}
echo "a $box";`,
  [
    "2 call Box.__invoke",
    "3 call Box.offsetGet",
    "3 call Box.offsetSet",
    "4 call Box.getIterator",
    "5 call Box.__toString",
  ],
);

check("A property of an untyped PHP value is unsettled", "return $other->size;", [], ["2 $size: unknown receiver"]);
