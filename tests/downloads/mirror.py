"""A local web server that stands in for the catalogue's addresses, and misbehaves on request."""

import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gosim_core.downloads.catalogue import CATALOGUE

OBO, GAF = "go-basic.obo", "HUMAN-uniprot.gaf.gz"


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}  # by the end of the address
        self.faults = {}
        self.requests = []
        self.closing = threading.Event()

    def offer_benchmarks(self, folder):
        """Serve every pinned file from a folder that is laid out as the downloads are."""
        for entry in CATALOGUE.values():
            for remote in entry.remotes if entry.pinned else ():
                self.files[remote.url.removeprefix("https:/")] = (folder / remote.path).read_bytes()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        name = next((name for name in self.server.files if self.path.endswith(name)), None)
        fault = self.server.faults.get(name)
        if name is None:
            self.send_error(404)
        elif fault == "forbidden" or not self.headers["User-Agent"].startswith("Mozilla/5.0 (compatible; "):
            self.send_error(403)
        elif fault == "silent":
            self.server.closing.wait()
        elif fault == "redirect" and not self.path.startswith("/moved"):
            self.send_response(302)
            self.send_header("Location", f"/moved{self.path}")
            self.end_headers()
        else:
            content = self.server.files[name]
            self.send_response(200)
            if fault != "cut, length unknown":
                self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2] if str(fault).startswith("cut") else content)

    def log_message(self, *message):
        pass


def offer_release(mirror, day):
    """A current release of two terms and two genes."""
    mirror.files[OBO] = (
        f"format-version: 1.2\ndata-version: releases/{day}\ndefault-namespace: biological_process\n\n"
        "[Term]\nid: GO:0008150\nname: biological_process\n\n"
        "[Term]\nid: GO:0000001\nname: growth\nis_a: GO:0008150\n"
    ).encode()
    rest = "involved_in\tGO:0000001\tPMID:1\tIDA\t\tP\t\t\tprotein\ttaxon:9606\t20260101\tUniProt\t\t\n"
    rows = "".join(f"UniProtKB\t{gene}\t{symbol}\t{rest}" for gene, symbol in (("P1", "A"), ("P2", "B")))
    mirror.files[GAF] = gzip.compress(f"!gaf-version: 2.2\n!date-generated: {day}\n{rows}".encode())


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    """Used by every test that can download, so that none ever reaches a real address."""
    with Mirror() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("GOSIM_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.closing.set()
        server.shutdown()
