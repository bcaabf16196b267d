/** A worker's side of its line to the launcher. */

/** What a command worker tells the launcher. A request for a parser carries the port to hand to it. */
export type WorkerMessage = { kind: "ready" } | { kind: "start-parser" } | { kind: "exit"; code: number };

/** The type checker knows only the main thread's globals. */
const launcher = self as unknown as Pick<Worker, "postMessage" | "onmessage">;

/** The one message that the launcher sends a worker. */
export function receiveFromLauncher<T>(): Promise<MessageEvent<T>> {
  return new Promise((resolve) => launcher.onmessage = resolve);
}

/** Has the launcher start a parser, which it does several times faster than a worker can. */
export function requestParser(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  tell({ kind: "start-parser" }, [port2]);
  return port1;
}

/** Runs `serve` on the launcher's request, which comes once it has given up its permissions, and reports the exit code. */
export async function serveLauncher<Request>(serve: (request: Request) => Promise<number>): Promise<void> {
  const request = receiveFromLauncher<Request>();
  tell({ kind: "ready" });
  tell({ kind: "exit", code: await serve((await request).data) });
}

function tell(message: WorkerMessage, transfer: Transferable[] = []): void {
  launcher.postMessage(message, transfer);
}
