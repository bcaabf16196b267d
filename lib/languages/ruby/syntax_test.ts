import {
  callLines,
  declarationLines,
  entryLines,
  externalLines,
  importLines,
  relationLines,
} from "../../../tests/support/graph.ts";
import { checkView, testHardInputs } from "../../../tests/support/graph_cases.ts";

const BOX = `module Shop
  # Holds things. Any things.
  class Box < Base
    LIMIT = 3
    attr_reader :lid
    def initialize(lid) = @lid = lid
    class << self
      def open(key, force: false); end
    end
    private def seal; end
    protected
    def size; end
  end
end`;

Deno.test("Ruby definitions have a signature, visibility and summary", () =>
  checkView({ "box.rb": BOX }, declarationLines, [
    "public module Shop",
    "public class Box < Base // Holds things.",
    "public LIMIT = 3",
    "public attr_reader :lid",
    "public def initialize(lid)",
    "private @lid = lid",
    "public def self.open(key, force: false)",
    "private def seal",
    "protected def size",
  ]));

const GEM = {
  "shop.gemspec": "",
  "exe/shop": "#!/usr/bin/env ruby\nrequire 'shop'",
  "lib/shop.rb": `require "json"\nrequire "rack/utils"\nrequire_relative "shop/a"
require File.expand_path("../shop/b", __FILE__)\nmodule Shop\n  autoload :C, "shop/c"\nend`,
  "lib/shop/a.rb": "Shop::C.new",
  "lib/shop/b.rb": "B = 1",
  "lib/shop/c.rb": "class Shop::C; end",
};

Deno.test("Ruby files depend on what they require, and on the constants that they use", () =>
  checkView(GEM, importLines, [
    "exe/shop -> lib/shop.rb",
    "lib/shop.rb -> lib/shop/a.rb",
    "lib/shop.rb -> lib/shop/b.rb",
    "lib/shop.rb -> lib/shop/c.rb",
    "lib/shop/a.rb -> lib/shop/c.rb",
  ]));

Deno.test("Ruby tells gems from its own library", () =>
  checkView(GEM, externalLines, ["json (standard)", "rack/utils"]));

Deno.test("Ruby gems are entered by their main file and executables", () =>
  checkView(GEM, entryLines, ["command shop", "library shop B Shop"]));

Deno.test("Ruby classes extend one base and include modules", () =>
  checkView({ "a.rb": "module M; end\nclass A; end\nclass B < A\n include M\nend" }, relationLines, [
    "a.rb::B extends a.rb::A",
    "a.rb::B includes a.rb::M",
  ]));

const CALLS: [string, Record<string, string>, string[]][] = [
  ["reach a class that another file reopens", {
    "lib/a.rb": "module M\n class A\n  def run = step\n end\nend",
    "lib/b.rb": "class M::A\n def step; end\nend",
  }, ["lib/a.rb::M.A.run -> lib/b.rb::M.A.step"]],
  ["look for a constant in the nearest body, or at the top after ::", {
    "a.rb":
      "class A; end\nmodule M\n class A; end\n def f = A.new\n def g = ::A.new\nend\nclass M::B\n def h = A.new\nend",
  }, ["a.rb::M.f -> a.rb::M.A", "a.rb::M.g -> a.rb::A", "a.rb::M.B.h -> a.rb::A"]],
  ["prefer the last mixin to earlier ones and to the base", {
    "a.rb": `module M; def x; end; end\nmodule N; def x; end; end\nclass A; def x; end; end
class B < A\n include M\n include N\n def x = super\nend`,
  }, ["a.rb::B.x -> a.rb::N.x"]],
  ["keep a class's methods apart from those of its instances", {
    "a.rb": "class A\n def a; end\n def self.b = a\n def c = b\n def d = self.class.b\nend\nA.a",
  }, ["a.rb::A.d -> a.rb::A.b"]],
  ["reach what extends a class, directly or through a concern", {
    "a.rb": `module E; def e; end; end
module C\n extend ActiveSupport::Concern\n module ClassMethods; def c; end; end\nend
class A\n extend E\n include C\n e\n c\nend`,
  }, ["a.rb::A -> a.rb::E.e", "a.rb::A -> a.rb::C.ClassMethods.c"]],
  ["follow instance variables, readers and results", {
    "a.rb": `class Lid; def lift; end; end
class A\n attr_accessor :lid\n def initialize = @lid = Lid.new\n def f\n  it = lid\n  it\n end\n def g = f.lift\n def h = self.lid = 1\nend`,
  }, [
    "a.rb::A.initialize -> a.rb::Lid",
    "a.rb::A.f -> a.rb::A.lid",
    "a.rb::A.g -> a.rb::Lid.lift",
    "a.rb::A.g -> a.rb::A.f",
    "a.rb::A.h -> a.rb::A.lid",
  ]],
  ["are not locals, nor made on a value of unknown type", {
    "a.rb": "class A\n def size; end\n def f(size, list) = [size, list.size]\nend",
  }, []],
  ["in a block go to self only where that stays the same", {
    "a.rb": `class A\n def x; end\n def f = [1].each { x }\n def g(o) = o.instance_eval { x }\n def h = build { x }
 get("/") { x }\n custom { x }\nend`,
  }, ["a.rb::A.f -> a.rb::A.x", "a.rb::A -> a.rb::A.x"]],
  ["do not cross between unconnected applications or scripts", {
    "one/Gemfile": "",
    "one/lib/a.rb": "class A; end",
    "two/Gemfile": "",
    "two/lib/b.rb": "A.new\nhelp",
    "two/script/c.rb": "def help; end",
  }, []],
];

for (const [behaviour, files, expected] of CALLS) {
  Deno.test(`Ruby calls ${behaviour}`, () => checkView(files, callLines, expected));
}

testHardInputs("Ruby", "box.rb", BOX, "x = ) 1");
