"""The page's files, kept in memory and compressed once."""

import gzip
import hashlib
import html
import json
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from ginrummy_service.refusals import not_found

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


class _File(NamedTuple):
    content_type: str
    plain: bytes
    compressed: bytes
    tag: str


class Page:
    def __init__(self, folder: Path, public_url: str, is_solo: bool) -> None:
        site = html.escape(json.dumps({"publicUrl": public_url, "isSolo": is_solo}))
        self._files: dict[str, _File] = {}
        for path in (each for each in folder.rglob("*") if each.suffix in _TYPES):
            name, content = path.relative_to(folder).as_posix(), path.read_bytes()
            if name == "index.html":
                name, content = "", content.replace(b"{site}", site.encode())
            tag = f'W/"{hashlib.sha256(content).hexdigest()[:16]}"'
            self._files[f"/{name}"] = _File(
                _TYPES[path.suffix], content, gzip.compress(content), tag
            )

    def response(self, request: web.BaseRequest) -> web.Response:
        file = self._files.get(request.path)
        if file is None:
            raise not_found("NO_SUCH_PATH", "There is nothing at this address; the page is at /.")
        # Asked about on each visit, so that an upgrade reaches every browser at once.
        headers = {"Cache-Control": "no-cache", "ETag": file.tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == file.tag:
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = file.content_type
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=file.plain, headers=headers)
        return web.Response(body=file.compressed, headers=headers | {"Content-Encoding": "gzip"})
