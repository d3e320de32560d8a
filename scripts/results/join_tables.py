"""Joins a network for each size of table into one file.

Usage: join_tables.py OUT FOR_2_SEATS FOR_3_SEATS FOR_4_SEATS
"""

import sys
from pathlib import Path

from dragonwood.networks.by_table import joined
from dragonwood.networks.files import load_network
from dragonwood.networks.network import save_network

out, *parts = map(Path, sys.argv[1:])
networks = dict(enumerate(map(load_network, parts), 2))
save_network(out, joined(networks), {"experiment": "overnight", "seed": 0})
