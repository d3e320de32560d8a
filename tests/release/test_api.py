import pytest

import dragonwood as dw
from tests.release.surface import examples, exported, parameters, recorded

API = recorded("api")


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    return examples(tmp_path_factory.mktemp("api"))


def check_calls_still_work(old, function):
    new = parameters(function)
    positional = [parameter for parameter in old if parameter[1].startswith("POSITIONAL")]
    assert new[: len(positional)] == positional
    names = [name for name, _, _ in old]
    assert [parameter for parameter in new if parameter[0] in names] == old
    for name, kind, default in new:
        assert name in names or default is not None or kind.startswith("VAR"), name


@pytest.mark.parametrize("name", API["exported"])
def test_a_name_is_exported_with_its_parameters(name):
    thing = exported()[name]
    if API["exported"][name] is not None:
        check_calls_still_work(API["exported"][name], thing)


@pytest.mark.parametrize("name", API["members"])
def test_an_object_keeps_its_attributes_and_methods(returned, name):
    thing = returned[name]
    assert name == "Run.champion" or isinstance(thing, getattr(dw, name, object))
    for member, signature in API["members"][name].items():
        value = getattr(thing, member)
        if signature is None:
            assert not callable(value), member
        else:
            check_calls_still_work(signature, value)


@pytest.mark.parametrize("encoder", API["inputs"])
def test_an_encoder_keeps_its_inputs(encoder):
    game, names = dw.Game(seed=1), tuple(API["inputs"][encoder])
    attacks = [move for move in game.legal_moves() if move.is_attack]
    assert dw.input_names(encoder) == names
    assert dw.encode(game, attacks, encoder).shape == (len(attacks), len(names))


def test_a_policy_is_a_function_from_a_game_to_a_move():
    game = dw.Game(seed=1)
    assert dw.policy("tuned")(game) in game.legal_moves()


def test_bad_input_raises_input_error():
    with pytest.raises(dw.InputError):
        dw.load_rules("no such rules")
