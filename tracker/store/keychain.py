"""Remembers a log's key in the system's keychain. Where there is none, nothing is remembered."""

from contextlib import suppress
from typing import TYPE_CHECKING

from tracker.errors import TidebookError
from tracker.files import write_file
from tracker.store.folder import Folder
from tracker.store.keys import Envelope, Key

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

SERVICE = "Tidebook"


def system_keychain() -> "KeyringBackend | None":
    """Named one by one, because keyring's own search also finds add-ons that write to a file."""
    from keyring.backends import SecretService, Windows, kwallet, macOS

    kinds = (macOS.Keyring, Windows.WinVaultKeyring, SecretService.Keyring, kwallet.DBusKeyring)
    return next((kind() for kind in kinds if kind.viable), None)


def has_keychain() -> bool:
    return system_keychain() is not None


def remember(folder: Folder, key: Key) -> None:
    keychain = system_keychain()
    if keychain is None:
        raise TidebookError("This computer has no system keychain to remember the passphrase in.")
    # The mark spares every other log the keychain's slow start, and its prompts.
    write_file(folder.keychain_mark, key.id.encode(), replace=True)
    try:
        keychain.set_password(SERVICE, key.id, key.secret.hex())
    except Exception as error:  # each system's keychain fails in its own way
        folder.keychain_mark.unlink()
        raise TidebookError("The system keychain refused to remember the passphrase.") from error


def remembered_id(folder: Folder) -> str | None:
    try:
        return folder.keychain_mark.read_text("ascii", errors="replace")
    except FileNotFoundError:
        return None


def recall(folder: Folder, envelope: Envelope) -> Key | None:
    if remembered_id(folder) == envelope.id and (keychain := system_keychain()):
        with suppress(Exception):  # locked or refused, so she is asked for the passphrase
            if secret := keychain.get_password(SERVICE, envelope.id):
                return Key(envelope, bytes.fromhex(secret))
    return None


def forget(folder: Folder) -> None:
    id = remembered_id(folder)
    if id is None:
        return
    if keychain := system_keychain():
        try:
            if keychain.get_password(SERVICE, id):
                keychain.delete_password(SERVICE, id)
        except Exception as error:
            raise TidebookError("The system keychain refused to forget the passphrase.") from error
    folder.keychain_mark.unlink()
