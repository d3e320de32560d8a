"""Hosts and origins here are only the text of headers: no request leaves the process."""

import pytest

import dragonwood as dw
from dragonwood.web.server import access

TOKEN = "a-token-of-sixteen-or-more"


@pytest.mark.parametrize("host", ["127.0.0.1:8642", "LOCALHOST:9000", "[::1]:8642", "localhost"])
def test_loopback_s_own_names_are_served(site, host):
    assert site.get("/api/runs", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1", "", "a@::1"]
)
@pytest.mark.parametrize("path", ["/", "/api/runs", "/static/icon.svg"])
def test_any_other_host_is_refused(site, host, path):
    assert site.get(path, headers={"host": host}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.test"},
        {"origin": "http://127.0.0.1:9000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_site_s_page_can_neither_read_nor_start_anything(site, headers):
    assert site.get("/api/runs", headers=headers).status_code == 403
    assert site.post("/api/games", json={}, headers=headers).status_code == 403
    assert site.answer("games") == {"games": []}


def test_our_own_origin_and_a_link_from_elsewhere_are_served(site):
    assert site.get("/api/runs", headers={"origin": "http://127.0.0.1:8642"}).status_code == 200
    page = site.get("/table", headers={"sec-fetch-site": "cross-site"})
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "frame-ancestors 'none'" in page.headers["content-security-policy"]


def test_a_form_cannot_post(site):
    response = site.post("/api/games", content="{}", headers={"content-type": "text/plain"})
    assert response.status_code == 415


def test_only_loopback_goes_without_a_token():
    assert access("127.0.0.1", None) == access("localhost", None) == (None, [])
    tokens = {access(host, None)[0] for host in ("0.0.0.0", "::", "192.0.2.1", "desk.test")}
    assert len(tokens) == 4 and min(map(len, tokens)) >= 24
    assert access("0.0.0.0", TOKEN)[0] == access("::1", TOKEN)[0] == TOKEN
    for weak in ("", "1234", "sixteen; letters=x"):
        with pytest.raises(dw.InputError, match="16 to 200"):
            access("0.0.0.0", weak)


def test_the_token_is_needed_once_and_then_leaves_the_address(connect):
    site = connect(token=TOKEN, names=["desk.test"])
    for path in ("/", "/api/runs", "/static/icon.svg", "/?token=wrong", "/?token=%C3%A9"):
        assert site.get(path).status_code == 401
    page = site.get(f"/table?token={TOKEN}&players=2")
    assert (page.status_code, str(page.url)) == (200, "http://127.0.0.1:8642/table?players=2")
    assert "HttpOnly" in page.history[0].headers["set-cookie"]
    assert site.get("/api/runs").status_code == 200


@pytest.mark.parametrize(
    ("host", "status"), [("desk.test", 200), ("192.0.2.1", 200), ("other.test", 403)]
)
def test_an_open_site_still_checks_the_host(connect, host, status):
    headers = {"host": f"{host}:8642", "cookie": f"dragonwood-8642={TOKEN}"}
    assert connect(token=TOKEN, names=["desk.test"]).get("/", headers=headers).status_code == status
