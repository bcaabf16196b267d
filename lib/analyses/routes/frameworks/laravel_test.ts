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

Deno.test("Laravel spells the kernel's groups out, and keeps a group around the files that it requires", () =>
  check({
    "app/Http/Kernel.php": `<?php
class Kernel { protected $middlewareGroups = ['web' => [Cookies::class, Forgery::class]]; }`,
    "app/Provider.php": `<?php
class Provider {
    function boot() {
        Route::group(['prefix' => 'shop', 'middleware' => 'web'], function () {
            require base_path('routes/shop.php');
        });
    }
}`,
    "routes/shop.php": `<?php
Route::post('hook', fn () => 1)->withoutMiddleware(Forgery::class);
Route::middleware('auth')->group(function () {
    require __DIR__.'/jars.php';
});`,
    "routes/jars.php":
      `<?php\nRoute::get('jars', [Jars::class, 'index']);\nRoute::get('lids', [Lids::class, 'index']);`,
    "app/Jars.php": `<?php
class Base { function __construct() { $this->middleware('verified'); } }
class Jars extends Base { function index() {} }
class Lids {
    static function middleware() { return ['log', new Middleware('paid', except: ['index'])]; }
    function index() {}
}`,
  }, [
    "POST /shop/hook (inline) [Cookies]",
    "GET /shop/jars Jars.index [Cookies, Forgery, auth, verified]",
    "GET /shop/lids Lids.index [Cookies, Forgery, auth, log]",
  ]));
