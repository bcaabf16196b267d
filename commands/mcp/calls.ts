/**
 * Answers calls of tools. A program (`--structured`) gets data, however long that takes and is. An agent gets text
 * alone, since its client would show it the data in place of the text, and as few errors as may be, since it gives up
 * on a server after one or two.
 */

import { setTimeout as delay } from "node:timers/promises";
import type { CallToolRequestParams, CallToolResult, Progress } from "@modelcontextprotocol/server";
import { once } from "../../lib/base/collections.ts";
import { FileError, InputError, messageOf, TargetError } from "../../lib/base/errors.ts";
import { escapeForTerminal } from "../../lib/host/terminal.ts";
import { FirstIndex } from "./first_index.ts";
import { type Offer, toolNamed } from "./offer.ts";
import { pageOf } from "./pages.ts";
import type { Session } from "./session.ts";

/** Clients commonly give up on a call after 60 s, and some after 30. */
const PATIENCE_MILLISECONDS = 20_000;
/** Indexing keeps the thread busy, so it lets the requests that are on their way go first. */
const HEAD_START_MILLISECONDS = 50;
/** Between them these build every index that a query uses. */
const WARM_UP = { locate: { task: "warm up" }, find: { query: "warm" } };
/** The tools that take words where the others take a name, the best first. */
const SEARCHES = ["explore", "locate", "find"];

export class Calls {
  readonly #index: FirstIndex;

  constructor(
    private readonly offer: Offer,
    private readonly session: Session,
    private readonly warn: (message: string) => void,
  ) {
    this.#index = new FirstIndex((progress) => session.index(progress), warn);
  }

  /** Does in the background what the first calls would wait for. */
  readonly warmUp = once(() => {
    this.#warmUp().catch((error) => this.warn(`Indexing failed: ${messageOf(error)}`));
  });

  /** A failure is an answer too, which the caller can read and act on. */
  async answer(request: CallToolRequestParams, report?: (progress: Progress) => void): Promise<CallToolResult> {
    try {
      return await this.#call(request, report);
    } catch (error) {
      const isExpected = error instanceof InputError || error instanceof FileError;
      const message = isExpected ? error.message : `plumb failed unexpectedly: ${messageOf(error)}`;
      if (!isExpected) this.warn(error instanceof Error && error.stack || message);
      return { isError: true, ...this.#text([message]) };
    }
  }

  async #call(
    { name, arguments: args = {} }: CallToolRequestParams,
    report?: (progress: Progress) => void,
  ): Promise<CallToolResult> {
    const { structured } = this.session.options;
    const tool = toolNamed(this.offer.callable, name, this.offer.listed), call = tool.check(args);
    const status = () => `plumb is still indexing this codebase (${this.#index.status})`;
    const isIndexed = await this.#index.endsWithin(
      structured ? Infinity : PATIENCE_MILLISECONDS,
      (progress) => report?.({ progress, message: status() }),
    );
    if (!isIndexed) return this.#text([`${status()}. It goes on meanwhile: ask again.`]);
    try {
      const { data, lines } = await tool.run(call, this.session);
      return { ...this.#text(lines, call.page), ...structured && { structuredContent: data } };
    } catch (error) {
      if (structured || !(error instanceof TargetError)) throw error;
      return this.#text(this.#candidates(error), call.page);
    }
  }

  #candidates({ finding, candidates }: TargetError): string[] {
    if (candidates.length > 0) return [`${finding}. Ask again with one of:`, ...candidates.map((id) => `  ${id}`)];
    const search = SEARCHES.find((name) => this.offer.listed.some((tool) => tool.name === name));
    return [search ? `${finding}. To search by words, use ${search}.` : finding];
  }

  #text(lines: string[], page?: number): CallToolResult {
    const escaped = lines.map(escapeForTerminal);
    const text = this.session.options.structured ? escaped.join("\n") : pageOf(escaped, page);
    return { content: [{ type: "text", text }] };
  }

  async #warmUp(): Promise<void> {
    await delay(HEAD_START_MILLISECONDS);
    await this.#index.build();
    await delay(HEAD_START_MILLISECONDS);
    for (const [name, args] of Object.entries(WARM_UP)) {
      const tool = toolNamed(this.offer.all, name);
      await tool.run(tool.check(args), this.session);
    }
  }
}
