import numpy as np
import pytest

import dragonwood as dw
from dragonwood.networks.ablation import without
from tests.networks.samples import EVERY_FUNCTION, real_options


@pytest.mark.parametrize("aggregation", EVERY_FUNCTION)
def test_a_frozen_input_scores_as_a_constant_column(aggregation):
    network, rows = EVERY_FUNCTION[aggregation], real_options()[:200]
    constants = {-1 - column: 0.01 * column for column in range(rows.shape[1]) if column % 3}
    frozen = rows.copy()
    frozen[:, [-1 - key for key in constants]] = list(constants.values())
    smaller = without(network, constants)
    assert not constants.keys() & {link.source for link in smaller.links}
    np.testing.assert_allclose(smaller.score(rows), network.score(frozen), rtol=0, atol=1e-9)


@pytest.mark.parametrize("aggregation", EVERY_FUNCTION)
def test_a_frozen_node_scores_as_a_constant_and_takes_its_feeders_along(aggregation):
    rest, output = [(2, 0, 0.7), (-2, 0, -1.5), (-3, 0, 0.4)], (0, 0.1, 1.3, "tanh", aggregation)
    network = dw.Network.wired("rich", [(-1, 1, 2.0), (1, 2, 1.0), *rest], [output])
    constant = dw.Network.wired("rich", rest, [output, (2, 0.25)])
    smaller, rows = without(network, {2: 0.25}), real_options()[:200]
    assert 1 not in {node.key for node in smaller.nodes}
    np.testing.assert_allclose(smaller.score(rows), constant.score(rows), rtol=0, atol=1e-12)
