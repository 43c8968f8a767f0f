"""The addresses at which phones can reach this machine."""

from functools import lru_cache
from ipaddress import ip_address

import ifaddr
import segno

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "vethernet",
    "virtualbox",
    "vmware",
    "utun",
    "tun",
    "wsl",
)


def lan_addresses(host: str) -> list[str]:
    """The likeliest first. Adapters are only listed: no socket is opened."""
    if host not in ("", "0.0.0.0", "::"):
        return [] if is_local(host) else [host]
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def is_local(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@lru_cache(maxsize=256)
def qr_svg(url: str) -> str:
    code = segno.make(url, error="l", micro=False)
    return code.svg_inline(dark="#14110f", light="#f1e8d8", border=3, omitsize=True, svgclass=None, lineclass=None)
