import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Laravel passes the attributes of groups down to closures and files", () =>
  check({
    "bootstrap/app.php": `<?php
return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php');`,
    "routes/web.php": `<?php\nRoute::get('/', function () {});\nrequire __DIR__.'/auth.php';`,
    "routes/auth.php": `<?php\nRoute::post('login', fn () => 1)->middleware('guest');`,
    "routes/api.php": `<?php
use App\\BoxController;
use Illuminate\\Support\\Facades\\Route;
Route::prefix('v1')->middleware(['auth'])->group(function () {
    Route::apiResource('boxes', BoxController::class)->only(['show']);
    Route::put('lid', [BoxController::class, 'show']);
});`,
    "app/BoxController.php": `<?php\nnamespace App;\nclass BoxController { public function show() {} }`,
  }, [
    "GET / (inline) [web]",
    "GET /api/v1/boxes/{box} BoxController.show [api, auth]",
    "PUT /api/v1/lid BoxController.show [api, auth]",
    "POST /login (inline) [web, guest]",
  ]));
