"""Conversion between the API's messages and the rules' types, written once for every program."""

import os

# gRPC reads these as it loads. Its own resolver does not know `name.local` or some VPNs' names.
os.environ.setdefault("GRPC_DNS_RESOLVER", "native")
# Its fork handlers can abort a process that starts a worker while a channel is open.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
