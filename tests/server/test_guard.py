"""The guard in front of a stand-in app that answers everything. Nothing here opens a socket."""

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from starlette.websockets import WebSocket, WebSocketDisconnect

from gosim_core.errors import GosimError
from gosim_core.server.access import Access
from gosim_core.server.guard import Guard

TOKEN = "correct-horse-battery"
ROUTES = [
    ("GET", "/"),
    ("GET", "/grid"),
    ("GET", "/static/js/index.js"),
    ("GET", "/media/1234.tsv"),
    ("GET", "/_stcore/health"),
    ("GET", "/_stcore/metrics"),
    ("PUT", "/_stcore/upload_file/session/file"),
    ("DELETE", "/_stcore/upload_file/session/file"),
    ("OPTIONS", "/_stcore/upload_file/session/file"),
]


async def inside(scope, receive, send):
    if scope["type"] == "websocket":
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        await socket.send_text("inside")
    else:
        await PlainTextResponse("inside")(scope, receive, send)


def client_of(access, **options):
    return TestClient(Guard(inside, lambda: access, **options), base_url="http://127.0.0.1:8501")


def streams(client, **headers):
    try:
        with client.websocket_connect("ws://127.0.0.1:8501/_stcore/stream", headers=headers) as socket:
            return socket.receive_text() == "inside"
    except WebSocketDisconnect:
        return False


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in ("TOKEN", "NO_TOKEN", "ALLOW_HOSTS", "LOGIN"):
        monkeypatch.delenv(f"GOSIM_{name}", raising=False)


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_needs_the_token(method, path):
    client = client_of(Access(token=TOKEN))
    for query in ("", "?token=", "?token=wrong", "?token=%C3%A9"):
        refused = client.request(method, path + query)
        assert refused.status_code == 401
        assert "inside" not in refused.text
    client.get(f"/?token={TOKEN}")
    assert client.request(method, path).text == "inside"


def test_the_websocket_needs_the_token():
    client = client_of(Access(token=TOKEN))
    assert not streams(client)
    client.get(f"/?token={TOKEN}")
    assert streams(client)


def test_the_token_leaves_the_address_and_is_not_the_cookie():
    answer = client_of(Access(token=TOKEN)).get(f"/grid?a=1&token={TOKEN}", follow_redirects=False)
    assert answer.headers["location"] == "./grid?a=1"
    assert TOKEN not in answer.headers["set-cookie"]
    assert "HttpOnly" in answer.headers["set-cookie"]


def test_the_form_leads_to_the_page_that_was_asked_for():
    client = client_of(Access(token=TOKEN))
    assert "not this server" in client.post("/grid", data={"token": "wrong"}).text
    assert client.post("/grid", data={"token": TOKEN, "padding": "x" * 5000}).status_code == 401
    answer = client.post("/grid", data={"token": f" {TOKEN} "})
    assert (answer.url.path, answer.text) == ("/grid", "inside")


def test_another_servers_cookie_is_no_pass():
    ours, theirs = client_of(Access(token=TOKEN)), client_of(Access(token=TOKEN[::-1]))
    theirs.get(f"/?token={TOKEN[::-1]}")
    assert (
        ours.get("/", headers={"cookie": "; ".join(map("=".join, theirs.cookies.items()))}).status_code == 401
    )


def test_behind_https_the_cookie_is_secure_and_kept_to_the_sub_path():
    client = client_of(Access(token=TOKEN, base_path="/gosim"))
    answer = client.get(
        f"/gosim?token={TOKEN}", headers={"x-forwarded-proto": "https"}, follow_redirects=False
    )
    assert {"Secure", "Path=/gosim"} <= set(answer.headers["set-cookie"].split("; "))


@pytest.mark.parametrize(
    ("host", "answered"),
    [
        ("localhost:8501", True),
        ("[::1]:8501", True),
        ("LAB.test", True),
        ("other.test", False),
        ("localhost.other.test", False),
        ("[", False),
        ("", False),
    ],
)
def test_the_host_header_is_checked(host, answered):
    client = client_of(Access(hosts=("localhost", "lab.test")))
    assert client.get("/", headers={"host": host}).status_code == (200 if answered else 403)
    assert streams(client, host=host) == answered


def test_another_sites_page_is_not_answered():
    client = client_of(Access())
    assert streams(client, origin="http://127.0.0.1:8501")
    for origin in ("http://other.test", "http://127.0.0.1:9000", "null"):
        assert not streams(client, origin=origin)
        assert client.put("/_stcore/upload_file/a/b", headers={"origin": origin}).status_code == 403


def test_with_login_only_signed_in_sessions_upload():
    client = client_of(Access(accounts=("*",)), signed_in={"known"})
    assert client.put("/_stcore/upload_file/known/file").status_code == 200
    assert client.put("/_stcore/upload_file/unknown/file").status_code == 403


@pytest.mark.parametrize(
    ("address", "base_path", "settings", "asks"),
    [
        ("127.0.0.1", "", {}, False),
        ("localhost", "", {}, False),
        ("::1", "", {}, False),
        ("0.0.0.0", "", {}, True),
        ("", "", {}, True),
        ("127.0.0.1", "gosim", {}, True),
        ("127.0.0.1", "", {"GOSIM_ALLOW_HOSTS": "lab.test"}, True),
        ("127.0.0.1", "", {"GOSIM_TOKEN": TOKEN}, True),
        ("0.0.0.0", "", {"GOSIM_NO_TOKEN": "1"}, False),
        ("0.0.0.0", "", {"GOSIM_LOGIN": "*@lab.test"}, False),
    ],
)
def test_when_a_token_is_asked_for(monkeypatch, address, base_path, settings, asks):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    access = Access.configured(address, base_path)
    assert bool(access.token) == asks
    assert ("?token=" in access.url(address, 8501)) == asks


def test_a_short_token_is_refused(monkeypatch):
    monkeypatch.setenv("GOSIM_TOKEN", "lab")
    with pytest.raises(GosimError, match="easy to guess"):
        Access.configured("0.0.0.0")


def test_accounts_are_matched_whole():
    access = Access(accounts=("*@lab.test",))
    assert access.admits("Member@Lab.test")
    assert not any(map(access.admits, ["member@lab.test.other.test", "member@otherlab.test", ""]))
    assert not Access(accounts=("*",)).admits("")
