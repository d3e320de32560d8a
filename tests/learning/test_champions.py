from dragonwood.learning import champions
from dragonwood.learning.champions import validation_is_due
from dragonwood.learning.methods.protocol import Generation
from dragonwood.networks.network import Network


def test_a_long_gap_does_not_leave_the_first_generations_champion_standing():
    def due(every):
        return [number for number in range(1, 701) if validation_is_due(number, every)]

    assert due(300) == [1, 16, 32, 64, 128, 256, 300, 600]
    assert due(5)[:6] == [1, 5, 10, 15, 20, 25]


def test_a_size_that_is_outgrown_keeps_its_last_nominee():
    old, new = (Network.dense("rich", seed=seed) for seed in (1, 2))
    hall = champions.Hall()
    for size, network in ((400, old), (600, new)):
        hall = champions.nominate(hall, Generation([network], [0.0], 1, front={size: network}), 1)
    assert hall.front_nominees == {400: old, 600: new}
