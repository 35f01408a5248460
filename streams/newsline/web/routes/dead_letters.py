"""Reading dead letters, sending them again and dismissing them."""

from __future__ import annotations

import msgspec
from fastapi import APIRouter, HTTPException, Response

from newsline.broker import resending
from newsline.broker.dead_letters import DeadLetter
from newsline.web.backend import Shared
from newsline.web.replies import answers, reply
from newsline.web.routes.entities import MAX_LIMIT, Limit, Offset
from newsline_models.errors import InputError

UNKNOWN = "There is no such dead letter. It may have been sent again or dismissed."

router = APIRouter(prefix="/v1/dead-letters", tags=["dead letters"])


class DeadLetterPage(msgspec.Struct, frozen=True, omit_defaults=True):
    dead_letters: list[DeadLetter]
    total: int
    next_page: str | None = None


@router.get("", responses=answers(DeadLetterPage))
def list_dead_letters(backend: Shared, limit: Limit = 100, start: Offset = 0) -> Response:
    """The latest first."""
    with backend.broker() as broker:
        found = list(resending.waiting_letters(broker))[::-1]
    end = start + min(limit, MAX_LIMIT)
    return reply(
        DeadLetterPage(found[start:end], len(found), str(end) if end < len(found) else None)
    )


@router.get("/{letter_id}", responses=answers(resending.WholeLetter))
def read_dead_letter(letter_id: str, backend: Shared) -> Response:
    with backend.broker() as broker:
        if (letter := resending.whole_letter(broker, letter_id)) is None:
            raise HTTPException(404, UNKNOWN)
    return reply(letter)


@router.post("/{letter_id}/resend", status_code=204)
def resend_dead_letter(letter_id: str, backend: Shared) -> Response:
    """Sends the record back to its stage. If it fails again, it becomes a new dead letter."""
    with backend.broker() as broker:
        outcome = resending.resend(broker, [letter_id])
    if outcome.unfit:
        raise InputError("It cannot be sent again, because the original record is incomplete.")
    if not outcome.count:
        raise HTTPException(404, UNKNOWN)
    return Response(status_code=204)


@router.delete("/{letter_id}", status_code=204)
def dismiss_dead_letter(letter_id: str, backend: Shared) -> Response:
    """Deletes the dead letter. The record stays in the topic that it came from."""
    with backend.broker() as broker:
        if not resending.dismiss(broker, [letter_id]):
            raise HTTPException(404, UNKNOWN)
    return Response(status_code=204)
