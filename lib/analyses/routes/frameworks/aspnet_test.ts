import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("ASP.NET fills in the tokens of a controller's templates", () =>
  check({
    "Boxes.cs": `using Microsoft.AspNetCore.Mvc;
[Route("api/[controller]")] public abstract class Api : ControllerBase {}
[Authorize] public class BoxesController : Api {
  [HttpGet("{id}")] public void Get() {}
  [HttpPost("~/root"), AllowAnonymous] public void Post() {}
  public void Helper() {}
}`,
  }, [
    "GET /api/Boxes/{id} BoxesController.Get [Authorize]",
    "POST /root BoxesController.Post [Authorize, AllowAnonymous]",
  ]));

Deno.test("ASP.NET's minimal APIs are followed into extension methods", () =>
  check({
    "Program.cs": `var app = WebApplication.CreateBuilder(args).Build();
app.MapGroup("/v1").MapBoxes();
app.MapGet("/", () => "hi");`,
    "BoxApi.cs": `public static class BoxApi {
  public static void MapBoxes(this IEndpointRouteBuilder routes) {
    routes.MapPut("/boxes", Put).WithName("put").RequireAuthorization();
  }
  static void Put() {}
}`,
  }, ["GET / (inline)", "PUT /v1/boxes BoxApi.Put [RequireAuthorization]"]));
