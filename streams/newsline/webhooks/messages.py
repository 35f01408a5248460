"""Builds the messages sent to webhooks. A message keeps its id when it is retried."""

from __future__ import annotations

from dataclasses import dataclass

import msgspec

from newsline.delivery.alerts import Filtered
from newsline.store.connection import Store
from newsline.store.timelines import read_entity_states
from newsline.store.webhooks import WebhookEntry
from newsline.webhooks import slack
from newsline.webhooks.signing import message_id


@dataclass(frozen=True)
class Message:
    id: str
    body: bytes


def update_message(store: Store, webhook: WebhookEntry, seen: Filtered) -> Message | None:
    """Returns None if the update has nothing to send to this webhook."""
    if seen.is_empty:
        return None
    update = seen.update
    id_ = message_id(webhook.id, "update", update.entity, update.cursor)
    if webhook.format == "slack":
        return Message(id_, slack.body(slack.alert_text(seen, _name(store, update.entity))))
    return Message(id_, msgspec.json.encode({"type": "update", **msgspec.to_builtins(update)}))


def reset_message(store: Store, webhook: WebhookEntry, entity: str | None, cursor: str) -> Message:
    """Builds a message that tells the receiver to read timelines again.

    It replaces the entity's update at `cursor`. If `entity` is None, it replaces all the updates
    that were lost after the journal position `cursor`.
    """
    id_ = message_id(webhook.id, "reset", entity or "", cursor)
    if webhook.format == "slack":
        return Message(id_, slack.body(slack.reset_text(entity and _name(store, entity))))
    reset = {"type": "reset", "schema": 1, "entity": entity, "cursor": entity and cursor}
    return Message(id_, msgspec.json.encode(reset))


def _name(store: Store, entity: str) -> str:
    return read_entity_states(store, {entity: ()})[entity].head.entity(entity).name or entity
