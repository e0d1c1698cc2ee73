import http.server
import json
import threading

import pytest

from kubelab.checks.errors import ClusterError
from kubelab.fixtures.api import Api


@pytest.fixture
def server_that_drops(tmp_path):
    """Hangs up on the first requests, then gives one reply."""
    plan = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            plan["drops"] -= 1
            if plan["drops"] < 0:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(plan["reply"])

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        config = {
            "current-context": "x",
            "contexts": [{"name": "x", "context": {"cluster": "x"}}],
            "clusters": [{"name": "x", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
        }

        def connect(drops, reply, scheme="http"):
            plan.update(drops=drops, reply=reply)
            (tmp_path / "config").write_text(json.dumps(config).replace("http:", f"{scheme}:"))
            return Api(tmp_path / "config")

        yield connect
        server.shutdown()


def test_one_dropped_connection_is_no_error(server_that_drops):
    assert server_that_drops(1, b'{"a": 1}').get("/x") == {"a": 1}


@pytest.mark.parametrize(("drops", "reply"), [(2, b"{}"), (0, b"")])
def test_silence_and_an_empty_reply_are_errors(server_that_drops, drops, reply):
    with pytest.raises(ClusterError):
        server_that_drops(drops, reply).get("/x")


def test_a_failed_handshake_is_told_in_one_line(server_that_drops):
    with pytest.raises(ClusterError, match=r"^The API server does not answer \(SSLError .+\)\.$"):
        server_that_drops(0, b"", "https").get("/x")
