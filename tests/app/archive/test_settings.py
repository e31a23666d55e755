"""What `--archive` and `--archive-after` may say."""

from pathlib import Path

import pytest

from ginrummy_app.archiving.ages import age_seconds
from ginrummy_app.settings import Settings
from ginrummy_cli.errors import WrongUsage
from ginrummy_service.archive.locations import read_location
from ginrummy_service.store.errors import StoreError

HOUR = 3600


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("s3://club", "s3://club"),
        (" S3://club/old//games/\n", "s3://club/old/games"),
        ("s3://club/old%20games?region=eu-west-2", "s3://club/old games"),
        ("s3://ID:se/cr+et@club?endpoint=http://[::1]:9000", "s3://club at http://[::1]:9000"),
        ("/srv/old games", "/srv/old games"),
        ("file:///srv/old%20games", "/srv/old games"),
        ("~/archive", str(Path.home() / "archive")),
        ("archive", str(Path.cwd() / "archive")),
    ],
)
def test_an_archive_is_named_without_its_keys(text, name):
    assert read_location(text).name == name
    assert "cr+et" not in repr((read_location(text), Settings("", archive=text)))


@pytest.mark.parametrize("secret", ["se/cr+et=", "se%2Fcr%2Bet%3D"])
def test_keys_in_the_url_come_before_the_variables(secret):
    config = read_location(f"s3://ID:{secret}@club").config
    assert config == {"access_key_id": "ID", "secret_access_key": "se/cr+et="}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("s3:/ID:hush@club", "is the path of a folder, or s3://"),
        ("ID:hush@club", "is the path of a folder"),
        ("s3://hush@club", "is the path of a folder"),
        ("s3://ID:hush/club", "is the path of a folder"),
        ("https://ID:hush@example.org/club", "is the path of a folder"),
        ("s3://my club", "is the path of a folder"),
        ("s3://club/../other", "malformed"),
        ("s3://club?secret=hush", "malformed"),
        ("s3://club?endpoint=127.0.0.1:9000", "endpoint"),
        ("s3://club?endpoint=http://ID:hush@127.0.0.1", "endpoint"),
        ("s3://club?endpoint=http://127.0.0.1:99999", "endpoint"),
        ("s3://club?region=eu west", "region"),
        ("s3://I%0AD:hush@club", "keys"),
    ],
)
def test_a_mistyped_url_is_refused_and_never_repeated(text, cause):
    with pytest.raises(StoreError, match=cause) as caught:
        read_location(text)
    assert "hush" not in str(caught.value)


def test_a_bucket_needs_keys_unless_it_is_told_to_use_a_role(monkeypatch):
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    with pytest.raises(StoreError, match="AWS_SECRET_ACCESS_KEY"):
        read_location("s3://club")
    assert read_location("s3://club?role=true").name == "s3://club"


def test_an_age_is_read_as_people_write_it():
    ages = {None: 168 * HOUR, "7d": 168 * HOUR, "1 Week": 168 * HOUR, "1.5 days": 36 * HOUR}
    ages |= {"12hrs": 12 * HOUR, "90m": 5400, "5 min": 300, " 2s ": 2, "0": 0, "1h30m": 5400}
    assert {text: age_seconds(text) for text in ages} == ages


@pytest.mark.parametrize("text", ["7", "-1d", "1 month", "1M", "5ms", "1,5d", "d", "1e9s", "1h30"])
def test_an_age_that_could_be_misread_is_refused(text):
    with pytest.raises(WrongUsage, match="--archive-after"):
        age_seconds(text)


def test_the_url_can_be_in_a_file_and_is_not_repeated_if_it_is_given_as_the_file(users, tmp_path):
    host, file = users("host", GINRUMMY_STORE=str(tmp_path / "db")), tmp_path / "url"
    file.write_text(f"{tmp_path}/archive\n")
    host.run("admin", "invite")
    host.run("admin", "archive", GINRUMMY_ARCHIVE_FILE=str(file))
    assert (tmp_path / "archive").is_dir()
    refusal = host.refusal("admin", "archive", GINRUMMY_ARCHIVE_FILE="s3://ID:hush@club")
    assert "GINRUMMY_ARCHIVE_FILE" in refusal and "hush" not in refusal
