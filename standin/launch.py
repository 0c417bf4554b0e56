"""`python -m standin.launch ADDRESS MODULE [ARGUMENT ...]`: run a module with discord.py aimed at ADDRESS."""

import ipaddress
import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def loopback(address: str) -> yarl.URL:
    """Only a numeric address will do, since a name could resolve to anything."""
    try:
        url = yarl.URL(address)
        if url.scheme == "http" and ipaddress.ip_address(url.host or "").is_loopback:
            return url.origin()
    except ValueError:
        pass
    raise SystemExit(f"{address} is not a loopback address, such as http://127.0.0.1:8000")


def main() -> None:
    if len(sys.argv) < 3:
        raise SystemExit(__doc__)
    url, module = loopback(sys.argv[1]), sys.argv[2]
    Route.BASE = str(url / "api/v10")
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws") / "gateway"
    del sys.argv[1:3]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
