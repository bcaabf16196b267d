import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("NestJS joins the global prefix, and takes guards from decorators and middleware bindings", () =>
  check({
    "src/main.ts": `import { NestFactory } from "@nestjs/core";
async function start() { const app = await NestFactory.create(Module); app.setGlobalPrefix("api"); }`,
    "src/boxes.ts":
      `import { Controller, Get, MiddlewareConsumer, Post, RequestMethod, UseGuards } from "@nestjs/common";
import { Admin, Log, User } from "guards";
@Controller({ path: "boxes" })
@UseGuards(User)
export class Boxes {
  @Get() list() {}
  @Post(":id") @UseGuards(Admin) open() {}
}
export class Module {
  configure(consumer: MiddlewareConsumer) {
    consumer.apply(Log).exclude({ path: "boxes", method: RequestMethod.GET }).forRoutes(Boxes);
  }
}`,
  }, ["GET /api/boxes Boxes.list [User]", "POST /api/boxes/:id Boxes.open [Log, User, Admin]"]));

Deno.test("NestJS adds versions, the prefixes of modules and the guards that they provide", () =>
  check({
    "src/main.ts": `import { NestFactory } from "@nestjs/core";
async function start() { (await NestFactory.create(App)).enableVersioning({ defaultVersion: "1" }); }`,
    "src/app.ts": `import { Controller, Get, Module, Version } from "@nestjs/common";
import { APP_GUARD, RouterModule } from "@nestjs/core";
class Auth {}
@Controller("boxes") class Boxes {
  @Get() old() {}
  @Get() @Version("2") list() {}
}
@Module({ controllers: [Boxes] }) class Admin {}
@Module({
  imports: [RouterModule.register([{ path: "admin", children: [Admin] }])],
  providers: [{ provide: APP_GUARD, useClass: Auth }],
}) export class App {}`,
  }, ["GET /v1/admin/boxes Boxes.old [Auth]", "GET /v2/admin/boxes Boxes.list [Auth]"]));

Deno.test("NestJS leaves the excluded routes outside the global prefix, and finds inherited handlers", () =>
  check({
    "main.ts": `import { Controller, Get } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
class Listing { @Get("all") all() {} }
@Controller("up") class Up extends Listing { @Get() up() {} }
const app = await NestFactory.create(Shop);
app.setGlobalPrefix("v1", { exclude: ["up"] });`,
  }, ["GET /up Up.up", "GET /v1/up/all Listing.all"]));
