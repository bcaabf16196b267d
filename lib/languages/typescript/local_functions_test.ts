import { checkGraph, type GraphCase } from "../../../tests/support/graph_cases.ts";

const CASES: Record<string, GraphCase> = {
  "handlers and what a hook returns are symbols, and callbacks are not": {
    files: {
      "cart.js": `import { useCallback } from "react";
export function useCart() {
  const add = useCallback(() => check(), []);
  function check() {}
  useQuery({ onSuccess() {} });
  return { add, clear() { this.add(); } };
}`,
      "page.jsx": `import { useCart } from "./cart";
export function Page() {
  const { add: put } = useCart(), cart = useCart();
  const buy = () => { put(); cart.clear(); check(); };
  return <a onClick={buy} />;
}`,
    },
    symbols: [
      "function cart.js::useCart 2-7",
      "function cart.js::useCart.add 3-3",
      "function cart.js::useCart.check 4-4",
      "method cart.js::useCart.clear 6-6",
      "function page.jsx::Page 2-6",
      "function page.jsx::Page.buy 4-4",
    ],
    calls: [
      "cart.js::useCart.add -> cart.js::useCart.check",
      "cart.js::useCart.clear -> cart.js::useCart.add",
      "page.jsx::Page -> cart.js::useCart",
      "page.jsx::Page.buy -> cart.js::useCart.add",
      "page.jsx::Page.buy -> cart.js::useCart.clear",
    ],
    uses: [
      "callback cart.js::useCart -> cart.js::useCart.add",
      "callback page.jsx::Page -> cart.js::useCart.add",
      "callback page.jsx::Page -> page.jsx::Page.buy",
    ],
  },
  "a factory attaches functions to an object or a function": {
    files: {
      "a.js": `function crate() { const it = {}; it.fill = function () {}; return it; }
function logger() { const log = () => {}; log.flush = () => {}; return log; }
function patch(other) { other.fill = () => {}; }
function Tap() { this.turn = function () {}; }
function use() { crate().fill();\n logger().flush();\n new Tap().turn(); }`,
    },
    calls: [
      "a.js::use -> a.js::crate",
      "a.js::use -> a.js::crate.fill",
      "a.js::use -> a.js::logger",
      "a.js::use -> a.js::logger.flush",
      "a.js::use -> a.js::Tap",
      "a.js::use -> a.js::Tap.turn",
    ],
  },
  "a function of a typed literal stands in for that member": {
    files: {
      "a.ts": `interface Door { open(): void; shut: () => void }
const front: Door = { open() {} };
function make(): Door { const shut = () => {}; return { shut, open() {} }; }`,
    },
    relations: [
      "a.ts::front.open overrides a.ts::Door.open",
      "a.ts::make.open overrides a.ts::Door.open",
      "a.ts::make.shut overrides a.ts::Door.shut",
    ],
  },
  "the actions of a zustand store are called through its hook and its state": {
    files: {
      "store.js": `import { create } from "zustand"; import { persist } from "zustand/middleware";
export const useBin = create(persist((set, get) => ({ fill: () => get().empty(), empty() {} }), {}));`,
      "use.js": `import { useBin } from "./store";
function whole() { const { fill } = useBin(); fill(); }
function selected() { const empty = useBin((bin) => bin.empty); empty(); }
function outside() { useBin.getState().fill(); }`,
    },
    calls: [
      "store.js::useBin.fill -> store.js::useBin.empty",
      "use.js::whole -> store.js::useBin",
      "use.js::whole -> store.js::useBin.fill",
      "use.js::selected -> store.js::useBin",
      "use.js::selected -> store.js::useBin.empty",
      "use.js::outside -> store.js::useBin.fill",
    ],
  },
  "the actions of Pinia's stores and of Redux's slices are called from other files": {
    files: {
      "stores.js": `import { defineStore } from "pinia"; import { createSlice } from "@reduxjs/toolkit";
export const useBin = defineStore("bin", { actions: { fill() { this.empty(); }, empty() {} } });
export const useBag = defineStore("bag", () => { function fill() {} return { fill }; });
const slice = createSlice({ reducers: { filled(state) {} } });
export const { filled } = slice.actions;`,
      "use.js": `import { filled, useBag, useBin } from "./stores";
function f() { useBin().fill();\n useBag().fill();\n filled(); }`,
    },
    references: [
      "2 call useBin.empty",
      "3 callback useBag.fill",
      "5 callback slice.filled",
      "5 value slice",
      "2 call useBin",
      "2 call useBin.fill",
      "3 call useBag",
      "3 call useBag.fill",
      "4 call filled",
      "4 call slice.filled",
    ],
  },
};

for (const [name, graph] of Object.entries(CASES)) Deno.test(`JavaScript: ${name}`, () => checkGraph(graph));
