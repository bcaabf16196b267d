import { messageOf } from "../../lib/base/errors.ts";
import { type NetworkGrant, openNetwork } from "../../lib/host/network.ts";
import { variable } from "../../lib/host/permissions.ts";
import { serveLauncher } from "../../lib/host/worker_link.ts";

/** `hosts` are only asked about. The one address that is tried is `ownServer`, the test's own on loopback. */
serveLauncher(async (request: { network?: NetworkGrant; hosts: string[]; ownServer: string }) => {
  const network = request.network && openNetwork(request.network);
  console.log(JSON.stringify({
    granted: request.hosts.filter((host) => Deno.permissions.querySync({ name: "net", host }).state === "granted"),
    variables: network?.variables,
    environment: variable("GITHUB_TOKEN"),
    port: await network?.http.send({ url: request.ownServer, maxBytes: 1 }).catch(messageOf),
    runtime: await fetch(request.ownServer).catch((error) => error.name),
  }));
  return 0;
});
