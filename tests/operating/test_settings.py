import re
from dataclasses import fields
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, doubts, load_settings
from tests.operating.program import ROOT, highcard

TOKEN = "MTIz.Gab-c_d.xyz"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=data/café.db\nCOMMANDS_PER_MINUTE=2500\nLOG_LEVEL=WARNING\n"
MEANT = Settings(TOKEN, Path("data/café.db"), commands_per_minute=2500, log_level="WARNING")


def each_line(form):
    return re.sub(r"(?m)^(\w+)=(.*)$", form, PLAIN)


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **environ):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        (tmp_path / ".env").chmod(0o600)
        return load_settings(tmp_path, environ)

    return load


SAVED = {
    "plain": PLAIN,
    "byte-order mark": "\ufeff" + PLAIN,
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.strip(),
    "double quotes": each_line(r'\1="\2"'),
    "single quotes": each_line(r"\1='\2'"),
    "curly quotes": each_line(r"\1=“\2”"),
    "spaces": each_line("  \\1 = \\2 \t"),
    "no-break spaces": each_line("\\1=\u00a0\\2\u00a0"),
    "lower case": each_line(lambda line: f"{line[1].lower()}={line[2]}").replace("WARNING", "warning"),
    "export": each_line(r"export \1=\2"),
    "comments": each_line(r"\n# Note\n\1=\2  # why"),
    "thousands": PLAIN.replace("2500", "2,500"),
    "Bot prefix": PLAIN.replace(TOKEN, f"Bot {TOKEN}"),
    "added below the example": (ROOT / ".env.example").read_text() + PLAIN,
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_means_the_same_however_it_was_saved(load, form):
    assert load(SAVED[form]) == MEANT


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [PLAIN, f"# Née\r\nDISCORD_TOKEN={TOKEN}\r\n"])
def test_another_encoding_is_refused_by_name(load, text, encoding):
    with pytest.raises(BadSetting, match="UTF-8"):
        load(text, encoding)


def test_utf_16_is_one_plain_line_from_the_program(tmp_path):
    (tmp_path / ".env").write_text(PLAIN, "utf-16")
    done = highcard("backup", folder=tmp_path)
    assert done.returncode == 78
    assert done.stderr == f"{tmp_path}/.env is not UTF-8 text. Save it again with the encoding UTF-8.\n"


@pytest.mark.parametrize("line", [TOKEN, f"DISCORD_TOKEN: {TOKEN}", f'DISCORD_TOKEN="{TOKEN}', "set A=b"])
def test_a_line_that_sets_nothing_is_named_and_not_shown(load, line):
    with pytest.raises(BadSetting, match="Line 4 of") as refusal:
        load(f"# Mine\nLOG_LEVEL=INFO\n\n{line}\n")
    assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    "line",
    [
        "LOG_LEVEL=loud",
        "COMMANDS_PER_MINUTE=0",
        "COMMANDS_PER_MINUTE=1.500",
        "SHARD_COUNT=two",
        "SHARD_IDS=1",
        r'DATABASE_PATH="C:\bots\new.db"',
        "DATABASE_PATH=~no-such-user/highcard.db",
        "DISCORD_TOKEN=paste your token",
        "DISCORD_TOKEN=",
    ],
)
def test_a_bad_value_is_refused_by_its_name(load, line):
    with pytest.raises(BadSetting, match=line.partition("=")[0]):
        load(f"DISCORD_TOKEN={TOKEN}\n{line}").need_token()


def test_a_path_that_the_locale_cannot_spell_is_refused(tmp_path):
    (tmp_path / ".env").write_text("DATABASE_PATH=café.db", "utf-8")
    done = highcard("doctor", folder=tmp_path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "Traceback" not in done.stderr
    assert "caf" in done.stdout or "PYTHONUTF8=1" in done.stdout  # macOS spells any path


@pytest.mark.parametrize(
    ("typed", "ids"),
    [("", (0, 1, 2, 3)), ("2", (2,)), ("3, 0", (0, 3)), ("[0,1]", (0, 1)), ("1 - 3", (1, 2, 3))],
)
def test_shard_ids(load, typed, ids):
    assert load(f"SHARD_COUNT=4\nSHARD_IDS={typed}").shard_ids == ids


def test_the_environment_wins_unless_it_is_empty(load):
    settings = load(PLAIN, LOG_LEVEL="error", DISCORD_TOKEN="")
    assert (settings.log_level, settings.token) == ("ERROR", TOKEN)


def test_no_file_or_a_folder_of_that_name_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path, {}) == Settings()
    (tmp_path / ".env").mkdir()
    assert load_settings(tmp_path, {}) == Settings()


def test_the_example_and_the_manual_list_every_setting_with_its_default(load):
    names = {field.name.upper().replace("TOKEN", "DISCORD_TOKEN") for field in fields(Settings)}
    example = re.sub(r"(?m)^#(?=\w+=)", "", (ROOT / ".env.example").read_text())
    assert set(re.findall(r"(?m)^(\w+)=", example)) == names
    assert load(example) == Settings()
    rows = re.findall(r"(?m)^\| `([A-Z_]+)` \| (?:`(.*?)`)?", (ROOT / "docs/hosting.md").read_text("utf-8"))
    assert {name for name, _ in rows} == names
    assert load("\n".join(map("=".join, rows))) == Settings()


@pytest.mark.parametrize("home", ["$HOME", "${HOME}", "%HOME%", "${NOWHERE:-/home/ann}", "$MINE"])
def test_variables_are_expanded(load, home):
    settings = load(f"MINE=$HOME\nDATABASE_PATH={home}/hc.db", HOME="/home/ann")
    assert settings.database_path == Path("/home/ann/hc.db")


@pytest.mark.parametrize("text", ["DATABASE_PATH=$NOWHERE/hc.db", "DATABASE_PATH=$A\nA=$B\nB=$A"])
def test_a_variable_that_is_not_set_is_refused(load, text):
    with pytest.raises(BadSetting, match="variable that is not set"):
        load(text)


def test_a_database_made_under_the_unexpanded_name_is_kept(load, tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME/hc.db").touch()
    assert load("DATABASE_PATH=$HOME/hc.db", HOME="/home/ann").database_path == Path("$HOME/hc.db")
    assert "not expanded" in doubts(tmp_path, {})[0]


def test_a_name_that_is_no_setting_gets_a_warning_and_a_token_is_never_shown(load, tmp_path):
    load(f"{PLAIN}DATA=/srv\nDATABSE_PATH=$DATA/hc.db\n{TOKEN}=\n")
    misspelt, stray = doubts(tmp_path, {})
    assert "DATABSE_PATH" in misspelt and "Did you mean DATABASE_PATH?" in misspelt
    assert TOKEN.upper() not in stray.upper()
    assert misspelt in highcard("backup", folder=tmp_path).stderr


def test_a_file_that_notepad_named_env_txt_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text(PLAIN, "utf-8")
    assert "Rename it" in doubts(tmp_path, {})[0]


@pytest.mark.parametrize(
    ("typed", "folder"),
    [("", "data/backups"), ("On", "data/backups"), ("old", "data/old"), ("/mnt/b", "/mnt/b")],
)
def test_the_backup_folder_is_beside_the_database_unless_it_is_a_full_path(load, typed, folder):
    assert load(f"{PLAIN}BACKUP_FOLDER={typed}").backups == Path(folder)


@pytest.mark.parametrize("typed", ["off", "OFF", "no", "False", "0", "none"])
def test_a_word_for_no_turns_backups_off_and_names_no_folder(load, typed):
    assert load(f"BACKUP_FOLDER={typed}").backup_folder is None


def test_a_copied_example_is_made_private(tmp_path):
    env = tmp_path / ".env"
    env.write_text(PLAIN, "utf-8")
    env.chmod(0o644)
    assert "Everyone on this machine" in doubts(tmp_path, {})[0]
    assert "Everyone" not in highcard("backup", folder=tmp_path).stderr
    assert env.stat().st_mode & 0o777 == 0o600
