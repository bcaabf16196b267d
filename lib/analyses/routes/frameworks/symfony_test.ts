import { checkRouteNames, checkRoutes as check } from "../../../../tests/support/routes.ts";

const files = {
  "src/Controller/BoxController.php": `<?php
namespace App\\Controller;
use Symfony\\Component\\HttpFoundation\\Request;
use Symfony\\Component\\Routing\\Attribute\\Route;
use Symfony\\Component\\Security\\Http\\Attribute\\IsGranted;
#[Route('/boxes', name: 'box_')]
class BoxController {
  #[Route(['en' => '/new', 'de' => '/neu'], name: 'new', methods: [Request::METHOD_POST]), IsGranted('ROLE_USER')]
  public function add() {}
}
#[Route('/ping', methods: 'GET')]
class PingController { public function __invoke() {} }
class JarController { #[Route('/jars')] public function listAction() {} }`,
};

Deno.test("a Symfony class's attribute is a prefix, or the route of __invoke", () =>
  check(files, [
    "POST /boxes/neu BoxController.add [IsGranted]",
    "POST /boxes/new BoxController.add [IsGranted]",
    "ANY /jars JarController.listAction",
    "GET /ping PingController.__invoke",
  ]));

Deno.test("a Symfony route without a name is named after its class and method", () =>
  checkRouteNames(files, [
    "POST /boxes/neu box_new",
    "POST /boxes/new box_new",
    "ANY /jars app_jar_list",
    "GET /ping app_ping__invoke",
  ]));

const configured = {
  "src/Controller/Admin/LidController.php": `<?php
namespace App\\Controller\\Admin;
use Symfony\\Component\\Routing\\Attribute\\Route;
class LidController {
  #[Route('/lids', name: 'lids')] public function all() {}
  #[IsGranted('ROLE_USER')] public function one() {}
}`,
  "config/routes.yaml": `admin:
  resource: { path: ../src/Controller/Admin/, namespace: App\\Controller\\Admin }
  prefix: /admin
  name_prefix: admin_
shop: { resource: routes/shop.yaml, prefix: /shop }`,
  "config/routes/shop.yaml": `when@prod:
  lid: { path: "/lid/{id}", methods: GET|HEAD, controller: App\\Controller\\Admin\\LidController::one }
home: { path: /, defaults: { _controller: Other\\LidController::one } }`,
};

Deno.test("Symfony's route files declare routes, and import controllers and files below a prefix", async () => {
  await check(configured, [
    "ANY /admin/lids LidController.all",
    "ANY /shop/ LidController::one",
    "GET /shop/lid/{id} LidController.one [IsGranted]",
    "HEAD /shop/lid/{id} LidController.one [IsGranted]",
  ]);
  await checkRouteNames(configured, [
    "ANY /admin/lids admin_lids",
    "ANY /shop/ home",
    "GET /shop/lid/{id} lid",
    "HEAD /shop/lid/{id} lid",
  ]);
});
