"""Starting the page: for a club, as a part of its own, and for one person."""

import json
import re
import ssl
import stat
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, build_opener, url2pathname

import psutil
import pytest
import trustme

from ginrummy_app.settings import Misconfigured, Settings, read_identity
from ginrummy_app.web_settings import read_public_url
from ginrummy_service import reachable
from ginrummy_wire.transport import Address
from tests.support.gateway import post
from tests.support.processes import free_port, wait_until

EVERYWHERE = Address("0.0.0.0", 7480)


def write_identity(folder, *names):
    authority = trustme.CA()
    certificate = authority.issue_cert(*names)
    certificate.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    certificate.private_key_pem.write_to_path(folder / "key.pem")
    return authority, (folder / "cert.pem", folder / "key.pem")


def ports_of(process):
    found = psutil.Process(process.popen.pid).net_connections()
    return {each.laddr.port for each in found if each.status == psutil.CONN_LISTEN}


def test_serve_opens_the_pages_port_only_when_asked_and_prints_its_address(users, tmp_path):
    host, port = users("host"), free_port()
    authority, (cert, key) = write_identity(tmp_path, "127.0.0.1")
    words = "--web", port, "--public-url", "HTTPS://Gin.Example.org:443", "--tls-cert", cert
    without, served = host.serve(wait=False), host.serve(*words, "--tls-key", key)
    assert len(ports_of(without.says("is ready"))) == 2  # Its own, and the one between its parts.
    assert "Friends open https://gin.example.org/\n██" in served.stdout
    context = ssl.create_default_context()
    authority.configure_trust(context)
    opener = build_opener(ProxyHandler({}), HTTPSHandler(context=context))
    assert b"https://gin.example.org/" in opener.open(f"https://127.0.0.1:{port}/").read()
    taken = host.refusal("serve", "gateway", "--web", port, GINRUMMY_SECRET="s" * 16)
    assert "already in use" in taken and "--web" in taken
    assert "--plaintext" in host.refusal("serve", "--web", "0.0.0.0", status=2)


def test_a_public_url_is_read_as_a_browser_would_write_it():
    for typed, meant in (
        (" http://Gin.Example.org:80 ", "http://gin.example.org/"),
        ("https://example.org:8443/gin", "https://example.org:8443/gin/"),
        ("https://münchen.example/", "https://xn--mnchen-3ya.example/"),
        ("http://[fd00::1]:7480", "http://[fd00::1]:7480/"),
    ):
        assert read_public_url(typed) == meant
    for typed in (
        "gin.example.org",
        "ftp://x",
        "http://",
        "http://a:b@x",
        "http://x/?a",
        "http://x:y",
    ):
        with pytest.raises(Misconfigured, match="such as"):
            read_public_url(typed)


def test_friends_are_sent_to_an_address_that_they_can_reach_or_to_none(tmp_path, monkeypatch):
    monkeypatch.setattr(reachable, "_network_address", lambda: "192.168.1.7")
    named = read_identity(*write_identity(tmp_path, "localhost", "*.x.org", "gin.example.org")[1])

    def given(listen, **settings):
        settings = Settings("", plaintext=True, **settings)
        address = listen._replace(tls=bool(settings.identity))
        return settings.site(listen).urls(listen.port).public, settings.public_address(address)

    assert given(EVERYWHERE) == ("http://192.168.1.7:7480/", "192.168.1.7:7480")
    assert given(Address("fd00::1", 80)) == ("http://[fd00::1]/", "[fd00::1]:80")
    assert given(Address("localhost", 7480)) == ("", "")
    assert given(EVERYWHERE, public_url="http://127.0.0.1:7480/") == ("", "")
    assert given(EVERYWHERE, public_url="http://club/") == ("http://club/", "club:7480")
    tls = ("https://gin.example.org:7480/", "tls://gin.example.org:7480")
    assert given(EVERYWHERE, identity=named) == tls


def test_solo_play_keeps_its_key_off_the_command_line_and_needs_it(users, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$@" > {opened}\n')
    browser.chmod(0o755)
    web = users("me").start("web", "--port", 0, "--json", BROWSER=str(browser)).says("url")
    url, key = web.lines[0]["url"].split("#/solo/")
    argument = wait_until(lambda: opened.exists() and opened.read_text().strip(), "the browser")
    file = Path(url2pathname(urlsplit(argument).path))
    assert key not in argument and key in file.read_text()
    assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700
    for name in ("ListMatches", "GetUpdate"):
        with pytest.raises(HTTPError) as refused:
            post(url, name, {})
        assert re.search("link that .ginrummy web. printed", json.load(refused.value)["message"])
    web.signal(15)
    web.wait()
    assert not file.exists() and web.stderr == ""
