from flask import Flask, jsonify, request
from flask_login import LoginManager, login_required

import catalog
import exports

app = Flask(__name__)
app.config.from_object("settings")
LoginManager(app)


@app.get("/products")
def search_products():
    return jsonify(catalog.search(request.args["q"]))


@app.post("/admin/export")
@login_required
def export_orders():
    name = request.form["name"]
    exports.archive(name)
    return jsonify(started=True)
