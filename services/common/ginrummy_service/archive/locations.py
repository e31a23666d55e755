"""Where an archive is: what `--archive` may say, and how obstore is opened there."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit
from urllib.request import url2pathname

from obstore.store import LocalStore, S3Store

from ginrummy_service.store.errors import StoreError

_FORM = "s3://[KEY:SECRET@]BUCKET[/FOLDER][?endpoint=URL&region=NAME]"
# What a mistyped URL looks like. As a folder's name, its secret would reach the disk and the log.
_MEANT_AS_URL = re.compile(r"(?i)://|^s3(:|//)|:.*@")
_BUCKET = re.compile(
    r"(?i)s3://(?:([^:@/?]+):([^@]+)@)?([\w.-]+)((?:/+[^/?@#]+)*)/*(?:\?(.*))?", re.A
)
_ENDPOINT = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(?::(\d{1,5}))?(/[\w./-]*)?", re.A)
_WORD = re.compile(r"[!-~]*")


@dataclass(frozen=True)
class Folder:
    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    def make(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def open(self) -> LocalStore:
        self.path.stat()  # For a plain FileNotFoundError.
        return LocalStore(self.path)

    def settle(self, name: str) -> None:
        """Makes an object durable, which obstore does not, or clears what a killed write left."""
        (self.path / f"{name}#1").unlink(missing_ok=True)
        for each in (Path(name), *Path(name).parents):
            _sync(self.path / each)
        with suppress(PermissionError):  # Then this process did not make the folder there.
            _sync(self.path.parent)


@dataclass(frozen=True)
class Bucket:
    bucket: str
    folder: str
    config: dict[str, str] = field(repr=False)

    @property
    def name(self) -> str:
        endpoint = self.config.get("endpoint")
        return f"s3://{self.bucket}/{self.folder}".rstrip("/") + f" at {endpoint}" * bool(endpoint)

    def make(self) -> None:
        """Making a bucket is for its owner."""

    def open(self) -> S3Store:
        return S3Store(
            self.bucket,
            prefix=self.folder or None,
            config=self.config,  # type: ignore[arg-type]
            client_options={"allow_http": True, "timeout": timedelta(minutes=2)},
            retry_config={"max_retries": 2},
        )

    def settle(self, name: str) -> None:
        """An object is durable once the bucket has taken it."""


Location = Folder | Bucket


def read_location(text: str) -> Location:
    """No error quotes the text, which may hold a secret."""
    text = text.strip()
    if found := _BUCKET.fullmatch(text):
        return _bucket(*(each or "" for each in found.groups()))
    if re.match(r"(?i)file://(localhost)?/", text):
        text = url2pathname(urlsplit(text).path)
    elif _MEANT_AS_URL.search(text) or not text:
        raise StoreError(f"An archive is the path of a folder, or {_FORM}.")
    return Folder(Path(os.path.expanduser(text)).absolute())


def _bucket(key_id: str, secret: str, bucket: str, folder: str, query: str) -> Bucket:
    """obstore panics on much that is malformed, so what it would take is checked here."""
    options, variable = dict(parse_qsl(query, keep_blank_values=True)), os.environ.get
    names = [each for each in unquote(folder).split("/") if each]
    if options.keys() - {"endpoint", "region", "role"} or not _are_plain(names):
        raise StoreError(f"The archive's URL is malformed; write {_FORM}.")
    given = {
        "endpoint": options.get("endpoint") or variable("AWS_ENDPOINT_URL", ""),
        "region": options.get("region") or variable("AWS_REGION", ""),
        "access_key_id": unquote(key_id) or variable("AWS_ACCESS_KEY_ID", ""),
        "secret_access_key": unquote(secret) or variable("AWS_SECRET_ACCESS_KEY", ""),
        "session_token": variable("AWS_SESSION_TOKEN", ""),
    }
    config = {name: value.strip() for name, value in given.items() if value.strip()}
    endpoint = _ENDPOINT.fullmatch(config.get("endpoint", ""))
    if "endpoint" in config and not (endpoint and int(endpoint[2] or 0) < 2**16):
        raise StoreError("The archive's endpoint is malformed; write http[s]://HOST[:PORT].")
    if not re.fullmatch(r"[\w-]*", config.get("region", ""), re.A):
        raise StoreError("The archive's region is malformed; write one such as eu-west-2.")
    if not all(map(_WORD.fullmatch, config.values())):
        raise StoreError("The archive's keys hold a space, or a character that no key has.")
    if options.get("role") != "true" and {"access_key_id", "secret_access_key"} - config.keys():
        raise StoreError(
            "The archive needs its keys: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or add "
            "role=true to its URL to use this machine's own role."
        )
    return Bucket(bucket, "/".join(names), config)


def _are_plain(names: list[str]) -> bool:
    return all(each.isprintable() and each not in (".", "..") for each in names)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
