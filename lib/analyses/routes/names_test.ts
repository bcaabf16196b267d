import { checkRouteNames as check } from "../../../tests/support/routes.ts";

Deno.test("Django names a route within its application and its instance", () =>
  check({
    "site/settings.py": `ROOT_URLCONF = "site.urls"`,
    "site/urls.py": `from django.urls import include, path
from rest_framework import routers, viewsets
from rest_framework.decorators import action
class Jars(viewsets.ReadOnlyModelViewSet):
    queryset = GlassJar.objects.filter(whole=True).order_by("size")
    @action(detail=True)
    def screw_on(self, request): pass
router = routers.SimpleRouter()
router.register("", Jars)
def home(request): pass
urlpatterns = [
    path("", home, name="home"),
    path("eu/", include("shop.urls", namespace="eu")),
    path("help/", include(([path("faq/", home, name="faq"), path("x/", home)], "help"))),
    path("jars/", include(router.urls)),
]`,
    "shop/urls.py": `from django.urls import path
app_name = "shop"
urlpatterns = [path("cart/", lambda request: 1, name="cart")]`,
  }, [
    "ANY / home",
    "ANY /eu/cart/ eu:cart shop:cart",
    "ANY /help/faq/ help:faq",
    "ANY /help/x/",
    "GET /jars/ glassjar-list",
    "GET /jars/<pk>/ glassjar-detail",
    "GET /jars/<pk>/screw_on/ glassjar-screw-on",
  ]));

Deno.test("Flask and FastAPI name a route for its function", () =>
  check({
    "site.py": `from flask import Blueprint, Flask
app = Flask(__name__)
shop = Blueprint("shop", __name__)
@shop.get("/cart")
def cart(): pass
@app.route("/", endpoint="home")
def index(): pass
app.register_blueprint(shop)
app.register_blueprint(shop, name="eu", url_prefix="/eu")`,
    "api.py": `from fastapi import FastAPI
app = FastAPI()
inner = FastAPI()
@inner.get("/jars")
def jars(): pass
@app.get("/up", name="health")
def up(): pass
app.mount("/v1", inner, name="v1")`,
  }, ["GET / home", "GET /cart shop.cart", "GET /eu/cart eu.cart", "GET /up health", "GET /v1/jars v1:jars"]));

Deno.test("Laravel joins the names of groups, routes and resources", () =>
  check({
    "bootstrap/app.php": `<?php\nreturn Application::configure()->withRouting(web: __DIR__.'/../routes/web.php');`,
    "routes/web.php": `<?php
Route::name('admin.')->group(function () {
    Route::get('a', fn () => 1)->name('first');
    Route::get('b', fn () => 1);
    Route::get('c', ['as' => 'third', 'uses' => 'C@show']);
    Route::resource('jars.lids', 'C')->only(['index', 'show'])->names(['show' => 'lid']);
});`,
  }, [
    "GET /a admin.first",
    "GET /b",
    "GET /c admin.third",
    "GET /jars/{jar}/lids admin.jars.lids.index",
    "GET /jars/{jar}/lids/{lid} admin.lid",
  ]));

Deno.test("Rails names a route by the stem of its helpers", () =>
  check({
    "config/routes.rb": `Rails.application.routes.draw do
  root "home#index"
  get "about-us", to: "home#about"
  get "up/:probe", to: "home#up", as: :health
  namespace :admin do
    resources :boxes, only: %i[index new edit] do
      get :label
      post :open, on: :member
      collection { get :search }
      resource(:lid, only: :show) { put :seal }
      resources :notes, only: %i[create destroy], shallow: true
    end
  end
end`,
  }, [
    "GET / root",
    "GET /about-us about_us",
    "GET /admin/boxes admin_boxes",
    "GET /admin/boxes/:box_id/label admin_box_label",
    "GET /admin/boxes/:box_id/lid admin_box_lid",
    "PUT /admin/boxes/:box_id/lid/seal seal_admin_box_lid",
    "POST /admin/boxes/:box_id/notes admin_box_notes",
    "GET /admin/boxes/:id/edit edit_admin_box",
    "POST /admin/boxes/:id/open open_admin_box",
    "GET /admin/boxes/new new_admin_box",
    "GET /admin/boxes/search search_admin_boxes",
    "DELETE /admin/notes/:id admin_note",
    "GET /up/:probe health",
  ]));
