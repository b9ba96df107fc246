"""A shared server set up as docs/server.md says."""

import re
import shlex
import shutil
import threading
from pathlib import Path

import pytest

import gosim_core as gosim
from benchmarks.dashboard.process import free_port, listening
from tests.browser.driving import choose, download_table, go_to, problems, settle, upload
from tests.browser.identity_provider import IdentityProvider

MANUAL = (Path(__file__).parents[2] / "docs/server.md").read_text()
TOKEN = "correct-horse-battery"
PAIRS = {"name": "pairs.tsv", "mimeType": "text/plain", "buffer": b"TP53\tMDM2\n"}


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def behind_nginx(serve, missing_program, tmp_path):
    nginx = (
        shutil.which("nginx")
        or shutil.which("nginx", path="/usr/sbin")
        or missing_program("nginx was not found")
    )
    (tmp_path / "datasets").mkdir()
    (tmp_path / "datasets/lab.tsv").write_text("TP53\tGO:0006915\nMDM2\tGO:0012501\nALB\tGO:0006281\n")
    unit_options = shlex.split(re.search(r"ExecStart=.*--port 8501(.*)", block("ini"))[1])
    port = free_port()
    with serve(*unit_options, "--datasets", str(tmp_path / "datasets"), env={"GOSIM_TOKEN": TOKEN}) as server:
        folders = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        location = block("nginx").replace("8501", str(server.port))
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        with listening([nginx, "-e", "stderr", "-p", str(tmp_path), "-c", "nginx.conf"], port) as proxy:
            yield f"{proxy.url}/gosim"


def test_a_deep_link_through_nginx_asks_for_the_token_and_then_works(behind_nginx, visitor, tmp_path):
    page = visitor(f"{behind_nginx}/data")
    for route in ("_stcore/health", "_stcore/host-config", "media/any", "favicon.png"):
        assert page.request.get(f"{behind_nginx}/{route}").status == 401
    page.get_by_label("Access token").fill(TOKEN)
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Data").wait_for()
    choose(page, "On this server")
    page.get_by_role("button", name="Load", exact=True).click()
    settle(page)
    go_to(page, "Score")
    choose(page, "Upload")
    upload(page, PAIRS | {"buffer": PAIRS["buffer"] + b"\n" * 2_000_000})  # past nginx's default limit
    expected = gosim.score(gosim.load(annotations=tmp_path / "datasets/lab.tsv"), [("TP53", "MDM2")])
    assert download_table(page)["score"][0] == pytest.approx(expected["score"][0])
    assert page.url == f"{behind_nginx}/score"

    by_link = visitor(f"{behind_nginx}/?token={TOKEN}")
    settle(by_link)
    assert by_link.url == f"{behind_nginx}/"
    assert "Bundled example" in by_link.get_by_test_id("stSidebar").inner_text()


@pytest.fixture
def provider():
    with IdentityProvider() as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        yield provider
        provider.shutdown()


def test_signing_in_admits_only_the_listed_accounts(provider, serve, visitor, tmp_path):
    port = free_port()
    secrets = block("toml").replace("https://lab.example.org/gosim", f"http://127.0.0.1:{port}")
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit/secrets.toml").write_text(
        secrets.replace("https://login.example.org", provider.url).replace('"..."', '"gosim"')
    )

    def sign_in(email):
        provider.email = email
        page = visitor(f"{server.url}/score")
        settle(page)
        assert page.get_by_role("tab").count() == 0
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("button", name="Sign out").wait_for()
        return page

    with serve("--login", "*@lab.test", port=port, cwd=tmp_path) as server:
        stranger = sign_in("stranger@other.test")
        go_to(stranger, "Data")
        assert "may not use this server" in problems(stranger)[0]
        assert stranger.get_by_test_id("stButtonGroup").count() == 0

        member = sign_in("member@lab.test")
        member.goto(f"{server.url}/score")
        choose(member, "Upload")
        upload(member, PAIRS)
        assert set(download_table(member)["gene_b"]) == {"MDM2"}
