"""Reads email: one message, or an mbox with one message in memory at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from newsline.sources.dialect import Dialect
from newsline.sources.documents.forwarding import forward_in
from newsline.sources.markup import plain_text
from newsline.sources.opening import Reading
from newsline.sources.record import article_from_fields
from newsline_models.errors import InputError
from newsline_models.records import Article

if TYPE_CHECKING:
    from email.message import EmailMessage, MIMEPart

MAX_MESSAGE_BYTES = 64 * 2**20  # with its attachments
HEADERS = re.compile(r"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
HEADER_NAME = re.compile(r"^([!-9;-~]+):", re.MULTILINE)
SENDER = re.compile(r"^From:.*(?:\n[ \t].*)?@", re.MULTILINE | re.IGNORECASE)
# A typed note may start with "From:" and "Date:" too, but has none of these.
MACHINE_HEADERS = frozenset(
    {"mime-version", "message-id", "received", "return-path", "content-transfer-encoding"}
)
SEPARATOR = re.compile(rb"From (?:\S* +.{0,40}\d\d:\d\d.{0,30})?\s*$")
QUOTED_FROM = re.compile(rb">+From ")
PADDED_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")  # MIME allows it, but Python keeps the "="
ENCRYPTED = re.compile(r"multipart/encrypted|application/(?:x-)?pkcs7-mime")
PGP = "-----BEGIN PGP MESSAGE-----"
SIGNATURE_MARK = "--\ufffc"  # stands for the line "-- ", whose last space would be lost
SIGNATURE = re.compile(f"^{SIGNATURE_MARK}$", re.MULTILINE)
NOTE_CHARACTERS = 600
HTML_TITLE = re.compile(r"<title>[^<]*</title>", re.IGNORECASE)
# A text part that is far shorter than the HTML only says "View this email in your browser".
STUB_CHARACTERS, STUB_RATIO = 300, 2


def is_mail(head: str) -> bool:
    if not (headers := HEADERS.match(head)):
        return False
    names = {name.lower() for name in HEADER_NAME.findall(headers[0])}
    has_signs = bool(names & MACHINE_HEADERS or SENDER.search(headers[0]))
    return has_signs and len(names) > 1 and bool(names & {"from", "subject", "received"})


def is_mbox(head: str) -> bool:
    first, _, rest = head.partition("\n")
    return bool(SEPARATOR.match(f"{first[:300]} ".encode()) and HEADERS.match(rest))


def read_mbox(content: IO[bytes], name: str, dialect: Dialect) -> Iterator[Reading]:
    for number, message in enumerate(_messages(content), start=1):
        try:
            if len(message) > MAX_MESSAGE_BYTES:
                raise InputError(f"it is over the limit of {MAX_MESSAGE_BYTES // 2**20} MB")
            yield read_mail(message, dialect)
        except InputError as error:
            yield InputError(f"{name}, message {number}: {error}")


def _messages(content: IO[bytes]) -> Iterator[bytes]:
    """The `mailbox` module needs a file on disk, and splits at any sentence that starts "From"."""
    message, separator = bytearray(), b""
    while line := content.readline(2**16):
        if separator and HEADER_NAME.match(line.decode("latin-1")):
            if message.strip():
                yield bytes(message)
            message, separator = bytearray(), b""
        kept, separator = separator, line if SEPARATOR.match(line) else b""
        if len(message) <= MAX_MESSAGE_BYTES:
            message += kept + (b"" if separator else line[bool(QUOTED_FROM.match(line)) :])
    if message.strip():
        yield bytes(message)


def read_mail(content: bytes, dialect: Dialect) -> Article:
    from email import message_from_bytes, policy

    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")
    if b"quoted-printable" in content.lower():
        content = PADDED_BREAK.sub(b"=", content)
    try:
        fields = _fields(message_from_bytes(content.lstrip(), policy=policy.default))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # the header parser raises many kinds on malformed input
        raise InputError("it is damaged, and cannot be read as an email") from error
    return article_from_fields(fields, dialect=dialect.unmapped(), strict_times=False)


def _fields(message: EmailMessage) -> dict[str, str]:
    raw = {name.lower(): " ".join(str(value).split()) for name, value in message.raw_items()}
    text = _body(message)
    if ENCRYPTED.fullmatch(message.get_content_type()) or text.startswith(PGP):
        raise InputError("it is encrypted; save the decrypted message")
    fields = {
        "id": raw.get("message-id", "").removeprefix("<").partition(">")[0],
        "title": " ".join(str(message["subject"] or "").split()),
        "source": _sender(message),
        "published": raw.get("date", ""),
        "text": text,
    }
    return _with_forward(fields, message)


def _with_forward(fields: dict[str, str], message: EmailMessage) -> dict[str, str]:
    """After a short note, the forwarded message is the article, and has its own date."""
    forward = forward_in(fields["text"], fields["title"])
    note = _unsigned(forward.note if forward else fields["text"])
    attached = (p for p in message.iter_attachments() if p.get_content_type() == "message/rfc822")
    if forward:
        inner = forward.fields | {"text": _unsigned(forward.fields["text"])}
    elif part := next(attached, None):
        inner = _fields(part.get_content())
    else:
        return fields | {"text": note}
    if len(note) > NOTE_CHARACTERS:  # both count, and no one date fits them both
        return fields | {"text": f"{note}\n\n{inner['text']}", "published": ""}
    return fields | {name: value for name, value in inner.items() if value or name == "published"}


def _unsigned(text: str) -> str:
    return SIGNATURE.split(text)[0].strip()


def _sender(message: EmailMessage) -> str:
    for sender in getattr(message["from"], "addresses", ()):
        name: str = sender.display_name or sender.addr_spec.strip('"<>')
        # Unlike other headers, an address keeps raw UTF-8 as escaped bytes.
        return name.encode(errors="surrogateescape").decode(errors="replace")
    return ""


def _body(message: MIMEPart) -> str:
    plain, rich = (message.get_body(preferencelist=(kind,)) for kind in ("plain", "html"))
    text = _plain(plain) if plain else ""
    if rich and len(text) < STUB_CHARACTERS:
        prose = plain_text(HTML_TITLE.sub("", _decoded(rich)))
        text = prose if len(prose) > STUB_RATIO * len(text) else text
    return text


def _plain(part: MIMEPart) -> str:
    text = _decoded(part).replace("\n-- \n", f"\n{SIGNATURE_MARK}\n")
    if str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^ ", "", text).replace(" \n\n", "\n\n").replace(" \n", joint)
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def _decoded(part: MIMEPart) -> str:
    from w3lib.encoding import html_to_unicode

    if encoding := part["content-transfer-encoding"]:
        # With a space or a comment after the name, Python would leave the text encoded.
        part.replace_header("content-transfer-encoding", encoding.cte)
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    charset = part.get_content_charset()
    declared = None if charset in (None, "us-ascii") else f"text/plain; charset={charset}"
    return html_to_unicode(declared, content)[1].replace("\r\n", "\n").replace("\r", "\n")
