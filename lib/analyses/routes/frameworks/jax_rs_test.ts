import { checkRoutes as check } from "../../../../tests/support/routes.ts";

const java = (body: string) => `package shop;\nimport jakarta.ws.rs.*;\n${body}`;

Deno.test("a JAX-RS resource has its bases' methods and its subresources, below the application's path", () =>
  check({
    "App.java": java(`@ApplicationPath("api") class App {}`),
    "Base.java": java(`abstract class Base { @DELETE @Path("{id}") void remove(long id) {} }`),
    "Lids.java": java(`class Lids { @GET String list() { return ""; } }`),
    "Boxes.java": java(`@Path("/boxes") @RolesAllowed("user") class Boxes extends Base {
  @GET @PermitAll String list() { return ""; }
  @Path("{id}/lids") Lids lids() { return new Lids(); }
}`),
  }, [
    "GET /api/boxes Boxes.list [PermitAll]",
    "DELETE /api/boxes/{id} Base.remove [RolesAllowed]",
    "GET /api/boxes/{id}/lids Lids.list [Boxes.lids]",
  ]));

Deno.test("an annotated interface is served by what implements it, and else is a client's", () =>
  check({
    "Jars.java": java(`@Path("jars") interface Jars { @POST void add(); }`),
    "Remote.java": java(`@Path("remote") interface Remote { @GET String ask(); }`),
    "Shelf.java": `package shop;\nclass Shelf implements Jars { public void add() {} }`,
  }, ["POST /jars Shelf.add"]));

Deno.test("a filter guards the resources that carry its name bindings", () =>
  check({
    "Secured.java": java(`@NameBinding @interface Secured {}`),
    "Filters.java": java(`import jakarta.ws.rs.container.ContainerRequestFilter;
@Provider @Secured class Auth implements ContainerRequestFilter {}
class Log implements ContainerRequestFilter {}`),
    "Boxes.java": java(`@Path("boxes") class Boxes { @GET void list() {} @PUT @Secured void put() {} }`),
  }, ["GET /boxes Boxes.list [Log (if registered)]", "PUT /boxes Boxes.put [Auth, Log (if registered)]"]));
