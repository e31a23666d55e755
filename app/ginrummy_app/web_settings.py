"""Reading the flags that say where the page is served."""

import ipaddress
import re
from urllib.parse import urlsplit

from ginrummy_app.settings import Misconfigured
from ginrummy_gateway.site import Network
from ginrummy_rules.errors import quoted

_USUAL_PORTS = {"http": 80, "https": 443}


def read_public_url(text: str) -> str:
    """As a browser would write it, since it is compared with what browsers send."""
    try:
        url = urlsplit(text.strip())
        port = f":{url.port}" if url.port not in (None, _USUAL_PORTS[url.scheme]) else ""
        host = (url.hostname or "").encode("idna").decode()
        is_plain = re.fullmatch(r"[\w.:-]+", host) and re.fullmatch(r"[\w/.~%-]*", url.path)
        if is_plain and not (url.username or url.query or url.fragment):
            host = f"[{host}]" if ":" in host else host
            return f"{url.scheme}://{host}{port}{url.path.rstrip('/')}/"
    except (KeyError, ValueError):
        pass
    raise Misconfigured(
        f"--public-url takes an address such as https://gin.example.org, not {quoted(text)}."
    )


def read_proxies(text: str) -> list[Network]:
    try:
        return [ipaddress.ip_network(each, strict=False) for each in text.replace(",", " ").split()]
    except ValueError:
        raise Misconfigured(
            f"--proxy takes addresses or networks, as in 127.0.0.1,10.0.0.0/8; not {quoted(text)}."
        ) from None
