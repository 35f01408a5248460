"""Prints a subscription's updates, all of them or as alerts."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import typer

from newsline.cli.output import print_json, text_width
from newsline.delivery.selection import Selection
from newsline.delivery.terminal import printable
from newsline.delivery.text import DATE_WIDTH, UpdateText, event_line
from newsline.errors import ServerError
from newsline_models.records import Update

if TYPE_CHECKING:
    from newsline.delivery.alerts import Filtered
    from newsline.store.connection import Store


class UpdatePrinter:
    def __init__(self, form: str) -> None:
        self._text = UpdateText(text_width()) if form == "text" else None

    def __call__(self, store: Store, update: Update) -> None:
        if self._text is None:
            print_json(update)
        else:
            typer.echo(self._text(update, _name(store, update) + " (upgrade)" * update.upgrade))


class AlertPrinter(UpdatePrinter):
    def __init__(
        self, form: str, selection: Selection, party: str | None, *, only_watched: bool
    ) -> None:
        from newsline.delivery.alerts import Alerts

        super().__init__(form)
        self._selection = selection
        self._party = party
        self._only_watched = only_watched
        self._alerts = Alerts()

    def __call__(self, store: Store, update: Update) -> None:
        """Raises ServerError, and then has printed nothing, if Redis is down."""
        if (alert := self._alert(store, update)) and not alert.is_empty:
            self._print(store, alert)

    def _alert(self, store: Store, update: Update) -> Filtered | None:
        from newsline.delivery.lookup import stored_names

        names, selection = stored_names(store, entities=tuple), self._selection
        if self._only_watched and not names.watch_of(update.entity):
            return None
        if self._party:
            selection = replace(selection, parties=names.party_ids(self._party))
        return self._alerts(store, selection, update)

    def _print(self, store: Store, alert: Filtered) -> None:
        update = alert.update
        if self._text is None:
            return print_json(update)
        typer.secho(printable(_name(store, update)), bold=True)
        for old in (alert.before[id_] for id_ in update.removes):
            line = f"- {old.date or 'undated':<{DATE_WIDTH}}  {printable(old.summary)} (withdrawn)"
            typer.secho(line, fg="red")
        for event in update.upserts:
            typer.echo(event_line(event, "~" if event.id in alert.before else "+", text_width()))
        return None


def _name(store: Store, update: Update) -> str:
    from newsline.store.timelines import read_entity_states

    with suppress(ServerError):
        head = read_entity_states(store, {update.entity: ()})[update.entity].head
        return head.entity(update.entity).name or update.entity
    return update.entity
