import { receiveFromLauncher } from "../../lib/host/worker_link.ts";
import { probe } from "./probe.ts";

receiveFromLauncher().then(({ ports: [port] }) => {
  port.onmessage = async ({ data }) => port.postMessage(await probe(data));
});
