/**
 * The server of `plumb mcp`. It uses the SDK's low-level `Server`, since its tools come from the command table, with
 * schemas that are trimmed for size and loaded on demand.
 */

import { setTimeout as delay } from "node:timers/promises";
import { type Progress, Server, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import config from "../../deno.json" with { type: "json" };
import { clip, oneLine } from "../../lib/base/text.ts";
import type { Context } from "../command.ts";
import type { ServerOptions } from "../mcp.ts";
import { Calls } from "./calls.ts";
import { offerFor } from "./offer.ts";
import { listPages, readPage } from "./resources.ts";
import { Session } from "./session.ts";
import { isClientGone, Transport } from "./transport.ts";

const LONGEST_WARNING = 200;

/** Serves until the client closes stdin, and all that it asked is answered, or until it stops reading. */
export async function serve(options: ServerOptions, context: Context): Promise<void> {
  const warn = (message: string) => context.progress.warn(message);
  const offer = offerFor(options), session = new Session(options, context), calls = new Calls(offer, session, warn);

  const asked = new Set<Promise<unknown>>();
  const answering = <Result>(answer: Promise<Result>): Promise<Result> => {
    const result = answer.finally(() => asked.delete(result));
    asked.add(result);
    return result;
  };
  const listTools = async () => {
    // Since 2026-07-28 there is no handshake, and this is the first sign of a client that means to stay.
    calls.warmUp();
    return { tools: await Promise.all(offer.listed.map((tool) => tool.listing())) };
  };
  const knowledgeBase = async () => (await session.contextFor()).knowledgeBase;
  const listResources = async () => ({ resources: listPages(await knowledgeBase()) });
  const readResource = async (uri: string) => ({ contents: [readPage(await knowledgeBase(), uri)] });

  // The SDK makes a server for the revision that the client opens with, and another if the client falls back.
  const makeServer = () => {
    const server = new Server(
      { name: "plumb", version: config.version },
      { capabilities: { tools: {}, resources: {} }, instructions: offer.instructions },
    );
    server.setRequestHandler("tools/list", () => answering(listTools()));
    server.setRequestHandler("tools/call", ({ params }, call) => answering(calls.answer(params, reporterFor(call))));
    server.setRequestHandler("resources/list", () => answering(listResources()));
    server.setRequestHandler("resources/read", ({ params }) => answering(readResource(params.uri)));
    server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
    server.oninitialized = calls.warmUp;
    return server;
  };

  const transport = new Transport();
  serveStdio(makeServer, {
    transport,
    onerror(error) {
      if (!isClientGone(error)) warn(`Ignored a message: ${clip(oneLine(error.message), LONGEST_WARNING)}`);
    },
  });
  const answered = transport.inputEnded.then(async () => {
    // The SDK takes a few turns to hand a request over, and again to send its answer.
    await delay(0);
    await Promise.allSettled(asked);
    await delay(0);
  });
  await Promise.race([answered, transport.outputEnded]);
}

/** Sends the progress of a request, if the client asked for that, until it cancels. */
function reporterFor({ mcpReq: { _meta, notify, signal } }: ServerContext): (progress: Progress) => void {
  const progressToken = _meta?.progressToken;
  return (progress) => {
    if (progressToken === undefined || signal.aborted) return;
    // The transport tells of a write that fails.
    notify({ method: "notifications/progress", params: { progressToken, ...progress } }).catch(() => {});
  };
}
