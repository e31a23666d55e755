"""The server that `ginrummy login` chose, which later commands use unless told otherwise."""

from ginrummy_cli.errors import as_wrong_usage
from ginrummy_cli.flags import ServerChoice
from ginrummy_client.home import home, read_json_file, write_json_file
from ginrummy_client.keyring import LOCAL, Keyring
from ginrummy_wire.transport import Address


def resolved(choice: ServerChoice) -> ServerChoice:
    """The choice with its server filled in: as given, as remembered by `login`, or local."""
    login = read_json_file(home() / "login.json", server=Address.parse_all) or {"server": LOCAL}
    server = (choice.server or "").strip() or login["server"]
    if server.lower() == LOCAL:
        return choice._replace(server=LOCAL)
    with as_wrong_usage():
        server = ",".join(map(str, Address.parse_all(server)))
    return choice._replace(server=server, ca=choice.ca or Keyring(server).authority())


def remember(choice: ServerChoice) -> None:
    write_json_file(home() / "login.json", {"server": choice.server})
    if choice.server and choice.ca:
        Keyring(choice.server).set_authority(choice.ca.expanduser().resolve())
