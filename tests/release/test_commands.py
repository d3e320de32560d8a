import pytest

from tests.release.surface import commands, differences, recorded

COMMANDS = recorded("commands")


@pytest.fixture(scope="module")
def current():
    return commands()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_arguments_flags_and_defaults(current, name):
    old, new = COMMANDS[name], current[name]
    assert not list(differences(old, new))
    for kind in ("arguments", "options"):
        assert not [key for key in new[kind].keys() - old[kind] if new[kind][key]["required"]]


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"dragonwood"}))
def test_a_command_has_help(cli, name):
    finished = cli(name, "--help")
    assert finished.code == 0 and "--json" in finished.out


def test_the_version_is_shown(cli):
    assert cli("--version").out.startswith("dragonwood ")
