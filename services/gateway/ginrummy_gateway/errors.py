"""Refusals, in the form that the Connect protocol gives them."""

import base64
from typing import Any

from aiohttp import web
from grpc import StatusCode

from ginrummy_service.limits import MESSAGE_BYTES
from ginrummy_service.refusals import REASON_KEY, Refusal, over_limit

_HTTP_STATUS = {
    StatusCode.CANCELLED: 499,
    StatusCode.INVALID_ARGUMENT: 400,
    StatusCode.DEADLINE_EXCEEDED: 504,
    StatusCode.NOT_FOUND: 404,
    StatusCode.ALREADY_EXISTS: 409,
    StatusCode.PERMISSION_DENIED: 403,
    StatusCode.RESOURCE_EXHAUSTED: 429,
    StatusCode.FAILED_PRECONDITION: 400,
    StatusCode.ABORTED: 409,
    StatusCode.OUT_OF_RANGE: 400,
    StatusCode.UNIMPLEMENTED: 501,
    StatusCode.UNAVAILABLE: 503,
    StatusCode.UNAUTHENTICATED: 401,
}
_HTTP_STATUS_BY_REASON = {"NO_SUCH_METHOD": 404, "BAD_HTTP_METHOD": 405, "BAD_CONTENT_TYPE": 415}


def too_large() -> Refusal:
    return over_limit("TOO_LARGE", f"A message is at most {MESSAGE_BYTES // 1024} KiB.")


def error_json(refusal: Refusal) -> dict[str, Any]:
    info = refusal.info()
    detail = {
        "type": info.DESCRIPTOR.full_name,
        "value": base64.b64encode(info.SerializeToString()).decode().rstrip("="),
        "debug": {"reason": refusal.reason},
    }
    return {"code": refusal.code.name.lower(), "message": refusal.message, "details": [detail]}


def error_response(refusal: Refusal) -> web.Response:
    status = _HTTP_STATUS_BY_REASON.get(refusal.reason) or _HTTP_STATUS.get(refusal.code, 500)
    return web.json_response(
        error_json(refusal), status=status, headers={REASON_KEY: refusal.reason}
    )
