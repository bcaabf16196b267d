import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("FastAPI joins prefixes from settings, and gathers dependencies from each level", () =>
  check({
    "config.py": `class Settings:\n    API: str = "/api/v1"\nsettings = Settings()`,
    "items.py": `from typing import Annotated
from fastapi import APIRouter, Depends
def user(): pass
def db(): pass
def audit(): pass
User = Annotated[str, Depends(user)]
router = APIRouter(prefix="/items", dependencies=[Depends(audit)])
@router.get("/")
def read(who: User, session=Depends(db)): pass
@router.api_route("/{id}", methods=["put", "PATCH"])
def write(): pass`,
    "main.py": `import items
from config import settings
from fastapi import Depends, FastAPI
def key(): pass
def create_app() -> FastAPI:
    app = FastAPI()
    app.include_router(items.router, prefix=settings.API, dependencies=[Depends(key)])
    @app.websocket("/ws")
    async def socket(): pass
    return app`,
  }, [
    "GET /api/v1/items/ read [key, audit, user, db]",
    "PATCH /api/v1/items/{id} write [key, audit]",
    "PUT /api/v1/items/{id} write [key, audit]",
    "WEBSOCKET /ws socket",
  ]));

Deno.test("a path that is added to, or may be replaced by something unknown, is dynamic", () =>
  check({
    "main.py": `from fastapi import FastAPI
app = FastAPI()
ROOT = "/api"
ROOT += "/v1"
def view(): pass
app.add_api_route(ROOT + "/a", view)
def more(count):
    added = "/x"
    added += "/y"
    app.add_api_route(added + "/b", view)
    replaced = "/x"
    if count: replaced = count * 2
    app.add_api_route(replaced + "/c", view)`,
  }, ["GET «dynamic»/a view", "GET «dynamic»/b view", "GET «dynamic»/c view"]));

Deno.test("FastAPI takes dependencies from a router's subclass and a controller's bases, and mounts in a loop", () =>
  check({
    "app.py": `from fastapi import APIRouter, Depends, FastAPI
def member(): pass
def staff(): pass
def store(): pass
class Members(APIRouter):
    def __init__(self, area, dependencies=None, **rest):
        super().__init__(prefix="/" + area, dependencies=[Depends(member), *(dependencies or [])], **rest)
class Staff(Members):
    def __init__(self): super().__init__("staff", dependencies=[Depends(staff)])
class Base:
    jars: int = Depends(store)
shop = Members("shop")
office = Staff()
class Jars(Base):
    @shop.get("/jars")
    def all(self): pass
def books(): pass
office.get("/books")(books)
app = FastAPI()
for each in [shop, office]:
    app.include_router(each, prefix="/v1")`,
  }, ["GET /v1/shop/jars Jars.all [member, store]", "GET /v1/staff/books books [member, staff]"]));
