"""Whatever has happened to a file in the user's home, they get a sentence that names it."""

import json

from ginrummy_cli.flags import ServerChoice
from ginrummy_cli.saved_login import remember, resolved
from ginrummy_client import ClientError
from ginrummy_client.commitments import save_join, saved_join
from ginrummy_client.home import home
from ginrummy_client.keyring import Keyring, mark_serving
from ginrummy_wire.transport import Address

WHOLE_FILES = [b"", b"[]", b"7", b"{", b"\xff\xfe\0", b"[" * 200_000, b"{}", b"\0" * 500]
VALUES = [None, -1, 2**70, 1.5, "", "z\0", "\ud800", [], [7], ["a b\n"], {"a": 1}]


def damaged_forms(content):
    yield from WHOLE_FILES
    for key in json.loads(content):
        yield from (json.dumps(json.loads(content) | {key: each}).encode() for each in VALUES)


def test_every_kind_of_damage_to_every_file_is_harmless_or_named(tmp_path):
    server = "127.0.0.1:7000"
    choice = ServerChoice(*[None] * len(ServerChoice._fields))
    Keyring(server).keep("me", "a-token")
    remember(choice._replace(server=server, ca=tmp_path / "ca.pem"))
    mark_serving(Address.parse("127.0.0.1:7001"))
    save_join("match-1", 1, bytes(32), against_house=False)

    def use_them_all():
        Keyring("127.0.0.1:7001")
        keyring = Keyring(server)
        for token in keyring.tokens("me"):
            assert token.isascii() and token.isprintable()
        keyring.usual_name().encode()
        resolved(choice).ca.exists()
        saved = saved_join("match-1", 1)
        assert (len(saved.commitment), len(saved.contribution)) == (32, 32)
        assert isinstance(saved.fault, str | None)

    files = sorted(home().rglob("*.json"))
    assert len(files) == 6
    for path in files:
        content, named = path.read_bytes(), 0
        for form in damaged_forms(content):
            path.write_bytes(form)
            try:
                use_them_all()
            except ClientError as error:
                assert str(path) in str(error), form
                named += 1
        assert named > len(WHOLE_FILES)
        path.write_bytes(content)


def test_a_commitment_with_one_bad_character_gets_a_sentence(users):
    me = users("me")
    me.run("play", "--autoplay", "easy", "--set", "game_target=5")
    (path,) = (me.home / "pledges").iterdir()
    saved = json.loads(path.read_text())
    path.write_text(json.dumps(saved | {"commitment": "g" + saved["commitment"][1:]}))
    assert me.refusal("verify", "last") == f"{path} is damaged; mend it, or move it away."
