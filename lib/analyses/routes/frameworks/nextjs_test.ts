import { checkRoutes as check } from "../../../../tests/support/routes.ts";

const PAGE = "export default function Page() {}";

Deno.test("Next.js routes are files, in a package that depends on it", () =>
  check({
    "web/package.json": `{ "dependencies": { "next": "15" } }`,
    "web/next.config.js": `const config = { basePath: "/shop" };\nmodule.exports = config;`,
    "web/src/app/(site)/[[...slug]]/page.tsx": PAGE,
    "web/src/app/_private/page.tsx": PAGE,
    "web/src/app/layout.tsx": PAGE,
    "web/src/app/api/[id]/route.ts": `import { auth } from "auth";
export function GET() {}
export const POST = auth(() => {});
export const dynamic = "auto";`,
    "web/src/pages/_app.tsx": PAGE,
    "web/src/pages/api/old/index.ts": "export default function handle() {}",
    "other/package.json": "{}",
    "other/pages/about.tsx": PAGE,
  }, [
    "GET /shop/[[...slug]] Page",
    "GET /shop/api/[id] GET",
    "POST /shop/api/[id] POST [auth]",
    "ANY /shop/api/old handle",
  ]));

Deno.test("Next.js middleware guards what its matcher names, and says where that is not known", async () => {
  const filesWith = (matcher: string) => ({
    "package.json": `{ "dependencies": { "next": "15" } }`,
    "middleware.ts": `export function middleware() {}\nexport const config = { matcher: ["${matcher}"] };`,
    "app/page.tsx": PAGE,
    "app/admin/users/page.tsx": PAGE,
  });
  await check(filesWith("/admin/:path*"), ["GET / Page", "GET /admin/users Page [middleware]"]);
  await check(filesWith("/((?!api).*)"), [
    "GET / Page [middleware (if matched)]",
    "GET /admin/users Page [middleware (if matched)]",
  ]);
});
