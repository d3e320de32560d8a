# The public API. A line here exports a name, both to type checkers and, lazily, at run time.

from dragonwood.analysis.grid_results import GridResult as GridResult
from dragonwood.analysis.grid_results import load_grid as load_grid
from dragonwood.analysis.tournament import TournamentResult as TournamentResult
from dragonwood.api.advise import advise as advise
from dragonwood.api.compare import evaluate as evaluate
from dragonwood.api.compare import match as match
from dragonwood.api.compare import replay as replay
from dragonwood.api.compare import tournament as tournament
from dragonwood.api.figures import plot as plot
from dragonwood.api.figures import report as report
from dragonwood.api.grid import grid as grid
from dragonwood.api.inspect import Option as Option
from dragonwood.api.inspect import encode as encode
from dragonwood.api.inspect import input_names as input_names
from dragonwood.api.inspect import load_network as load_network
from dragonwood.api.inspect import options as options
from dragonwood.api.inspect import policy as policy
from dragonwood.api.odds import odds as odds
from dragonwood.api.rule_sets import RulesResult as RulesResult
from dragonwood.api.rule_sets import rules as rules
from dragonwood.api.status import status as status
from dragonwood.api.sweeps import sweep as sweep
from dragonwood.api.train import evolve as evolve
from dragonwood.api.train import resume as resume
from dragonwood.arena.matches import MatchResult as MatchResult
from dragonwood.errors import InputError as InputError
from dragonwood.game.cards import Card as Card
from dragonwood.game.game import Game as Game
from dragonwood.game.game import Outcome as Outcome
from dragonwood.game.moves import Adventurer as Adventurer
from dragonwood.game.moves import Move as Move
from dragonwood.game.rule_files import load_rules as load_rules
from dragonwood.game.rules import Rules as Rules
from dragonwood.networks.network import Network as Network
from dragonwood.notices import DragonwoodWarning as DragonwoodWarning
from dragonwood.plugins.loading import feature as feature
from dragonwood.plugins.loading import reward as reward
from dragonwood.reports.replay import Replay as Replay
from dragonwood.table.session import Session as Session
from dragonwood.training.storage.run_folder import Run as Run
from dragonwood.training.storage.run_folder import load_run as load_run
from dragonwood.training.storage.sweep_folder import Sweep as Sweep
from dragonwood.training.storage.sweep_folder import load_sweep as load_sweep

__version__: str
