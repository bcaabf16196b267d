import { requestParser, serveLauncher } from "../../lib/host/worker_link.ts";
import { probe, type Targets } from "./probe.ts";

serveLauncher(async (targets: Targets) => {
  const port = requestParser();
  port.postMessage(targets);
  const reply = await new Promise<MessageEvent>((resolve) => port.onmessage = resolve);
  console.log(JSON.stringify({ command: await probe(targets), parser: reply.data }));
  return 0;
});
