import assert from "node:assert/strict";
import { codebaseOf } from "../../../../tests/support/codebase.ts";

const PARTS = `import { Component, Directive, Input, output, Pipe } from "@angular/core";
export class Boat { hull = ""; index = 0; moor() {} }
export class Fleet { boats: Boat[] = []; }
@Component({ selector: "x-berth", template: "" }) export class Berth { @Input("for") vessel; left = output(); size = 1; }
@Directive({ selector: "b[xGlow], [xShine]" }) export class Glow {}
@Pipe({ name: "knots" }) export class Knots { transform() {} }`;

const dock = (options: string) =>
  `import { Component, inject, signal } from "@angular/core"; import { Boat, Fleet } from "./parts";
@Component({ ${options} })
export class Dock {
  fleet = inject(Fleet); flagship = signal(new Boat()); arrivals$: Observable<Boat[]>;
  boat = 0; index = 0; isOpen = false; hull = "";
  close() {}
}`;

/** Checks what a template uses, as `line kind target`, both in a file of its own and inline. */
function check(name: string, template: string, expected: string[]) {
  Deno.test(name, async () => {
    const places = [
      ["dock.html", 0, { "dock.ts": dock(`templateUrl: "./dock.html"`), "dock.html": template }],
      ["dock.ts", 1, { "dock.ts": dock(`template: \`${template}\``) }],
    ] as const;
    for (const [path, linesAbove, files] of places) {
      const { callsIn, usesIn } = await codebaseOf({ "parts.ts": PARTS, ...files });
      const references = [...callsIn(path).map((call) => ({ ...call, kind: "call" })), ...usesIn(path)]
        .filter(({ line }) => line > linesAbove && line - linesAbove <= template.split("\n").length)
        .map(({ line, kind, to }) => `${line - linesAbove} ${kind} ${to.qualifiedName}`);
      assert.deepEqual(references.sort(), expected, path);
    }
  });
}

check(
  "An Angular template uses the members of its component",
  `<b (click)="close(); isOpen = false" title="boat">{{ flagship()?.moor() }}</b>
<!-- {{ boat }} --> <i [ngClass]="{ hull: index > 0 &amp;&amp; this.isOpen }" #boat>{{ boat.value }}</i>`,
  [
    "1 call Boat.moor",
    "1 call Dock.close",
    "1 call Dock.flagship",
    "1 write Dock.isOpen",
    "2 read Dock.index",
    "2 read Dock.isOpen",
  ],
);

check(
  "The variables of Angular's blocks and directives have types, and end with them",
  `@for (boat of fleet.boats; track boat.hull) {
  {{ boat.index }} }
{{ boat }}
<p [title]="boat.hull" *ngFor="let boat of arrivals$ | async; index as i">{{ i.index }}</p>
@if (flagship(); as hull) { @let it = hull;
  {{ it.index }} }`,
  [
    "1 read Boat.hull",
    "1 read Dock.fleet",
    "1 read Fleet.boats",
    "2 read Boat.index",
    "3 read Dock.boat",
    "4 read Boat.hull",
    "4 read Dock.arrivals$",
    "5 call Dock.flagship",
    "6 read Boat.index",
  ],
);

check(
  "An Angular template names components, their inputs and outputs, directives and pipes",
  `<x-berth [for]="1 | knots: 2" (left)="0" size="3" xShine /><x-other />`,
  ["1 read Berth.left", "1 render Berth", "1 value Glow", "1 value Knots.transform", "1 write Berth.vessel"],
);

Deno.test("An Angular component renders its template, and no other's", async () => {
  const { uses, calls } = await codebaseOf({
    "dock.ts": dock(`templateUrl: "dock.component.html"`),
    "dock.component.html": "<p>Docked</p>",
    "other.component.html": `<p (click)="close()"></p>`,
  });
  assert.deepEqual(uses.map(({ kind, from, to }) => `${kind} ${from?.name} ${to.path}`), [
    "render Dock dock.component.html",
  ]);
  assert.deepEqual(calls, []);
});

Deno.test("No markup makes the readers of Angular and Vue fail", async () => {
  const { problems } = await codebaseOf(Object.fromEntries(
    ["<a ", '<a [b]="', "@if (a) {", "{{ a(", "</a>", "{{ a.b | ", "@let a = a", '<a *ngFor="let a of a">', "<a v-pre>"]
      .flatMap((piece, index) => [
        [`${index}.component.html`, `<a [b]="${"(a.b[".repeat(500)}">${piece.repeat(3000)}`],
        [`${index}.vue`, `<template>${piece.repeat(3000)}</template>`],
      ]),
  ));
  assert.deepEqual(problems, []);
});
