import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Django follows includes from the root that the settings name", () =>
  check({
    "site/settings.py": `ROOT_URLCONF = "site_urls"`,
    "site_urls.py": `from django.urls import include, path, re_path
from shop import views
inner = [path("edit/", views.edit)]
urlpatterns = [path("shop/", include("shop.urls")), path("<int:id>/", include(inner))]
urlpatterns += [re_path(r"^old/$", views.Page.as_view())]`,
    "shop/__init__.py": "",
    "shop/urls.py": `from rest_framework.routers import SimpleRouter
from . import views
router = SimpleRouter()
router.register("boxes", views.Boxes)
urlpatterns = router.urls`,
    "shop/views.py": `from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.views.decorators.http import require_POST
from django.views.generic import TemplateView
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
@login_required
@require_POST
def edit(request): pass
class Page(LoginRequiredMixin, TemplateView): pass
class Boxes(viewsets.ReadOnlyModelViewSet):
    @action(detail=True, methods=["post"], permission_classes=[IsAdminUser])
    def open(self): pass`,
    "unused/urls.py": `from django.urls import path\nurlpatterns = [path("x/", view)]`,
  }, [
    "POST /<int:id>/edit/ edit [login_required]",
    "GET /old/ Page [LoginRequiredMixin]",
    "GET /shop/boxes/ Boxes",
    "GET /shop/boxes/<pk>/ Boxes",
    "POST /shop/boxes/<pk>/open/ Boxes.open [IsAdminUser]",
    "ANY «dynamic»/x/ view",
  ]));

Deno.test("Django puts what was added to an included list under its prefix", () =>
  check({
    "settings.py": `ROOT_URLCONF = "urls"`,
    "urls.py": `from django.urls import include, path
def view(request): pass
urlpatterns = [path("a/", view)]
urlpatterns += [path("b/", view)]
urlpatterns.append(path("c/", view))
urlpatterns = [path("base/", include(urlpatterns))]
urlpatterns += [path("d/", view)]`,
  }, ["ANY /base/a/ view", "ANY /base/b/ view", "ANY /base/c/ view", "ANY /d/ view"]));

Deno.test("only a prefix that is assigned twice is unknown, wherever it stands among the definitions", () =>
  check({
    "settings.py": `ROOT_URLCONF = "urls"`,
    "urls.py": `from django.urls import path
prefix = "shop/"
if root := setting():
    prefix = f"{root}/"
fixed = "fixed/"
def view(request): pass
urlpatterns = [path(prefix + "a/", view), path(fixed + "b/", view)]`,
  }, ["ANY /fixed/b/ view", "ANY «dynamic»a/ view"]));

Deno.test("Django guards a view by the decorators of its classes, and by the REST framework's default", () =>
  check({
    "settings.py": `ROOT_URLCONF = "urls"
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"]}`,
    "urls.py": `from django.urls import path
from django.utils.decorators import method_decorator
from rest_framework.views import APIView
@method_decorator(login_required, name="dispatch")
class Private: pass
class Jars(Private):
    def get(self): pass
class Lids(APIView):
    def get(self): pass
urlpatterns = [path("jars", Jars.as_view()), path("lids", Lids.as_view())]`,
  }, ["GET /jars Jars.get [login_required]", "GET /lids Lids.get [IsAuthenticated]"]));
