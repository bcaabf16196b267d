import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Spring joins the mappings of a controller, its methods and its interface", () =>
  check({
    "src/main/java/a/Api.java": `package a;
import org.springframework.web.bind.annotation.*;
public interface Api {
  String BASE = "/api";
  @DeleteMapping("/{id}") void remove();
}`,
    "src/main/java/a/Boxes.java": `package a;
import org.springframework.web.bind.annotation.*;
@RestController
@RequestMapping(Api.BASE + "/boxes")
public class Boxes implements Api {
  @GetMapping void list() {}
  @PreAuthorize("x") @RequestMapping(path = {"/a", "\${b}"}, method = RequestMethod.PUT) void put() {}
  public void remove() {}
}`,
  }, [
    "GET /api/boxes Boxes.list",
    "PUT /api/boxes/a Boxes.put [PreAuthorize]",
    "DELETE /api/boxes/{id} Boxes.remove",
    "PUT /api/boxes/«dynamic» Boxes.put [PreAuthorize]",
  ]));
