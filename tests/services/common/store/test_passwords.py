"""Redis behind TLS and a password, which no log or error may show."""

import re
import subprocess
import traceback
from urllib.parse import quote

import pytest
import trustme

from ginrummy_service.store import open_store
from ginrummy_service.store.errors import StoreError
from tests.support.entries import append, bodies
from tests.support.processes import free_port
from tests.support.redis_servers import RedisCluster, RedisServer, with_prefix

PASSWORD = "hunter2/@:?#% hunter2"
ENCODED = quote(PASSWORD, safe="")


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("certificates"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    pem = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    pem.write_to_path(folder / "redis.pem")
    return folder


def tls_options(certificates):
    pem, ca = certificates / "redis.pem", certificates / "ca.pem"
    files = ("--tls-cert-file", pem, "--tls-key-file", pem, "--tls-ca-cert-file", ca)
    return (*files, "--tls-auth-clients", "no")


@pytest.fixture
def redis(certificates, tmp_path):
    port = free_port()
    with RedisServer(tmp_path / "redis", "--tls-port", port, *tls_options(certificates)) as server:
        server.ask("ACL", "SETUSER", "club", "on", f">{PASSWORD}", "~*", "&*", "+@all")
        server.ask("CONFIG", "SET", "requirepass", PASSWORD)
        server.tls = f"127.0.0.1:{port}?ssl_ca_certs={certificates}/ca.pem"
        yield server


async def refusal(url):
    """The message, once sure that nothing that would be printed holds the password."""
    with pytest.raises(StoreError) as caught:
        await open_store(url)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


async def check_it_works(store, replica):
    streams = [f"{{g{n:02}}}game:{n}" for n in range(12)]
    for stream in streams:
        with replica.listen(stream) as listener:
            await listener.wait()
            await append(store, stream, b"1", wakes=[stream])
            await listener.wait()
        assert await bodies(replica, stream) == [b"1"]
    assert sorted([name async for name in store.names("stream")]) == streams
    assert "hunter2" not in store.name + "".join(await store.warnings())


async def test_tls_works_with_a_password_or_a_user(redis, opened):
    urls = [f"rediss://{user}:{ENCODED}@{redis.tls}" for user in ("", "club")]
    await check_it_works(*[await opened(url) for url in urls])


async def test_a_cluster_works_with_tls_and_a_password(certificates, tmp_path, opened):
    with RedisCluster(tmp_path, *tls_options(certificates), tls=True) as cluster:
        for node in cluster.nodes:
            node.ask("CONFIG", "SET", "requirepass", PASSWORD)
        where = f"127.0.0.1:{cluster.nodes[0].tls_port}?ssl_ca_certs={certificates}/ca.pem"
        await check_it_works(*[await opened(f"rediss://:{ENCODED}@{where}") for _ in range(2)])


async def test_a_failure_to_connect_names_its_cause_and_never_the_password(redis):
    bare, plain = redis.tls.partition("?")[0], f"127.0.0.1:{redis.port}"
    for url, cause in {
        f"rediss://:wrong-hunter2@{redis.tls}": "invalid username-password",
        f"rediss://hunter2@{redis.tls}": "Cannot use Redis",
        f"redis://{plain}": "Authentication required",
        f"rediss://:{ENCODED}@{bare}": "certificate verify failed",
        f"rediss://:{ENCODED}@{bare}?ssl_ca_certs=/no/such.pem": "No such file",
        f"redis://:{ENCODED}@{bare}": f"Cannot use Redis at {bare}",
        f"redis://:{ENCODED}@127.0.0.1:{free_port()}": "Cannot use Redis at 127.0.0.1:",
    }.items():
        assert cause in await refusal(url)


@pytest.mark.parametrize(
    "url",
    [
        "redis://:hunter2/x@{at}",
        "redis://:hunter2#x@{at}",
        "redis://:hunter2?x@{at}",
        "redis://:[hunter2@{at}",
        "redis://{at}?hunter2@{at}",  # The password's start passes for an address.
        "redis://:hunter2",
        "redis://:hunter2@{at}?hunter2=1",
        "redis://:hunter2@{at}?socket_timeout=hunter2",
        "redis://:hunter2@{at}/hunter2",
        "rediss://:hunter2@{at}?ssl_cert_reqs=hunter2",
        "redis:/:hunter2@{at}",
        "redis//:hunter2@{at}",
        "rediss:hunter2@{at}",
        ":hunter2@{at}",
        "reddis://:hunter2@{at}",
    ],
)
async def test_a_mistyped_url_is_refused_without_being_quoted_or_made_a_file(
    url, redis_server, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert "redis://" in await refusal(url.format(at=f"127.0.0.1:{redis_server.port}"))
    assert list(tmp_path.iterdir()) == []


async def test_a_url_may_have_spaces_around_it_and_a_file_may_be_called_redis(
    redis_server, tmp_path, monkeypatch, opened
):
    monkeypatch.chdir(tmp_path)
    assert (await opened(f" {with_prefix(redis_server.url)}\n")).name.startswith("127.0.0.1:")
    for name in ("redis.db", "redis/games.db", "me@home.db"):
        assert (await opened(name)).name == name


def test_a_server_plays_over_tls_and_logs_no_password_when_redis_goes(redis, users):
    host = users("host", GINRUMMY_STORE=f"rediss://club:{ENCODED}@{redis.tls}")
    server = host.serve()
    words = ["--autoplay", "easy", "--bot", "easy", "--set", "game_target=5"]
    (result,) = users("me").lines("play", "--server", server.address, *words)
    assert result["status"] == "finished"
    redis.kill()
    server.says("Cannot use Redis")
    assert "hunter2" not in server.stdout + server.stderr + host.refusal("admin", "check")


async def test_an_authority_that_strict_checks_refuse_is_named_with_the_way_out(tmp_path, opened):
    """Python 3.13 checks strictly unasked. On any version, the URL can ask for it."""

    def make(name, *more):
        files = ("-keyout", tmp_path / f"{name}.key", "-out", tmp_path / f"{name}.pem")
        words = ("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={name}")
        subprocess.run([*words, *files, *more], check=True, capture_output=True)

    make("ca")
    signed = ("-CA", tmp_path / "ca.pem", "-CAkey", tmp_path / "ca.key")
    make("redis", *signed, "-addext", "subjectAltName=IP:127.0.0.1")
    with (tmp_path / "redis.pem").open("a") as pem:
        pem.write((tmp_path / "redis.key").read_text())
    port = free_port()
    with RedisServer(tmp_path / "redis", "--tls-port", port, *tls_options(tmp_path)):
        url = f"rediss://127.0.0.1:{port}?ssl_ca_certs={tmp_path}/ca.pem"
        sentence = await refusal(f"{url}&ssl_include_verify_flags=VERIFY_X509_STRICT")
        assert "keyUsage=critical,keyCertSign" in sentence
        way_out = re.search(r"add (\S+) to the URL", sentence)[1]
        await append(await opened(f"{url}&{way_out}"), "{t}game:a", b"1")
