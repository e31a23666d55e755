"""TLS on every hop, metrics and logs."""

import json
from urllib.request import ProxyHandler, build_opener

import trustme

from tests.support.processes import SECRET, free_port


def test_every_hop_speaks_tls_and_the_logs_and_metrics_hold_no_secret(users, redis_url, tmp_path):
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    ca, cert, key = (tmp_path / name for name in ("ca.pem", "cert.pem", "key.pem"))
    authority.cert_pem.write_to_path(ca)
    certificate.cert_chain_pems[0].write_to_path(cert)
    certificate.private_key_pem.write_to_path(key)
    host, me = users("host", GINRUMMY_STORE=redis_url), users("me")
    tls, metrics = ("--tls-cert", cert, "--tls-key", key, "--ca", ca), f"127.0.0.1:{free_port()}"
    engine = host.serve("engine", *tls, "--metrics", metrics)
    matchmaker = host.serve("matchmaker", *tls, "--engine", f"tls://{engine.address}")
    server = f"tls://{matchmaker.address}"
    bots = host.serve("bots", "--server", server, "--ca", ca)
    assert matchmaker.stdout == f"ginrummy is ready on {server}: matchmaker\n"

    assert "tls://" in me.refusal("lobby", "--server", matchmaker.address)
    assert "--ca" in me.refusal("lobby", "--server", server)
    token = me.run("login", "me", "--server", server, "--ca", ca, "--show-token").stdout.strip()
    (result,) = me.lines("play", "--bot", "easy", "--autoplay", "easy", "--set", "game_target=5")
    assert result["status"] == "finished"

    page = build_opener(ProxyHandler({})).open(f"http://{metrics}").read().decode()
    assert "ginrummy_store_up 1.0" in page
    assert 'ginrummy_calls_total{code="OK",method="CreateGame"}' in page
    logs = engine.stderr + matchmaker.stderr + bots.stderr
    assert any("appendonly" in json.loads(line)["message"] for line in logs.splitlines())
    assert not any(secret in logs + page for secret in (token, SECRET, result["id"]))
    assert "not the key" in host.refusal("serve", "--tls-cert", ca, "--tls-key", key, status=2)


def test_parts_with_different_secrets_say_so(users, redis_url):
    host = users("host", GINRUMMY_STORE=redis_url)
    engine = host.serve("engine", GINRUMMY_SECRET="not the secret of the others")
    matchmaker = host.serve("matchmaker", "--engine", engine.address)
    assert "do not share a secret" in users("me").refusal("play", "--server", matchmaker.address)
    matchmaker.says("another GINRUMMY_SECRET")
