import { checkRoutes as check } from "../../../testing/routes.ts";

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
