"""Every built-in feature: its name, its meaning, and its row in the table of inputs.

All are clipped to [0, 1]. "Expected" ones are multiplied by the chance of the capture.
"""

from dragonwood.games.dragonwood.rules.cards import SIMPLE_CARDS

MEANINGS: dict[str, str] = {}
MOST_USER_FEATURES = 32


def _feature(name: str, meaning: str) -> int:
    MEANINGS[name] = meaning
    return len(MEANINGS) - 1


def _family(meaning: str, *names: str) -> int:
    return [_feature(name, meaning) for name in names][0]  # noqa: RUF015


def _by_kind(name: str, meaning: str) -> int:
    return _family(meaning, *(name.format(kind) for kind in ("strike", "stomp", "scream")))


def card_feature(card_name: str) -> str:
    """A card's name as it is spelt in the names of inputs."""
    return card_name.lower().replace("'", "").replace(" ", "_")


SIZE = _feature("size", "dice rolled / 6")
VALUE = _feature("value", "the target's printed value / 15")
POINTS = _feature("points", "the target's points / 7")
GRANTS = _by_kind("grants_{}", "the modifier that the target would grant / 2")
SCORES = _family(
    "points so far / 50: own, then in turn order",
    "own_score",
    "next_score",
    "across_score",
    "last_score",
)
DRAGONS_LEFT = _feature("dragons_left", "dragons uncaptured / 2")

HAND_CARDS = _family(
    "1 if played, 0.5 if in hand",
    *(f"{c}_{n}" for c in ("red", "orange", "green", "blue", "purple") for n in range(1, 13)),
)
NAMED_CARDS = tuple(sorted(card.name for card in SIMPLE_CARDS))
LANDSCAPE_CARDS = _family(
    "1 if the target, 0.5 if in the landscape", *map(card_feature, NAMED_CARDS)
)

FIRST_RICH = len(MEANINGS)
# What the option is:
IS_RELOAD = _feature("is_reload", "1 for a reload")
IS_DISCARD = _feature("is_discard", "1 for a discard or a pass")
IS_SPELL = _feature("is_spell", "1 for the Dragon Spell")
SPENDS = _family("1 if that one-use card is spent", "spends_bunny", "spends_potion", "spends_bolt")
CHANCE = _feature("chance", "the exact chance of the capture")
MISS_CHANCE = _feature("miss_chance", "the exact chance of a miss")
# What it gains:
EXPECTED_POINTS = _feature("expected_points", "points / 7")
LATE_POINTS = _feature("late_points", "expected_points x (1 - time_left)")
EXPECTED_CREATURE = _feature("expected_creature", "1 for a creature")
EXPECTED_DRAGON = _feature("expected_dragon", "1 for a dragon")
EXPECTED_BONUS = _by_kind("expected_{}_bonus", "the modifier granted / 2 x time_left")
EXPECTED_ABILITY = _family(
    "time_left, if the target is that card",
    "expected_bunny",
    "expected_potion",
    "expected_bolt",
    "expected_mushroom",
)
EXPECTED_RACE = _feature("expected_race", "how close the race for most creatures is")
EXPECTED_LEAD = _feature("expected_lead", "the rise in a smooth curve of the lead, over time left")
ENDS_AHEAD = _feature("ends_ahead", "chance x 1 if the last dragon would win the game")
ENDS_BEHIND = _feature("ends_behind", "chance x 1 if the last dragon would lose the game")
THREAT = _feature("threat", "rough chance that a rival takes the target within a round")
EXPECTED_DENIAL = _feature("expected_denial", "threat x the target's rough worth / 8")
# What it costs:
HASTE = _feature("haste", "how much higher the best chance at the target could be after one draw")
EXPECTED_CARDS = _feature("expected_cards", "cards spent / 6")
EARLY_CARDS = _feature("early_cards", "expected_cards x (1 - endgame)")
WASTED_RELOAD = _feature("wasted_reload", "1 for a reload on a full hand")
LAST_RELOAD = _feature("last_reload", "1 for a reload on the last turn")
RELOAD_GAIN = _feature("reload_gain", "for a reload, how much one more card adds to the prospect")
# The hand that is left, and what it lacks against the hand now:
_HAND_MEASURES = {
    "run": "longest run / 6",
    "same": "most cards of a number / 4",
    "colour": "most cards of a colour / 6",
    "power": "mean total of the best attack, with modifiers / 20",
    "pairs": "pairs of cards that could attack together / 16",
    "outs": "share of unseen cards that would enlarge a largest attack, summed over kinds / 2",
    "riches": "chance x worth after one draw, summed over the landscape / 16",
    "dragon": "best chance against a dragon that shows, after one draw",
    "prospect": "best chance x worth against another landscape card, after one draw / 8",
}
KEPT_CARDS = _feature("kept_cards", "cards left in hand / 9")
KEPT = min(
    _feature(f"kept_{name}", f"of the cards left: {text}") for name, text in _HAND_MEASURES.items()
)
LOST = min(
    _feature(f"lost_{name}", f"expected fall in kept_{name}, doubled") for name in _HAND_MEASURES
)
HAND_MEASURES = len(_HAND_MEASURES)
RUN, SAME, COLOUR, POWER, PAIRS, OUTS, RICHES, DRAGON_CHANCE, PROSPECT = range(HAND_MEASURES)
# The position, the same for every option:
HAND_SIZE = _feature("hand_size", "cards in hand / 9")
TIME_LEFT = _feature("time_left", "share of all the adventurer decks still to draw")
ENDGAME = _feature("endgame", "0 until 16 draws are left, rising to 1")
LAST_TURN = _feature("last_turn", "1 once the last deck has run out")
LEAD = _feature("lead", "0.5 + lead over the best rival, bonus included / 30")
CREATURE_LEAD = _feature("creature_lead", "0.5 + lead in creatures / 10")
OWN_MODIFIER = _by_kind("own_{}", "own modifier / 5")
OWN_ONE_USE = _feature("own_one_use", "one-use cards held / 3")
OWN_REROLL = _feature("own_reroll", "1 with the Mushroom")
RIVAL_HANDS = _feature("rival_hands", "rivals' mean hand size / 9")
RIVAL_MODIFIERS = _feature("rival_modifiers", "rivals' modifiers, summed / 12")
DRAGONWOOD_LEFT = _feature("dragonwood_left", "cards in the Dragonwood deck / 30")
LANDSCAPE_POINTS = _feature("landscape_points", "points in the landscape / 30")
LANDSCAPE_BONUS = _feature("landscape_bonus", "modifiers on offer in the landscape / 12")
LANDSCAPE_THREAT = _feature("landscape_threat", "threat x worth, summed over the landscape / 8")
DRAGONS_SHOWING = _feature("dragons_showing", "dragons in the landscape / 2")
DRAGON_NEXT = _feature("dragon_next", "the chance that the next card revealed is a dragon, doubled")
DRAGON_THREAT = _feature("dragon_threat", "the highest threat to a dragon, doubled")
SECOND_LEAD = _feature("second_lead", "0.5 + lead in points over the rivals' mean / 30")
# The rivals' pooled habits, and their number. No encoder has these unless `features` names them.
FIRST_HABIT = len(MEANINGS)
RIVAL_MISS_RATE = _feature("rival_miss_rate", "(rivals' misses + 1) / (their attacks + 4)")
RIVAL_ATTACK_RATE = _feature("rival_attack_rate", "(rivals' attacks + 4) / (their turns + 12)")
RIVAL_ATTACK_SIZE = _feature("rival_attack_size", "(rivals' dice + 12) / (their attacks + 4) / 6")
EMPTY_SEATS = _feature("empty_seats", "(4 - players) / 2")

# The race for the win; see race.py. A dot keeps these names apart from those of users' features.
FIRST_RACE = len(MEANINGS)
WIN_CHANCE = _feature("race.win_chance", "a rough chance of winning the game")
BONUS_CHANCE = _feature("race.bonus_chance", "a rough chance of ending with the most creatures")
STANDING = _feature("race.standing", "the share of the win if the game ended now")
CLOSE_LEAD = _feature("race.close_lead", "0.5 + lead over the best rival, bonus included / 12")
FAVOURITE_CHANCE = _feature("race.favourite_chance", "the favourite's rough chance of winning")
FAVOURITE_HAND = _feature("race.favourite_hand", "the favourite's hand size / 9")
FAVOURITE_MODIFIERS = _feature("race.favourite_modifiers", "the favourite's modifiers, summed / 9")
NEXT_HAND = _feature("race.next_hand", "the next rival's hand size / 9")
LARGEST_HAND = _feature("race.largest_hand", "the largest hand size of any rival / 9")
REVEAL_RISK = _feature("race.reveal_risk", "the threat to a middling card, if one were revealed")
EASY_CARDS = _feature("race.easy_cards", "landscape cards with a value of 5 or less / 3")
HORIZON = _feature("race.horizon", "the square root of the draws that the game may yet last / 9")
LAST_DRAWS = _feature("race.last_draws", "0 until 6 draws are left, rising to 1")
LAST_CARDS = _feature("race.last_cards", "0 until 5 Dragonwood cards are left, rising to 1")
LAST_DRAWER = _feature(
    "race.last_drawer", "in the last three rounds, seats to the one that would draw last / 3"
)
TO_PLAY = _feature("race.to_play", "in the last round, the turns after this one / 3")
FIRST_RACE_OPTION = len(MEANINGS)
EXPECTED_WIN = _feature("race.expected_win", "win_chance after the capture")
EXPECTED_SWING = _feature("race.expected_swing", "the rise in win_chance x 3")
EXPECTED_MOST = _feature("race.expected_bonus", "the rise in bonus_chance x 3")
EXPECTED_STANDING = _feature("race.expected_standing", "the rise in standing, in the last 12 draws")
EXPECTED_BLOCK = _feature(
    "race.expected_block", "the favourite's threat x its share of the rivals' odds x worth x 0.7"
)
EXPECTED_REVEAL = _feature("race.expected_reveal", "reveal_risk")
EXPECTED_LAST_CARDS = _feature("race.expected_last_cards", "last_cards")
NEXT_THREAT = _feature("race.next_threat", "rough chance that the next rival takes the target")

# What the hand that is left could become; see hand_potential.py.
_POTENTIALS = {
    "strike": "best prospect of a strike, after three draws x 1.5",
    "stomp": "best prospect of a stomp, after three draws x 1.5",
    "scream": "best prospect of a scream, after three draws x 1.5",
    "riches": "prospects after three draws, summed over the landscape / 2",
    "dragon": "best chance against a dragon that shows, after three draws",
    "follow_up": "best prospect with no draw, times its chance again x 2",
    "colour_pairs": "pairs of cards of one colour / 12",
    "number_pairs": "pairs of cards of one number / 5",
    "second_colour": "cards of the second commonest colour / 4",
    "neighbours": "pairs of numbers that are one or two apart / 10",
    "three_of_four": "runs of four numbers that lack at most one / 5",
    "four_of_five": "runs of five numbers that lack at most one / 3",
}
POTENTIALS = len(_POTENTIALS)
KEPT_POTENTIAL = min(
    _feature(f"hand.kept_{name}", f"of the cards left: {text}")
    for name, text in _POTENTIALS.items()
)
LOST_POTENTIAL = min(
    _feature(f"hand.lost_{name}", f"expected fall in hand.kept_{name}, doubled")
    for name in _POTENTIALS
)

FIRST_USER = len(MEANINGS)
ALWAYS_ZERO = FIRST_USER + MOST_USER_FEATURES
FIRST_NODE = ALWAYS_ZERO + 1
# The inputs that are the same for every option of a decision.
POSITION_ROWS = frozenset((*range(SCORES, HAND_CARDS), *range(HAND_SIZE, FIRST_RACE_OPTION)))
NAMES = tuple(MEANINGS)
ROWS = {name: row for row, name in enumerate(NAMES)}
