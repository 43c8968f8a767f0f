"""Other systems are played by stand-ins for their adapters and sockets."""

import errno
from unittest.mock import Mock

import click
import pytest
from ifaddr import IP, Adapter

from tests.support.web import make_app
from webapp.http.network import lan_addresses, listen

REAL = ["Intel(R) Wi-Fi 6 AX201 160MHz", "Realtek PCIe GbE Family Controller", "Fortune Ethernet", "en0", "eth0", "br0"]
VIRTUAL = [
    "Hyper-V Virtual Ethernet Adapter #2",
    "Microsoft Wi-Fi Direct Virtual Adapter",
    "Wi-Fi Direct",
    "VirtualBox Host-Only Ethernet Adapter",
    "TAP-Windows Adapter V9",
    "Tailscale Tunnel",
    "bridge100",
    "utun3",
    "vmenet0",
    "docker0",
    "br-5f3a",
    "wg0",
]


def first_address(monkeypatch, adapters):
    found = [Adapter(name, name, [IP(address, 24, name)]) for name, address in adapters.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    return lan_addresses("0.0.0.0")[0]


def test_the_qr_code_names_a_real_adapter(monkeypatch):
    for real in REAL:
        for virtual in VIRTUAL:
            assert first_address(monkeypatch, {virtual: "192.168.64.2", real: "10.0.0.7"}) == "10.0.0.7", (
                real,
                virtual,
            )


def test_the_lan_is_found_even_behind_a_virtual_switch(monkeypatch):
    assert first_address(monkeypatch, {VIRTUAL[0]: "192.168.86.20", VIRTUAL[3]: "192.168.56.1"}) == "192.168.86.20"


def test_a_port_taken_on_loopback_is_noticed_where_only_the_same_address_conflicts(monkeypatch):
    def create_server(address, **_):
        if address == ("127.0.0.1", 8000):
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return Mock(getsockname=lambda: address)

    monkeypatch.setattr("socket.create_server", create_server)
    listener, here = listen("0.0.0.0", [8000, 8001])
    assert (listener.getsockname(), here) == (("0.0.0.0", 8001), "http://127.0.0.1:8001")
    with pytest.raises(click.ClickException, match="already in use"):
        listen("0.0.0.0", [8000])


@pytest.mark.parametrize(
    ("host", "page", "allowed"),
    [
        ("club.test", "https://club.test", True),
        ("club.test:443", "https://club.test", True),
        ("club.test:8443", "https://club.test:8443", True),
        ("127.0.0.1:8000", "https://club.test", True),
        ("club.test", "https://evil.test", False),
        ("127.0.0.1:8000", "https://evil.test", False),
        ("club.test", "https://club.test:8443", False),
        ("club.test:8000", "https://club.test", False),
    ],
)
def test_an_allowed_name_works_through_a_tls_tunnel_and_other_sites_do_not(tmp_path, host, page, allowed):
    client, headers = make_app(tmp_path, allow_host=("Club.test",)).test_client(), {"Host": host, "Origin": page}
    socket = client.get("/socket.io/?EIO=4&transport=polling", headers=headers)
    form = client.post("/tables", data={"game": "sifrp"}, headers=headers)
    assert (socket.status_code, form.status_code) == ((200, 303) if allowed else (400, 403))
    assert not allowed or "Secure" in form.headers["Set-Cookie"]


def test_a_page_may_open_a_websocket_to_its_own_host(app):
    policy = app.test_client().get("/", headers={"Host": "192.168.1.5:8000"}).headers["Content-Security-Policy"]
    assert "connect-src 'self' ws://192.168.1.5:8000 wss://192.168.1.5:8000;" in policy
