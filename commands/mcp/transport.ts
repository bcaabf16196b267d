import { stdin, stdout } from "node:process";
import { PassThrough } from "node:stream";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { FileError, messageOf } from "../../lib/base/errors.ts";
import { codeOf } from "../../lib/host/file_errors.ts";

/** How a write fails when the other end of a pipe, or of a socket, is closed. */
const CLIENT_GONE: unknown[] = ["EPIPE", "ECONNRESET"];

/** The SDK's transport drops the requests in flight when stdin ends. This one stays open for their answers. */
export class Transport extends StdioServerTransport {
  readonly #input = Promise.withResolvers<void>();
  readonly #output = Promise.withResolvers<void>();
  /** Resolves when no more requests can come. */
  readonly inputEnded = this.#input.promise;
  /** Resolves when a write finds that the client has gone, and rejects when one fails for another reason. */
  readonly outputEnded = this.#output.promise;

  constructor() {
    super(stdin.pipe(new PassThrough(), { end: false }), stdout);
    stdin.once("end", this.#input.resolve);
    stdout.on("error", (error) => {
      if (isClientGone(error)) this.#output.resolve();
      else this.#output.reject(new FileError("standard output", messageOf(error)));
    });
  }

  /** A client in Go writes `null` for a call without arguments, which the SDK would refuse. */
  override start(): Promise<void> {
    const receive = this.onmessage;
    this.onmessage = (message) => {
      if ("params" in message && message.params?.arguments === null) delete message.params.arguments;
      receive?.(message);
    };
    return super.start();
  }

  override close(): Promise<void> {
    this.#input.resolve();
    return super.close();
  }
}

export function isClientGone(error: unknown): boolean {
  return CLIENT_GONE.includes(codeOf(error));
}
