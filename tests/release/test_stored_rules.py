"""`official` has since taken the rulebook's tie-break and Spell. What was stored keeps its own."""

import dragonwood as dw
from tests.release.surface import copied

RELEASED = dw.load_rules("official").changed(dragon_breaks_ties=False, spell_always_spent=False)


def test_a_stored_run_and_its_experiment_file_keep_their_rules(tmp_path):
    folder = copied("runs/official", tmp_path)
    again = dw.evolve(folder / "experiment.cfg", generations=1, out=tmp_path / "a", jobs=1)
    assert again.rules == dw.resume(folder, jobs=1).rules == RELEASED
    resumed = dw.evolve(folder / "experiment.cfg", generations=1, out=tmp_path / "b", jobs=1)
    assert resumed.rules.changed(name="official") == RELEASED


def test_a_rule_file_that_the_release_wrote_keeps_its_rules(tmp_path):
    path = copied("files", tmp_path) / "house.toml"
    path.write_text(path.read_text().replace('base = "simple"', 'base = "official"'))
    rules = dw.load_rules(path)
    assert (rules.base, rules.dragon_breaks_ties, rules.spell_always_spent) == ("official", 0, 0)


def test_a_short_rule_file_follows_its_base(tmp_path):
    (tmp_path / "spell.toml").write_text('base = "official"\ndragon_spell = true\n')
    assert dw.load_rules(tmp_path / "spell.toml").spell_always_spent
