import assert from "node:assert/strict";
import { deflateSync, gzipSync } from "node:zlib";
import { clientOf, loopbackOnly, LoopbackServer, redirectTo } from "../../tests/support/loopback.ts";
import type { Http, HttpRequest } from "../base/ports.ts";
import { GuardedHttp } from "./guarded_http.ts";

const BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const maxBytes = 10_000;

async function checkFails(http: Http, request: Omit<HttpRequest, "maxBytes">, kind: string, reason: RegExp) {
  await assert.rejects(http.send({ maxBytes, ...request }), { name: "HttpError", kind, reason });
}

/** A server that writes `answer` to each connection as it is, and then closes it or falls silent. */
function rawServer(answer: string, then: "close" | "stall") {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const connections: Deno.Conn[] = [];
  const served = (async () => {
    for await (const connection of listener) {
      connections.push(connection);
      await connection.read(new Uint8Array(4096));
      await connection.write(new TextEncoder().encode(answer));
      if (then === "close") await connection.closeWrite();
    }
  })().catch(() => {});
  const host = `127.0.0.1:${listener.addr.port}`;
  return {
    host,
    connections,
    url: `http://${host}/`,
    http: new GuardedHttp([host], loopbackOnly),
    async [Symbol.asyncDispose]() {
      listener.close();
      await served;
      for (const connection of connections) connection.close();
    },
  };
}

Deno.test("a POST carries bytes both ways, and any status is an answer", async () => {
  await using server = new LoopbackServer(async (_, request) =>
    new Response(await request.bytes(), { status: 418, headers: { "X-Method": request.method } })
  );
  const url = `${server.origin}/a?b=c`;
  const answer = await clientOf(server).send({
    url,
    method: "POST",
    body: BYTES,
    headers: { accept: "x/y" },
    maxBytes,
  });
  assert.deepEqual([answer.url, answer.status, answer.headers["x-method"], answer.body], [url, 418, "POST", BYTES]);
  const [{ path, headers }] = server.requests;
  assert.deepEqual([path, headers.get("accept"), headers.get("host")], ["/a?b=c", "x/y", server.host]);
  assert.match(headers.get("user-agent")!, /^plumb\/\d/);
});

Deno.test("the user agent names a contact only when the user gave one", async () => {
  await using server = new LoopbackServer(() => new Response());
  for (const contact of [undefined, "ada@example.org"]) {
    await new GuardedHttp([server.host], loopbackOnly, contact).send({ url: server.origin, maxBytes });
  }
  const agents = server.requests.map(({ headers }) => headers.get("user-agent")!.replace(/\/[\d.]+/, ""));
  assert.deepEqual(agents, ["plumb", "plumb (ada@example.org)"]);
});

Deno.test("by default loopback is refused, even as a named host", async () => {
  await using server = new LoopbackServer(() => new Response());
  await checkFails(new GuardedHttp([server.host]), { url: server.origin }, "refused", /loopback/);
  assert.deepEqual(server.paths, []);
});

Deno.test("a name is judged by the address that it resolves to, before any connection", async () => {
  await using server = rawServer("HTTP/1.1 204 No Content\r\n\r\n", "close");
  // The hosts file answers for this name.
  const host = server.host.replace("127.0.0.1", "localhost");
  const nameOnly = new GuardedHttp([host], (name) => name === "localhost" ? undefined : "a closed address");
  for (const scheme of ["http", "https"]) {
    await checkFails(nameOnly, { url: `${scheme}://${host}/` }, "refused", /^localhost resolves to a closed address$/);
  }
  assert.equal((await server.http.send({ url: server.url, maxBytes })).status, 204);
  assert.equal(server.connections.length, 1);
});

Deno.test("every redirect is checked like the first URL", async () => {
  await using other = new LoopbackServer(() => new Response());
  let target = "";
  await using server = new LoopbackServer(() => redirectTo(target));
  const cases: [string, RegExp][] = [
    [other.origin, /not among the hosts/],
    [`http://localhost:${other.port}/`, /not a test server/],
    [`http://me:pw@${server.host}/`, /credential/],
    ["/?token=x", /credential/],
    ["file:///nothing", /not an http/],
    ["http://[", /not a URL/],
  ];
  for (const [location, reason] of cases) {
    target = location;
    await checkFails(clientOf(server), { url: server.origin }, "refused", reason);
  }
  assert.deepEqual([server.paths.length, other.paths], [cases.length, []]);
});

Deno.test("headers follow a redirect within the origin only", async () => {
  await using other = new LoopbackServer(() => new Response());
  await using server = new LoopbackServer(({ pathname }) => redirectTo(pathname === "/" ? "b" : `${other.origin}/c`));
  const answer = await clientOf(server, other).send({ url: server.origin, headers: { "x-key": "k" }, maxBytes });
  assert.equal(answer.url, `${other.origin}/c`);
  assert.deepEqual([...server.requests, ...other.requests].map(({ headers }) => headers.get("x-key")), [
    "k",
    "k",
    null,
  ]);
});

Deno.test("a POST is sent again after 307 and not after 302, and nothing is when redirects are manual", async () => {
  await using server = new LoopbackServer(async ({ pathname }, request) =>
    pathname === "/end" ? new Response(await request.bytes()) : redirectTo("/end", Number(pathname.slice(1)))
  );
  const post = (status: number, redirect?: "manual") =>
    clientOf(server).send({ url: `${server.origin}/${status}`, method: "POST", body: BYTES, maxBytes, redirect });
  assert.deepEqual((await post(307)).body, BYTES);
  assert.deepEqual([(await post(302)).status, (await post(307, "manual")).status], [302, 307]);
});

Deno.test("a redirect loop ends", async () => {
  await using server = new LoopbackServer(() => redirectTo("/"));
  await checkFails(clientOf(server), { url: server.origin }, "failed", /redirects more than 5 times/);
  assert.equal(server.paths.length, 6);
});

for (const [encoding, compress] of Object.entries({ gzip: gzipSync, deflate: deflateSync })) {
  Deno.test(`${encoding} is decompressed, up to the limit`, async () => {
    await using server = new LoopbackServer(({ pathname }) => {
      const body = pathname === "/damaged" ? BYTES : compress(new Uint8Array(Number(pathname.slice(1))));
      return new Response(new Uint8Array(body), { headers: { "content-encoding": encoding } });
    });
    const http = clientOf(server);
    assert.equal((await http.send({ url: `${server.origin}/${maxBytes}`, maxBytes })).body.length, maxBytes);
    await checkFails(http, { url: `${server.origin}/${maxBytes + 1}` }, "too-large", /larger than 10000 bytes/);
    await checkFails(http, { url: `${server.origin}/damaged` }, "failed", /damaged/);
  });
}

Deno.test("an answer that is too large, stalls, breaks off or is not HTTP fails with its cause", async () => {
  const OK = "HTTP/1.1 200 OK\r\n";
  const cases: [string, "close" | "stall", string][] = [
    [`${OK}content-length: ${maxBytes + 1}\r\n\r\n`, "stall", "too-large"],
    [`${OK}\r\n${"x".repeat(maxBytes + 1)}`, "stall", "too-large"],
    ["", "stall", "timeout"],
    [`${OK}content-length: 9\r\n\r\npart`, "stall", "timeout"],
    [`${OK}\r\npart`, "stall", "timeout"],
    [`${OK}content-length: 9\r\n\r\npart`, "close", "failed"],
    [`${OK}content-encoding: other\r\n\r\nx`, "close", "failed"],
    ["HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n", "stall", "failed"],
    ["SSH-2.0\r\n", "close", "failed"],
    ["", "close", "failed"],
  ];
  for (const [answer, then, kind] of cases) {
    await using server = rawServer(answer, then);
    await checkFails(server.http, { url: server.url, timeoutMs: kind === "timeout" ? 150 : undefined }, kind, /./);
  }
});

Deno.test("a delay holds a request back, and a signal ends it", async () => {
  await using server = new LoopbackServer(() => new Response());
  const request = { url: server.origin, delayMs: 3_600_000, signal: AbortSignal.timeout(50) };
  await checkFails(clientOf(server), request, "timeout", /time ran out/);
  assert.deepEqual(server.paths, []);
  assert.equal((await clientOf(server).send({ url: server.origin, delayMs: 1, maxBytes })).status, 200);
});

Deno.test("a signal ends a request, and one already aborted sends nothing", async () => {
  const stop = new AbortController();
  await using server = new LoopbackServer(() => {
    stop.abort();
    return new Response();
  });
  for (const _ of ["during", "after"]) {
    await checkFails(clientOf(server), { url: server.origin, signal: stop.signal }, "timeout", /time ran out/);
  }
  assert.equal(server.paths.length, 1);
});
