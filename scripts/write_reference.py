"""Writes docs/reference.md from the protos' comments. With --check, fails if it is stale."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from google.protobuf import descriptor_pb2 as descriptors

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/reference.md"
HEADING = """# API reference

Package `ginrummy.v1`. `make reference` writes this page from the comments in `protos/`;
[the guide](api.md) shows how the parts fit together."""

Place = tuple[int, ...]  # A path through a descriptor, by field number and index.


class FileWriter:
    def __init__(self, file: descriptors.FileDescriptorProto) -> None:
        self._file = file
        self._comments = {
            tuple(each.path): " ".join(each.leading_comments.split()).replace("|", "\\|")
            for each in file.source_code_info.location
        }

    def blocks(self) -> Iterator[str]:
        yield f"## {Path(self._file.name).name}"
        for index, service in enumerate(self._file.service):
            yield from self._service(service, (6, index))
        for index, message in enumerate(self._file.message_type):
            yield from self._message(message, message.name, (4, index))
        for index, enum in enumerate(self._file.enum_type):
            yield from self._enum(enum, enum.name, (5, index))

    def _service(self, service: descriptors.ServiceDescriptorProto, at: Place) -> Iterator[str]:
        rows = [
            (
                f"`{method.name}`",
                "stream " * method.client_streaming + _link(method.input_type),
                "stream " * method.server_streaming + _link(method.output_type),
            )
            for method in service.method
        ]
        yield from self._section(service.name, at, ("Call", "Request", "Response"), rows)

    def _message(self, message: descriptors.DescriptorProto, name: str, at: Place) -> Iterator[str]:
        rows = [(f"`{f.name}`", str(f.number), _type_of(f, message)) for f in message.field]
        yield from self._section(name, at, ("Field", "No.", "Type"), rows)
        for index, oneof in enumerate(message.oneof_decl):
            if comment := self._comments.get((*at, 8, index)):
                yield f"`{oneof.name}`: {comment}"
        for index, inner in enumerate(message.nested_type):
            yield from self._message(inner, f"{name}.{inner.name}", (*at, 3, index))
        for index, enum in enumerate(message.enum_type):
            yield from self._enum(enum, f"{name}.{enum.name}", (*at, 4, index))

    def _enum(self, enum: descriptors.EnumDescriptorProto, name: str, at: Place) -> Iterator[str]:
        rows = [(f"`{value.name}`", str(value.number)) for value in enum.value]
        yield from self._section(name, at, ("Value", "No."), rows)

    def _section(
        self, name: str, at: Place, headings: tuple[str, ...], rows: list[tuple[str, ...]]
    ) -> Iterator[str]:
        yield f"### {name}"
        yield self._comments[at]
        # Methods, fields and values are all field 2 of what holds them.
        rows = [(*row, self._comments.get((*at, 2, i), "")) for i, row in enumerate(rows)]
        table = [(*headings, ""), ("---",) * (len(headings) + 1), *rows]
        if rows:
            yield "\n".join(f"| {' | '.join(row)} |" for row in table)


def _link(full_name: str) -> str:
    name = full_name.removeprefix(".ginrummy.v1.")
    return f"[{name}](#{name.lower().replace('.', '')})" if name != full_name else name[1:]


def _type_of(field: descriptors.FieldDescriptorProto, message: descriptors.DescriptorProto) -> str:
    scalar = field.Type.Name(field.type).removeprefix("TYPE_").lower()
    kind = _link(field.type_name) if field.type_name else scalar
    if field.proto3_optional:
        return f"optional {kind}"
    if field.HasField("oneof_index"):
        return f"{kind}, in `{message.oneof_decl[field.oneof_index].name}`"
    return f"repeated {kind}" if field.label == field.LABEL_REPEATED else kind


def page() -> str:
    command = [Path(sys.executable).with_name("buf"), "build", "--exclude-imports", "-o", "-"]
    image = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    files = descriptors.FileDescriptorSet.FromString(image).file
    ordered = sorted(files, key=lambda file: (not file.service, "control" in file.name, file.name))
    return (
        "\n\n".join([HEADING, *(b for file in ordered for b in FileWriter(file).blocks())]) + "\n"
    )


if sys.argv[1:] != ["--check"]:
    PAGE.write_text(page())
elif PAGE.read_text() != page():
    sys.exit("docs/reference.md is stale; run `make reference`.")
