from dragonwood.jit.simd import divided


def test_dividing_by_multiplying_gives_every_bit():
    for divisor in range(1, 65):
        assert [divided.py_func(n, divisor) for n in range(256)] == [
            n / divisor for n in range(256)
        ]
