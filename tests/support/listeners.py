"""A web server of the test's own, and a resolver that never asks the network."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_network

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, self.headers, body))
        self.server.answer(self)

    def log_message(self, *arguments):
        pass


class Listener(HTTPServer):
    status = 200

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests = []

    def answer(self, handler):
        handler.send_response(self.status)
        handler.send_header("Location", "/elsewhere")
        handler.end_headers()
        handler.wfile.write(b"words from the other end")


@contextmanager
def listening(context=None):
    with Listener() as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Network:
    """`names` answers every look-up. Only the listeners in `open_ports` can be connected to."""

    def __init__(self):
        self.names, self.asked, self.dialed, self.open_ports = {}, [], [], set()

    def getaddrinfo(self, host, port, *arguments, **options):
        self.asked.append(host)
        if host not in self.names:
            raise socket.gaierror
        return [(0, socket.SOCK_STREAM, 0, "", (one, port)) for one in self.names[host]]

    def create_connection(self, address, timeout, source=None):
        self.dialed.append(address)
        if address[0] != "127.0.0.1" or address[1] not in self.open_ports:
            raise ConnectionRefusedError
        link = socket.socket()
        link.settimeout(timeout)
        link.connect(address)
        return link


@pytest.fixture
def network(monkeypatch):
    mock = Network()
    monkeypatch.setattr(socket, "getaddrinfo", mock.getaddrinfo)
    monkeypatch.setattr(socket, "create_connection", mock.create_connection)
    return mock


@pytest.fixture
def listener(network, settings):
    """At `listener.url`, on a network that the operator has allowed."""
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
    with listening() as server:
        network.names["hooks.example"] = ["127.0.0.1"]
        network.open_ports.add(server.server_port)
        server.url = f"http://hooks.example:{server.server_port}/in?token=t0ken"
        yield server
