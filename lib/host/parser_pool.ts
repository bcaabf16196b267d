import { sumBy } from "../base/collections.ts";
import { FileError } from "../base/errors.ts";
import type { PackedFacts } from "../facts/packing/format.ts";
import type { FactJob, FactReader } from "../facts/types.ts";

/** A parser's answer to one batch of jobs. */
export interface BatchReply {
  /** The facts of each job in turn. */
  facts: PackedFacts[];
  /** Why the parser failed on the next job. It has then stopped. */
  failure?: string;
}

interface Task extends PromiseWithResolvers<PackedFacts> {
  job: FactJob;
}

interface Parser {
  port: MessagePort;
  /** Sent and not yet answered, oldest first. */
  batches: Task[][];
  /** How much text it was sent since the pool last rested. */
  load: number;
}

/** Small files travel together, because a message costs about as much as parsing one. */
const BATCH = { bytes: 64 * 1024, files: 32 };
/** One batch to work on and one waiting, so that a parser never idles for a round trip. */
const BATCHES_IN_FLIGHT = 2;
/** With less work than this, another parser would still be starting when it is done. */
const BYTES_WORTH_A_PARSER = 256 * 1024;
/** A parser that read no more than this at a stretch holds little memory, and is worth keeping for the next edit. */
const LIGHT_LOAD = 512 * 1024;

/** Shares jobs among parser workers, starting them as the work calls for it and replacing those that break. */
export class ParserPool implements FactReader {
  readonly #parsers = new Set<Parser>();
  readonly #queue: Task[] = [];
  readonly #limit: number;
  readonly #startParser: () => MessagePort;
  #isDispatchDue = false;

  constructor(limit: number, startParser: () => MessagePort) {
    this.#limit = limit;
    this.#startParser = startParser;
  }

  /** Rejects with a `FileError` when the file broke its parser. */
  read(job: FactJob): Promise<PackedFacts> {
    const task = { job, ...Promise.withResolvers<PackedFacts>() };
    this.#queue.push(task);
    this.#dispatchSoon();
    return task.promise;
  }

  /** Starts the first parser, which then loads while the caller does. */
  wake(): void {
    if (this.#parsers.size === 0) this.#addParser();
  }

  /**
   * Stops the idle parsers, but for one whose load was light. WebAssembly never returns memory, so only their end frees
   * it; starting one takes many times as long as parsing an edited file.
   */
  rest(): void {
    const idle = this.#idleParsers();
    const kept = idle.find(({ load }) => load <= LIGHT_LOAD);
    for (const parser of idle) if (parser !== kept) this.#stop(parser);
    if (kept) kept.load = 0;
  }

  /** Stops all idle parsers, so that none keeps the process alive. The pool can read again afterwards. */
  stopIdle(): void {
    for (const parser of this.#idleParsers()) this.#stop(parser);
  }

  #idleParsers(): Parser[] {
    return [...this.#parsers].filter(({ batches }) => batches.length === 0);
  }

  #stop(parser: Parser): void {
    parser.port.postMessage([]);
    parser.port.close();
    this.#parsers.delete(parser);
  }

  /** Waits for the caller to queue all it has, so that batches are full. */
  #dispatchSoon(): void {
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    queueMicrotask(() => {
      this.#isDispatchDue = false;
      if (this.#queue.length > 0) this.#dispatch();
    });
  }

  #dispatch(): void {
    const backlog = sumBy(this.#queue, ({ job }) => job.text.length);
    const wanted = Math.min(this.#limit, Math.ceil((backlog + 1) / BYTES_WORTH_A_PARSER));
    while (this.#parsers.size < wanted) this.#addParser();
    for (let depth = 1; depth <= BATCHES_IN_FLIGHT; depth++) {
      for (const parser of this.#parsers) {
        if (parser.batches.length < depth && this.#queue.length > 0) this.#sendBatch(parser);
      }
    }
  }

  #addParser(): void {
    const parser: Parser = { port: this.#startParser(), batches: [], load: 0 };
    parser.port.onmessage = ({ data }: MessageEvent<BatchReply>) => this.#receive(parser, data);
    this.#parsers.add(parser);
  }

  #sendBatch(parser: Parser): void {
    const batch: Task[] = [];
    for (let bytes = 0; bytes < BATCH.bytes && batch.length < BATCH.files && this.#queue.length > 0;) {
      bytes += this.#queue[0].job.text.length;
      batch.push(this.#queue.shift()!);
    }
    parser.batches.push(batch);
    parser.load += sumBy(batch, ({ job }) => job.text.length);
    parser.port.postMessage(batch.map(({ job }) => job));
  }

  #receive(parser: Parser, { facts, failure }: BatchReply): void {
    const batch = parser.batches.shift()!;
    facts.forEach((packed, index) => batch[index].resolve(packed));
    if (failure !== undefined) {
      const [culprit, ...untried] = batch.slice(facts.length);
      culprit.reject(new FileError(culprit.job.file.path, failure));
      this.#queue.unshift(...untried, ...parser.batches.flat());
      parser.port.close();
      this.#parsers.delete(parser);
    }
    this.#dispatchSoon();
  }
}

/** The parser's side of a pool: answers batches in order, and resolves on an empty one or once `reader` has broken. */
export function serveJobs(port: MessagePort, reader: FactReader): Promise<void> {
  const stopped = Promise.withResolvers<void>();
  let previous = Promise.resolve(false);
  port.onmessage = ({ data: jobs }: MessageEvent<FactJob[]>) => {
    if (jobs.length === 0) return stopped.resolve();
    previous = previous.then(async (wasBroken) => {
      if (wasBroken) return true;
      const reply = await readBatch(jobs, reader);
      port.postMessage(reply);
      const isBroken = reply.failure !== undefined;
      if (isBroken) stopped.resolve();
      return isBroken;
    });
  };
  return stopped.promise;
}

async function readBatch(jobs: FactJob[], reader: FactReader): Promise<BatchReply> {
  const facts: PackedFacts[] = [];
  try {
    for (const job of jobs) facts.push(await reader.read(job));
    return { facts };
  } catch (error) {
    return { facts, failure: error instanceof FileError ? error.reason : "the parser crashed or ran out of memory" };
  }
}
