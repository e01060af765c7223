"""The socket that the server listens on, and the names by which it can be reached."""

import ipaddress
import socket

import ifaddr

from rulewright.errors import InputError
from rulewright.web.guard import ANY_ADDRESS


class Listener:
    def __init__(self, host: str, port: int) -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self.socket = socket.create_server((host, port), family=family)
        except (OSError, TypeError) as error:
            told = getattr(error, "strerror", None) or "there is no such address"
            cause = told.partition(" (while attempting")[0]
            raise InputError(f"cannot listen on {host}, port {port}: {cause}") from None
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        bound, self._port = self.socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_private = address.is_loopback
        self.names = {"localhost", host.lower()}
        if not self.is_private:
            machine = socket.gethostname().lower()
            self.names |= {ANY_ADDRESS, machine, f"{machine}.local"}
        loopback = "::1" if ":" in host else "127.0.0.1"
        self.origin = self._origin(loopback if address.is_unspecified else host)
        self.origin_for_others = self._origin(
            _on_the_network() or loopback if address.is_unspecified else host
        )

    def _origin(self, host: str) -> str:
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"


def _on_the_network() -> str | None:
    """This machine's address, preferring the range that home routers give out."""
    found = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [each for each in found if not each.startswith(("127.", "169.254."))]
    return min(usable, key=lambda each: not each.startswith("192.168."), default=None)
