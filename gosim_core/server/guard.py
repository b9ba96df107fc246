"""Stands before every route, the websocket included, and checks the Host, the Origin and the token."""

import hashlib
import hmac
from collections.abc import Callable, Container
from urllib.parse import parse_qs, quote, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from gosim_core.server.access import Access

_HEADERS = {
    # Even text that escaped our escaping could not make a browser fetch a picture from elsewhere.
    "Content-Security-Policy": "img-src 'self' data: blob:; frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
}
_UPLOADS = "/_stcore/upload_file/"
_LONGEST_FORM = 4096
_COOKIE_SECONDS = 30 * 24 * 3600
_FORM = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>gosim</title>
<body style="font: 16px/1.5 system-ui; max-width: 26em; margin: 18vh auto; padding: 1em">
<h1>gosim</h1>
<p>{message}</p>
<form method="post"><label>Access token <input name="token" type="password" autofocus required></label>
<button>Enter</button></form>
</body></html>"""
_ASK = "This server needs its access token. Whoever runs it has the token: it is printed when gosim starts."


class Guard:
    """ASGI middleware. `signed_in` holds the ids of the sessions whose visitors have signed in."""

    def __init__(self, app: ASGIApp, access: Callable[[], Access], signed_in: Container[str] = ()) -> None:
        self.app = app
        self.access = access()
        self.signed_in = signed_in
        self._pass = hmac.new(self.access.token.encode(), b"gosim", hashlib.sha256).hexdigest()
        # Cookies ignore ports, so two servers on one machine need different names.
        self._cookie = "gosim-" + hashlib.sha256(self._pass.encode()).hexdigest()[:8]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        connection = HTTPConnection(scope)
        refusal = self._refusal(connection)
        answer: ASGIApp = self.app
        if scope["type"] == "websocket":
            if refusal or not self._has_pass(connection):
                answer = WebSocketClose(code=1008)
        elif refusal:
            answer = PlainTextResponse(refusal, 403)
        elif not self._has_pass(connection) or (self.access.token and "token" in connection.query_params):
            answer = await self._ask_for_token(Request(scope, receive))
        await answer(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> str:
        host = connection.headers.get("host", "").lower()
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if not self.access.answers_to(name):
            return "gosim does not answer to this host name. Start it with --allow-host NAME to add one."
        if connection.headers.get("origin", "").lower() not in ("", f"http://{host}", f"https://{host}"):
            return "gosim does not answer other sites. A proxy must pass on the Host header, with its port."
        _, uploading, rest = connection.scope["path"].partition(_UPLOADS)
        if self.access.accounts and uploading and rest.split("/")[0] not in self.signed_in:
            return "Sign in first."
        return ""

    def _has_pass(self, connection: HTTPConnection) -> bool:
        return not self.access.token or _same(connection.cookies.get(self._cookie, ""), self._pass)

    async def _ask_for_token(self, request: Request) -> Response:
        given = (
            await _posted_token(request)
            if request.method == "POST"
            else request.query_params.get("token", "")
        )
        if not (_same(given.strip(), self.access.token) or self._has_pass(request)):
            message = "That is not this server's token." if given else _ASK
            return HTMLResponse(_FORM.format(message=message), 401, {"Cache-Control": "no-store"})
        # On to the page that was asked for, without the token; relative, so it cannot lead to another site.
        query = urlencode([item for item in request.query_params.multi_items() if item[0] != "token"])
        page = quote(request.scope["path"].rpartition("/")[2])
        response = RedirectResponse(f"./{page}?{query}".rstrip("?"), 303)
        secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
        path = self.access.base_path or "/"
        response.set_cookie(
            self._cookie, self._pass, _COOKIE_SECONDS, path=path, secure=secure, httponly=True
        )
        return response


async def _posted_token(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LONGEST_FORM:
            return ""
    return parse_qs(body.decode(errors="replace")).get("token", [""])[0]


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
