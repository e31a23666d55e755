"""The public calls by name, grouped by the server that answers them."""

from google.protobuf.descriptor import MethodDescriptor

from ginrummy.v1 import account_pb2, engine_pb2, matchmaker_pb2

ENGINE = {**engine_pb2.DESCRIPTOR.services_by_name["EngineService"].methods_by_name}
MATCHMAKER = {
    **matchmaker_pb2.DESCRIPTOR.services_by_name["MatchmakerService"].methods_by_name,
    **account_pb2.DESCRIPTOR.services_by_name["AccountService"].methods_by_name,
}


def path_of(method: MethodDescriptor) -> str:
    return f"/{method.containing_service.full_name}/{method.name}"
