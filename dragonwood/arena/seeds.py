"""Seeds for different purposes, so that no game serves two."""

import hashlib

_DERIVED = 1 << 62  # far above any seed that a person types


def stream_seed(seed: int, purpose: str) -> int:
    digest = hashlib.sha256(f"{seed}:{purpose}".encode()).digest()
    return _DERIVED | int.from_bytes(digest[:8]) % _DERIVED
