"""What a person sees of a game in the terminal. It fits 80 columns."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Column, Table
from rich.text import Text

from dragonwood.formatting import chance_text, counted, estimate_text, listed
from dragonwood.game.cards import ONE_USE_EFFECTS
from dragonwood.game.game import Game
from dragonwood.game.moves import Move
from dragonwood.table.move_judge import Verdict
from dragonwood.table.narration import cards_text, move_text, name_text, worth
from dragonwood.table.parse_moves import terms_of
from dragonwood.table.review import Mistake

HELP = """\
Each turn, reload (draw a card) or attack one card in the landscape. Roll a die
for each card you play; reach the target's value to capture it. After a miss you
keep the cards, but discard one. Most points wins; most creatures earns a bonus.
A strike is numbers in a row, a stomp one number, and a scream one colour.
Cards are r(ed), o(range), g(reen), b(lue) or p(urple), and a number.

  3                          play move 3 of the list
  r                          reload
  ants r4 b4                 attack Fire Ants with these cards
  strike troll r3 g4 + bolt  name the kind of attack, or add one-use cards
  ants                       list the attacks on Fire Ants
  r4                         discard or pass this card, when asked to
  more                       list every sort of move
  hint                       play the best moves out, and compare them
  table                      show the table again
  quit                       leave the game"""


def _table(*headings: str, framed: bool = False) -> Table:
    """A heading that starts with > is aligned to the right."""
    columns = (
        Column(h.lstrip(">"), justify="right" if h.startswith(">") else "left", overflow="fold")
        for h in headings
    )
    frame = box.ROUNDED if framed else None
    return Table(*columns, box=frame, header_style="dim", border_style="green")


def table_view(game: Game, names: Sequence[str], viewer: int, turn: int) -> RenderableType:
    decks = (
        f"deck {game.deck_number} of {game.rules.deck_passes}: {counted(game.deck_left, 'card')}"
    )
    if game.turns_left is not None:
        decks = "the last round"
    title = f"Your turn {turn} | {decks} | Dragonwood deck: {game.dragonwood_left}"
    seats = _table("player", ">points", ">creatures", ">cards", "enhancements")
    for seat, name in enumerate(names):
        counts = game.scores[seat], game.creatures[seat], len(game.hand(seat))
        style = "bold" if seat == viewer else None
        seats.add_row(Text(name), *map(str, counts), _enhancements(game, seat), style=style)
    landscape = _table("landscape", "worth", ">strike", ">stomp", ">scream", framed=True)
    for card in filter(None, game.landscape):
        helped = card.is_creature or game.rules.enhancements_help_enhancements
        values = (
            f"{value}-{bonus}" if bonus and helped else str(value)
            for value, bonus in zip(card.values, game.modifiers(viewer), strict=True)
        )
        landscape.add_row(name_text(card), worth(card), *values)
    return Group(
        Text(), Rule(Text(title, "bold"), style="green"), seats, landscape, hand_view(game, viewer)
    )


def _enhancements(game: Game, seat: int) -> Text:
    unspent, names = Counter(game.abilities(seat)), []
    for card in game.captured(seat):
        if card.kind == "enhancement" and (
            card.effect not in ONE_USE_EFFECTS or unspent[card.effect] > 0
        ):
            unspent[card.effect] -= 1
            names.append(name_text(card))
    return Text(", ").join(names)


def hand_view(game: Game, seat: int) -> Text:
    hand = game.hand(seat)
    if not hand:
        return Text(" Your hand is empty.")
    by_number = cards_text(sorted(hand, key=lambda card: card.number))
    return Text.assemble(" Your hand: ", cards_text(hand), ("\n by number: ", "dim"), by_number)


def _chance(game: Game, move: Move) -> Text:
    if not move.is_attack:
        return Text()
    chance = terms_of(game, move)[2]
    style = "green" if chance >= 2 / 3 else "yellow" if chance >= 1 / 3 else "red"
    return Text(chance_text(chance), style)


def menu_view(game: Game, moves: Mapping[int, Move]) -> RenderableType:
    if game.phase != "turn":
        choices = (
            Text.assemble((f" [{n}] ", "dim"), cards_text(m.cards)) for n, m in moves.items()
        )
        return Text(" ").join(choices)
    table = _table(">", "move", ">dice", ">need", ">chance")
    for number, move in moves.items():
        roll = [str(max(0, n)) for n in terms_of(game, move)[:2]] if move.is_attack else ["", ""]
        table.add_row(str(number), move_text(game, move), *roll, _chance(game, move))
    return table


def hint_view(game: Game, verdicts: Mapping[int, Verdict]) -> RenderableType:
    table = _table(">", "move", ">chance", ">win (95% interval)")
    for number, verdict in verdicts.items():
        win = estimate_text(verdict.win.mean, verdict.win.interval)
        table.add_row(str(number), move_text(game, verdict.move), _chance(game, verdict.move), win)
    best, *level = (number for number, verdict in verdicts.items() if verdict.may_be_best)
    doubt = f", though {listed(level)} cannot be told from it" if level else ""
    return Group(table, Text(f"Hint: move {best}{doubt}.", "bold"))


def result_view(game: Game, names: Sequence[str], viewer: int) -> RenderableType:
    table = _table("player", ">creatures", ">points", ">bonus", ">total", framed=True)
    shares, totals = game.win_shares, game.scores
    for seat in sorted(range(game.players), key=lambda s: (-totals[s], -game.creatures[s])):
        points = sum(card.points for card in game.captured(seat))
        counts = game.creatures[seat], points, totals[seat] - points, totals[seat]
        table.add_row(Text(names[seat]), *map(str, counts), style="bold" if shares[seat] else None)
    winners = [name for name, share in zip(names, shares, strict=True) if share]
    verb = "share the win" if len(winners) > 1 else "win" if shares[viewer] else "wins"
    dragons = sum(card.copies for card in game.rules.cards if card.kind == "dragon")
    taken = sum(c.kind == "dragon" for seat in range(game.players) for c in game.captured(seat))
    reason = "the dragons are captured" if dragons == taken > 0 else "the cards have run out"
    title = Rule(Text(f"Game over: {reason}", "bold"), style="green")
    return Group(Text(), title, table, Text(f"{listed(winners)} {verb}!", "bold"))


def review_view(mistakes: Sequence[Mistake]) -> RenderableType:
    if not mistakes:
        return Text("\nThe review found no move that clearly cost you anything.")
    parts: list[RenderableType] = [Text(), Rule("The moves that cost the most", style="green")]
    for mistake in mistakes:
        game, cost = mistake.decision.game, mistake.cost
        details = Table.grid(Column(style="dim", no_wrap=True), Column(), padding=(0, 2))
        details.add_row("  hand", cards_text(game.hand(game.actor)))
        details.add_row(
            "  landscape", Text(", ").join(map(name_text, filter(None, game.landscape)))
        )
        for label, move in (("  you chose", mistake.decision.move), ("  better", mistake.better)):
            chance = _chance(game, move)
            details.add_row(label, Text("  ").join([move_text(game, move), chance]))
        price = estimate_text(cost.mean, cost.interval)
        parts += [
            Text(f"Turn {mistake.decision.turn}: {price} off your chance of winning", "bold"),
            details,
        ]
    parts.append(
        Text("Judged on what you could see, not on how the dice fell; 95% intervals.", "dim")
    )
    return Group(*parts)
