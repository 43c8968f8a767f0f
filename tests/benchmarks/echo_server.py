"""A bare Flask-SocketIO server on the same stack: whatever it is sent goes to every socket."""

from gevent import monkey

monkey.patch_all()

from flask import Flask, request  # noqa: E402
from flask_socketio import SocketIO  # noqa: E402
from gevent import pywsgi  # noqa: E402

from webapp.hosting.server import NoDelayHandler  # noqa: E402

app = Flask("echo")
sockets = SocketIO(app, async_mode="gevent")
sockets.on_event("echo", lambda text: sockets.emit("view", text))


@app.post("/echo")
def echo():
    sockets.emit("view", request.get_data(as_text=True))
    return "", 204


server = pywsgi.WSGIServer(("127.0.0.1", 0), app, handler_class=NoDelayHandler, log=None)
server.start()
print(f"running at http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
