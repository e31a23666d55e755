"""What a client says when it cannot connect."""

import grpc
import pytest

from ginrummy_client import Unreachable
from ginrummy_client.connection import Connection
from ginrummy_client.retry import Attempts, RetryPolicy
from ginrummy_wire.transport import Address


async def test_a_refusal_on_one_of_a_names_addresses_does_not_hide_a_bad_certificate():
    address, patience = Address.parse("tls://localhost:1"), RetryPolicy(0)
    connection = Connection([address], None, patience)
    causes = []
    for details in ("Connection refused", "CERTIFICATE_VERIFY_FAILED", "Connection refused"):
        none = grpc.aio.Metadata()
        error = grpc.aio.AioRpcError(grpc.StatusCode.UNAVAILABLE, none, none, details)
        with pytest.raises(Unreachable) as raised:
            await connection.recover(error, address, Attempts(patience))
        causes.append(str(raised.value))
    assert "nothing is listening" in causes[0]
    assert all("not trusted" in cause for cause in causes[1:])
