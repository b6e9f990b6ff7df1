"""A logged-in connection to an Orbcade server, as protocol.proto describes it."""

import hashlib
import select
import socket
import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

# Python's own ssl module has no TLS exporter, which logging in needs.
from OpenSSL import SSL, crypto

from orbcade.v1.protocol_pb2 import ClientMessage, Hello, Ping, ServerMessage

DEFAULT_PORT = 7480
MAX_FRAME_BYTES = 256 * 1024
PING_SECONDS = 2
SILENCE_SECONDS = 10


class Connection:
    def __init__(self, invite: str, key: Ed25519PrivateKey, name: str, password: str) -> None:
        parts = urlsplit(invite.strip())
        if parts.scheme != "orbcade" or not parts.hostname or not parts.fragment:
            raise ValueError("an invite is orbcade://HOST:PORT/ROOM#FINGERPRINT; ROOM is optional")
        self.room = parts.path.strip("/")

        plain = socket.create_connection((parts.hostname, parts.port or DEFAULT_PORT), 10)
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        plain.setblocking(True)
        context = SSL.Context(SSL.TLS_CLIENT_METHOD)
        context.set_min_proto_version(SSL.TLS1_3_VERSION)
        self._tls = SSL.Connection(context, plain)
        self._tls.set_connect_state()
        self._tls.do_handshake()
        if self._fingerprint() != parts.fragment.lower():
            raise ConnectionError("the server's key is not the one in the invite")

        exported = self._tls.export_keying_material(b"EXPORTER-orbcade-login", 32)
        hello = Hello(
            protocol=1,
            public_key=key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw),
            signature=key.sign(b"orbcade login v1" + exported),
            name=name,
            password=password,
        )
        self.send(ClientMessage(hello=hello))
        answer = self.receive()
        if not answer.HasField("welcome"):
            raise ConnectionError(answer.error.message)

    def send(self, message: ClientMessage) -> None:
        body = message.SerializeToString()
        self._tls.sendall(len(body).to_bytes(4, "big") + body)
        self._last_sent = time.monotonic()

    def receive(self) -> ServerMessage:
        """Waits for the next message, and keeps the connection alive meanwhile."""
        length = int.from_bytes(self._read(4), "big")
        if length > MAX_FRAME_BYTES:
            raise ConnectionError(f"the server sent a frame of {length} bytes")
        message = ServerMessage()
        message.ParseFromString(self._read(length))
        return message

    def _read(self, count: int) -> bytes:
        data = b""
        deadline = time.monotonic() + SILENCE_SECONDS
        while len(data) < count:
            if time.monotonic() > deadline:
                raise ConnectionError("the server has fallen silent")
            if time.monotonic() > self._last_sent + PING_SECONDS:
                self.send(ClientMessage(ping=Ping()))
            if self._tls.pending() or select.select([self._tls], [], [], 0.5)[0]:
                data += self._tls.recv(count - len(data))
        return data

    def _fingerprint(self) -> str:
        shown = self._tls.get_peer_certificate()
        if shown is None:
            raise ConnectionError("the server has no certificate")
        der = crypto.dump_publickey(crypto.FILETYPE_ASN1, shown.get_pubkey())
        return hashlib.sha256(der).hexdigest()
