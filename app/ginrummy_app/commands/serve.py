"""`ginrummy serve`: the services and the house bots, together or one at a time."""

import atexit
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ginrummy_app.commands.stores import ArchiveAfter, ArchiveUrl
from ginrummy_cli import flags
from ginrummy_cli.errors import Failure, WrongUsage, as_wrong_usage
from ginrummy_cli.output import emit, say

if TYPE_CHECKING:
    from ginrummy_app.process import Listening
    from ginrummy_gateway.site import Urls
    from ginrummy_service.limits import Limits
    from ginrummy_wire.transport import Address


def _option(name: str, metavar: str | None, about: str, **more: Any) -> Any:
    envvar = "GINRUMMY_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", metavar=metavar, envvar=envvar, help=about, **more)


def serve(
    part: Annotated[
        str | None,
        typer.Argument(metavar="[engine|matchmaker|bots|gateway]", help="Default: all together."),
    ] = None,
    store: flags.Store = None,
    archive: ArchiveUrl = None,
    archive_after: ArchiveAfter = None,
    listen: Annotated[
        str | None, _option("listen", "HOST:PORT", f"Default: {flags.USUAL_ADDRESS}.")
    ] = None,
    web: Annotated[
        str | None, _option("web", "HOST:PORT", "Serve the page for browsers here.")
    ] = None,
    public_url: Annotated[
        str | None, _option("public-url", "URL", "The page's address, as players type it.")
    ] = None,
    proxy: Annotated[
        str | None, _option("proxy", "ADDRESSES", "Reverse proxies whose X-Forwarded-For counts.")
    ] = None,
    engine: flags.Engines = None,
    advertise: Annotated[
        str | None, _option("advertise", "ADDRESSES", "Where clients reach the engines.")
    ] = None,
    server: Annotated[
        str, _option("server", "ADDRESSES", "For the bots and the gateway: the matchmakers.")
    ] = flags.USUAL_ADDRESS,
    tls_cert: Annotated[Path | None, _option("tls-cert", "FILE", "Certificate, in PEM.")] = None,
    tls_key: Annotated[Path | None, _option("tls-key", "FILE", "Its key, in PEM.")] = None,
    ca: flags.Authority = None,
    plaintext: Annotated[
        bool,
        _option("plaintext", None, "Listen beyond loopback without TLS. 0.0.0.0 means IPv6 too."),
    ] = False,
    invite_only: Annotated[
        bool, _option("invite-only", None, "Register only with a code from `admin invite`.")
    ] = False,
    members_only: Annotated[
        bool,
        _option("members-only", None, "Show nothing of the club to anyone without an account."),
    ] = False,
    metrics: Annotated[
        str | None, _option("metrics", "HOST:PORT", "Serve Prometheus metrics here.")
    ] = None,
    workers: Annotated[
        int, _option("workers", "N", "For the engine: processes on the one port.", min=1, max=256)
    ] = 1,
    limit: Annotated[
        list[str] | None, _option("limit", "NAME=N", "Change a limit. Repeatable.")
    ] = None,
    plain: flags.Plain = False,
    as_json: flags.Json = False,
) -> None:
    """Host a server. Separate parts share the secret in GINRUMMY_SECRET."""
    from ginrummy_app import process
    from ginrummy_app.archiving.ages import age_seconds
    from ginrummy_app.private_server import embedded_store
    from ginrummy_app.settings import PARTS, USUAL_PARTS, Misconfigured, Settings, read_identity
    from ginrummy_app.web_settings import read_proxies, read_public_url
    from ginrummy_app.workers import serve_with_workers
    from ginrummy_client import ClientError
    from ginrummy_client.keyring import LOCAL, Keyring, mark_serving
    from ginrummy_rules.errors import quoted
    from ginrummy_service.server import CannotListen
    from ginrummy_service.store.errors import StoreError

    parts = (
        [each for each in PARTS if each == part] if part else list(PARTS if web else USUAL_PARTS)
    )
    if not parts:
        raise WrongUsage(f"There is no part {quoted(part)}; choose {', '.join(PARTS)}.")
    if web and "gateway" not in parts:
        raise WrongUsage("--web is for `serve` or `serve gateway`.")
    if workers > 1 and part != "engine":
        raise WrongUsage("--workers is for `serve engine`.")
    if archive_after and not archive and "matchmaker" in parts:
        raise WrongUsage("--archive-after needs --archive, which names a folder or a bucket.")
    secret = os.environ.get("GINRUMMY_SECRET", "")
    metrics_address = _addresses(metrics)[0] if metrics else None

    def ready(listening: "Listening") -> None:
        address, urls = listening
        is_embedded = os.path.realpath(settings.store) == os.path.realpath(embedded_store())
        if address and "matchmaker" in parts and is_embedded:
            atexit.register(mark_serving(address).unlink, missing_ok=True)
        where = f"on {address}" if address else f"for {server}"
        line = {"ready": parts, "address": str(address) if address else None}
        if as_json:
            emit(line | ({"url": urls.public or urls.local} if urls else {}))
        else:
            say(f"ginrummy is ready {where}: {', '.join(parts)}", *_page_lines(urls))
            is_own_table = urls and is_embedded and address and address.is_loopback
            if is_own_table and (own := Keyring(LOCAL).usual_name()):
                code = f"ginrummy devices --add --server {address}"
                say(f"To be {own} in the page, choose Sign in, and give the code from: {code}")

    try:
        settings = Settings(
            store or embedded_store(),
            parts,
            _addresses(listen or flags.USUAL_ADDRESS)[0],
            # All in one process, the parts can make up a secret between them.
            secret if secret or part else os.urandom(32).hex(),
            engines=_addresses(engine) if engine and part not in (None, "engine") else (),
            matchmakers=_addresses(server) if part in ("bots", "gateway") else (),
            advertised=_addresses(advertise) if advertise else (),
            web=_web_address(web or listen or "127.0.0.1") if "gateway" in parts else None,
            public_url=read_public_url(public_url) if public_url else "",
            proxies=read_proxies(proxy or ""),
            identity=read_identity(tls_cert, tls_key),
            ca=ca,
            plaintext=plaintext,
            limits=_limits(limit or []),
            invite_only=invite_only,
            members_only=members_only,
            archive=archive or "",
            archive_after_seconds=age_seconds(archive_after),
        )
    except Misconfigured as error:
        raise WrongUsage(error) from None
    try:
        if workers > 1:
            serve_with_workers(settings, workers, metrics_address, ready)
        else:
            process.serve(settings, metrics_address, ready)
    except (CannotListen, ClientError, Misconfigured, StoreError) as error:
        raise Failure(error) from None


def _addresses(text: str) -> "list[Address]":
    from ginrummy_wire.transport import Address

    with as_wrong_usage():
        return Address.parse_all(text)


def _web_address(text: str) -> "Address":
    from ginrummy_gateway.site import DEFAULT_WEB_PORT
    from ginrummy_wire.transport import Address

    with as_wrong_usage():
        return Address.parse(text, DEFAULT_WEB_PORT)


def _page_lines(urls: "Urls | None") -> list[str]:
    from ginrummy_cli.text.layout.qr_code import qr_lines

    if urls is None:
        return []
    if urls.public:
        return [f"Friends open {urls.public}", *qr_lines(urls.public)]
    return [f"Open {urls.local} on this machine. For friends, give --web 0.0.0.0 or --public-url."]


def _limits(changes: list[str]) -> "Limits":
    from dataclasses import asdict

    from ginrummy_rules.errors import quoted
    from ginrummy_service.limits import Limits

    limits = asdict(Limits())
    for change in changes:
        name, _, number = change.replace("-", "_").partition("=")
        if name not in limits or not (number.isdecimal() and len(number) < 10 and int(number)):
            raise WrongUsage(
                f"--limit takes one of {', '.join(limits)}, then = and a number from 1; "
                f"not {quoted(change)}."
            )
        limits[name] = int(number)
    return Limits(**limits)
