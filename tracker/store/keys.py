"""A random data key, and the envelope in which her passphrase and her recovery key each wrap it."""

import base64
import hashlib
import secrets
import unicodedata
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, json
from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import Aead

from tracker.errors import TidebookError

ID_BYTES = 16  # the size of SQLCipher's salt
RECOVERY_BYTES = 20
LOOKALIKES = str.maketrans("018", "OIB")  # base 32 has only the letters


class WrongPassphrase(TidebookError):
    pass


class Cost(Struct, frozen=True):
    """Of Argon2id. The limits keep a file from outside from asking for minutes or gigabytes."""

    passes: Annotated[int, Meta(ge=1, le=32)]
    memory: Annotated[int, Meta(ge=2**13, le=2**30)]  # bytes


COST = Cost(passes=6, memory=64 * 2**20)  # RFC 9106's choice for small memory, at twice the passes


class Wrapped(Struct, frozen=True, tag="wrapped"):
    cost: Cost
    salt: Annotated[bytes, Meta(min_length=argon2id.SALTBYTES, max_length=argon2id.SALTBYTES)]
    by_passphrase: bytes
    by_recovery_key: bytes


class Bare(Struct, frozen=True, tag="bare"):
    """She chose no passphrase."""

    key: Annotated[bytes, Meta(min_length=Aead.KEY_SIZE, max_length=Aead.KEY_SIZE)]


@dataclass(frozen=True)
class Envelope:
    """Never changed once made, so its hash both names it and proves it whole."""

    text: bytes = field(repr=False)
    content: Wrapped | Bare = field(repr=False)

    @property
    def id(self) -> str:
        return hashlib.blake2b(self.text, digest_size=ID_BYTES).hexdigest()

    @property
    def has_passphrase(self) -> bool:
        return isinstance(self.content, Wrapped)

    def open(self, passphrase: str | None) -> "Key | None":
        content = self.content
        if isinstance(content, Bare):
            return Key(self, content.key)
        if not passphrase:
            return None
        return self._unwrap(content.by_passphrase, _stretch(passphrase, content.salt, content.cost))

    def recover(self, recovery_key: str) -> "Key | None":
        content = self.content
        if isinstance(content, Bare):
            return None
        return self._unwrap(content.by_recovery_key, _digest(recovery_key, content.salt))

    def _unwrap(self, wrapped: bytes, wrapping_key: bytes) -> "Key | None":
        try:
            return Key(self, Aead(wrapping_key).decrypt(wrapped))
        except CryptoError:
            return None


@dataclass(frozen=True)
class Key:
    envelope: Envelope
    secret: bytes = field(repr=False)

    @property
    def id(self) -> str:
        return self.envelope.id


def read_envelope(text: bytes) -> Envelope | None:
    try:
        return Envelope(text, json.decode(text, type=Wrapped | Bare))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def new_key(passphrase: str | None) -> tuple[Key, str | None]:
    """With its recovery key, if there is a passphrase to forget."""
    secret = secrets.token_bytes(Aead.KEY_SIZE)
    content: Wrapped | Bare = Bare(secret)
    recovery_key = None
    if passphrase is not None:
        if not passphrase.strip():
            raise TidebookError("A passphrase cannot be empty.")
        letters = base64.b32encode(secrets.token_bytes(RECOVERY_BYTES)).decode()
        recovery_key = "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))
        salt = secrets.token_bytes(argon2id.SALTBYTES)
        content = Wrapped(
            COST,
            salt,
            by_passphrase=bytes(Aead(_stretch(passphrase, salt, COST)).encrypt(secret)),
            by_recovery_key=bytes(Aead(_digest(recovery_key, salt)).encrypt(secret)),
        )
    return Key(Envelope(json.encode(content), content), secret), recovery_key


def _stretch(passphrase: str, salt: bytes, cost: Cost) -> bytes:
    # Systems differ in whether "é" arrives as one character or two.
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return argon2id.kdf(Aead.KEY_SIZE, typed, salt, cost.passes, cost.memory)


def _digest(recovery_key: str, salt: bytes) -> bytes:
    """A recovery key is random, so it needs no stretching."""
    letters = "".join(filter(str.isalnum, recovery_key)).upper().translate(LOOKALIKES)
    return hashlib.blake2b(letters.encode(), digest_size=Aead.KEY_SIZE, salt=salt).digest()
