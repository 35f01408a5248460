"""A backup is an archive whose header also has the method's name and the configuration."""

from __future__ import annotations

from contextlib import suppress

import msgspec
from msgspec import Struct

from newsline.archive.origins import FileOrigin
from newsline.archive.writing import BACKUP_FIELD
from newsline.broker.connection import Broker
from newsline.configuration.contents import Configuration, install, read_configuration
from newsline.configuration.encryption import Envelope, enclosed
from newsline.configuration.mirror import mirror
from newsline.errors import ServerError, SetupError
from newsline.store.absorbed import lost
from newsline.store.connection import Store
from newsline.store.namespace import stored_fingerprint
from newsline_models.errors import InputError


class Backup(Struct, frozen=True, kw_only=True):
    method: str | None
    configuration: Envelope


def configuration_to_back_up(store: Store, broker: Broker) -> Configuration:
    """Raises rather than return what is left in a Redis that has lost data."""
    try:
        has_copy = mirror(store, broker)
    except ServerError:  # for example, Newsline may not create the topic
        has_copy = False
    except SetupError as error:
        raise SetupError(f"{error} A backup needs it too.") from error
    if not has_copy and lost(store, "link", broker.committed("link")):
        raise ServerError("Redis has lost data. Try again after `newsline status --wait`.")
    return read_configuration(store)


def backup_of(store: Store, configuration: Configuration) -> Backup:
    return Backup(method=method_in_charge(store), configuration=enclosed(configuration))


def method_in_charge(store: Store) -> str | None:
    return (stored_fingerprint(store) or "").partition(":")[0] or None


def read_backup(file: FileOrigin, name: str) -> Backup:
    if BACKUP_FIELD not in file.header:
        raise InputError(
            f"{name} is not a backup. Use `newsline replay` for an archive, and `newsline ingest` "
            "for articles."
        )
    try:
        return msgspec.convert(file.header[BACKUP_FIELD], Backup)
    except msgspec.ValidationError as error:
        raise InputError(f"{name}, line 1: the configuration is damaged: {error}") from error


def restore_entries(store: Store, broker: Broker, configuration: Configuration) -> None:
    """Call it once the timelines are built, or webhooks would announce all of history."""
    present = read_configuration(store).entries()
    install(store, (one for name, one in configuration.entries().items() if name not in present))
    with suppress(ServerError, SetupError):  # a worker copies it, or reports why it cannot
        mirror(store, broker)
