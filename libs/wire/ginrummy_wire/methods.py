"""The public calls by name, grouped by the server that answers them."""

from types import ModuleType

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor

from ginrummy.v1 import (
    account_pb2,
    coach_pb2,
    engine_pb2,
    matchmaker_pb2,
    organiser_pb2,
    pad_pb2,
    table_pb2,
    tournament_pb2,
)


def service_in(module: ModuleType) -> ServiceDescriptor:
    service: ServiceDescriptor = next(iter(module.DESCRIPTOR.services_by_name.values()))
    return service


def _methods_in(*modules: ModuleType) -> dict[str, MethodDescriptor]:
    return {method.name: method for module in modules for method in service_in(module).methods}


ENGINE = _methods_in(engine_pb2, table_pb2)
MATCHMAKER = _methods_in(
    matchmaker_pb2, account_pb2, organiser_pb2, pad_pb2, tournament_pb2, coach_pb2
)


def path_of(method: MethodDescriptor) -> str:
    return f"/{method.containing_service.full_name}/{method.name}"
