"""Finds a message that was forwarded in the text of another."""

from __future__ import annotations

import re
from typing import NamedTuple

FORWARD_SUBJECT = re.compile(r"\s*fwd?:", re.IGNORECASE)
MARKER = re.compile(r"^[-_> ]*(?:begin )?forwarded message[-_: ]*$", re.IGNORECASE | re.MULTILINE)
# Outlook writes only the headers, as it does above a quoted reply.
HEADERS = re.compile(
    r"^(?:(?:From|Date|Sent|Subject|To|Cc|Reply-To): .*\n\n?){3,}", re.IGNORECASE | re.MULTILINE
)
QUOTE_MARK = re.compile(r"^> ?", re.MULTILINE)


class Forward(NamedTuple):
    """`fields` are an Article's, and `note` is what the forwarder wrote."""

    note: str
    fields: dict[str, str]


def forward_in(text: str, subject: str) -> Forward | None:
    marker = MARKER.search(text)
    if not (marker or FORWARD_SUBJECT.match(subject)):
        return None
    rest = QUOTE_MARK.sub("", text[marker.end() :] if marker else text)
    if not (block := HEADERS.search(rest)):
        return None
    lines = (line.partition(": ") for line in block[0].splitlines() if line)
    headers = {name.lower(): value.strip() for name, _, value in lines}
    sender = headers.get("from", "")
    fields = {
        "title": headers.get("subject", ""),
        "source": (sender.partition("<")[0] or sender).strip(' "<>'),
        "published": (headers.get("date") or headers.get("sent", "")).replace(" at ", " "),
        "text": rest[block.end() :].strip(),
    }
    return Forward(text[: marker.start()] if marker else rest[: block.start()], fields)
