import { checkRoutes as check } from "../../../../tests/support/routes.ts";

Deno.test("Flask's registration replaces a blueprint's prefix, and only decorators below the route guard it", () =>
  check({
    "app.py": `from flask import Blueprint, Flask
from flask.views import MethodView
from auth import login_required, too_late
class App(Flask): pass
app = App(__name__)
bp = Blueprint("b", __name__, url_prefix="/own")
@too_late
@bp.route("/x", methods=["POST"])
@login_required
def x(): pass
@bp.before_request
def load(): pass
class Box(MethodView):
    decorators = [login_required]
    def get(self): pass
app.add_url_rule("/box", view_func=Box.as_view("box"))
app.register_blueprint(bp)
app.register_blueprint(bp, url_prefix="/other")`,
  }, [
    "GET /box Box.get [login_required]",
    "POST /other/x x [load, login_required]",
    "POST /own/x x [load, login_required]",
  ]));
