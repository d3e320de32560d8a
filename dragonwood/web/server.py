"""Binding an address and serving the site there."""

import re
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

import dragonwood as dw
from dragonwood.arena.backends.compute import Compute
from dragonwood.runs.game_records import browser_folder
from dragonwood.web.app import create_app
from dragonwood.web.guard import is_loopback
from dragonwood.web.site import Site

FIRST_PORT = 8642
PORTS_TRIED = 20
MOST_CONNECTIONS = 256
_EVERY_ADDRESS = ("0.0.0.0", "::")


def access(host: str, token: str | None) -> tuple[str | None, list[str]]:
    """The token that the site needs, and the names that it answers to besides loopback's."""
    if token is not None and not re.fullmatch(r"[\w-]{16,200}", token, re.ASCII):
        raise dw.InputError("A token is 16 to 200 letters, digits, hyphens or underscores.")
    if is_loopback(host):
        return token, []
    machine = socket.gethostname()
    shown = machine if host in _EVERY_ADDRESS else host
    return token or secrets.token_urlsafe(18), [shown, machine, f"{machine}.local"]


def serve(
    folder: Path,
    *,
    host: str,
    port: int | None,
    token: str | None,
    plugins: bool,
    jobs: int | None,
    most_runs: int,
    ready: Callable[[str], None],
) -> None:
    """Calls `ready` with the site's address, and serves until Ctrl-C."""
    jobs = Compute(jobs).jobs  # refused now, and not at the first request
    token, names = access(host, token)
    app = create_app(Site(folder, browser_folder(), plugins, jobs, most_runs), token, names)
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
    )
    config.load()  # so that the first page need not wait for it
    with _listen(host, port) as listener:
        shown = names[0] if names else host
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        ready(address + (f"?token={token}" if token else ""))
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    if not host.strip() or not 0 <= (port or 0) < 2**16:
        raise dw.InputError("--host needs an address, and --port a number from 0 to 65,535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Python makes an IPv6 socket refuse IPv4 unless it is told otherwise.
    both = host == "::" and socket.has_dualstack_ipv6()
    for number in range(FIRST_PORT, FIRST_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, number), family=family, dualstack_ipv6=both)
        except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
            cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        else:
            # Or else a reply's body waits 40 ms for its header to be acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise dw.InputError(f"Cannot serve at {host}, port {number}: {cause}. Try another --port.")
