"""Asking a server the standard gRPC health question."""

from pathlib import Path
from typing import Any

from grpc_health.v1 import health_pb2

from ginrummy_client.connection import Connection
from ginrummy_client.retry import RetryPolicy
from ginrummy_wire.transport import Address, read_authority

_CHECK: Any = health_pb2.DESCRIPTOR.services_by_name["Health"].methods_by_name["Check"]


async def is_healthy(server: str, ca: Path | None = None) -> bool:
    connection = Connection([Address.parse(server)], read_authority(ca), RetryPolicy(0))
    try:
        response = await connection.call(_CHECK, health_pb2.HealthCheckRequest(), "")
    finally:
        await connection.replicas.close()
    return bool(response.status == health_pb2.HealthCheckResponse.SERVING)
