"""Who may use a dashboard."""

import ipaddress
import os
import secrets
import socket
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import quote

from gosim_core.errors import GosimError

SHORTEST_TOKEN = 12


@dataclass(frozen=True)
class Access:
    hosts: tuple[str, ...] = ("localhost",)  # the names it answers to, besides IP addresses
    token: str = ""  # empty where none is asked for
    accounts: tuple[str, ...] = ()  # e-mail patterns; where there are any, visitors sign in instead
    base_path: str = ""  # such as "/gosim"

    @classmethod
    def configured(cls, address: str, base_path: str = "") -> "Access":
        """From the environment. Anything that suggests other machines will connect calls for a token."""
        names, accounts = _listed("GOSIM_ALLOW_HOSTS"), _listed("GOSIM_LOGIN")
        base_path = f"/{base_path.strip('/')}".rstrip("/")
        token = os.environ.get("GOSIM_TOKEN", "")
        if 0 < len(token) < SHORTEST_TOKEN:
            raise GosimError(f"GOSIM_TOKEN is easy to guess: give it at least {SHORTEST_TOKEN} characters.")
        if not _is_loopback(address):
            machine = socket.gethostname().lower()
            names += (machine, f"{machine}.local", address.lower())
        if accounts or os.environ.get("GOSIM_NO_TOKEN") == "1":
            token = ""
        elif names or base_path:
            token = token or secrets.token_urlsafe(24)
        return cls(("localhost", *names), token, accounts, base_path)

    def answers_to(self, host: str) -> bool:
        """A hostile site can point its own name at this machine; it cannot do that with an IP address."""
        return _ip(host) is not None or any(fnmatchcase(host.rstrip("."), name) for name in self.hosts)

    def admits(self, email: str) -> bool:
        return bool(email) and any(fnmatchcase(email.lower(), pattern) for pattern in self.accounts)

    def url(self, address: str, port: int, scheme: str = "http") -> str:
        """The address to open, with the token."""
        ip = _ip(address)
        if not address or (ip and ip.is_unspecified):
            address = socket.gethostname().lower()
        elif ip and ip.version == 6:
            address = f"[{address}]"
        return f"{scheme}://{address}:{port}{self.base_path}/" + (
            f"?token={quote(self.token)}" if self.token else ""
        )


def _listed(variable: str) -> tuple[str, ...]:
    return tuple(os.environ.get(variable, "").lower().replace(",", " ").split())


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_loopback(address: str) -> bool:
    ip = _ip(address)
    return ip.is_loopback if ip else address == "localhost"
