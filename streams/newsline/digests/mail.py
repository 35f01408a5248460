"""Sends mail through the SMTP server that the settings name."""

from __future__ import annotations

import re
import smtplib
import socket
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, getaddresses, parseaddr
from urllib.parse import urlsplit

from newsline.errors import ServerError, SetupError
from newsline.outbound.causes import plain_cause
from newsline.settings import TlsFiles, is_loopback, secret, switch, variable
from newsline_models.errors import InputError

PORTS = {"smtp": 587, "smtps": 465}
TIMEOUT_SECONDS = 15
MAX_RECIPIENTS = 50
ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[a-zA-Z0-9.-]{1,253}", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class MailServer:
    host: str
    port: int
    sender: str
    has_tls: bool  # from the first byte
    starts_tls: bool
    username: str | None
    password: str | None = field(repr=False)

    @classmethod
    def from_environment(cls) -> MailServer:
        given, sender = variable("SMTP"), variable("SMTP_FROM")
        if not (given and sender):
            raise SetupError(
                "To send mail, set NEWSLINE_SMTP and NEWSLINE_SMTP_FROM for the server."
            )
        if not ADDRESS.fullmatch(parseaddr(sender)[1]):
            raise SetupError("NEWSLINE_SMTP_FROM must be a mail address.")
        with suppress(ValueError):
            url = urlsplit(given if "://" in given else f"smtp://{given}")
            if url.scheme in PORTS and url.hostname and "@" not in given:
                port, wanted = url.port or PORTS[url.scheme], switch("SMTP_TLS")
                return cls(
                    host=url.hostname,
                    port=port,
                    sender=sender,
                    has_tls=url.scheme == "smtps" or port == PORTS["smtps"],
                    starts_tls=not is_loopback(url.hostname) if wanted is None else wanted,
                    username=variable("SMTP_USERNAME"),
                    password=secret("SMTP_PASSWORD"),
                )
        raise SetupError(
            "NEWSLINE_SMTP must be like smtp://mail.example.org:587. "
            "Give the login in NEWSLINE_SMTP_USERNAME and NEWSLINE_SMTP_PASSWORD."
        )

    def send(self, to: Sequence[str], id_: str, subject: str, text: str, html: str) -> list[str]:
        """Returns the addresses that the server refused, if it took the mail for some others."""
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"], message["To"], message["Subject"] = self.sender, ", ".join(to), subject
        message["Message-ID"] = f"<{id_}@{parseaddr(self.sender)[1].partition('@')[2]}>"
        message["Date"], message["Auto-Submitted"] = formatdate(usegmt=True), "auto-generated"
        message.set_content(text)
        message.add_alternative(html, subtype="html")
        try:
            with closing(self._connect()) as server:
                if self.starts_tls and not self.has_tls:
                    server.starttls(context=TlsFiles.from_environment("SMTP").context())
                if self.username:
                    server.login(self.username, self.password or "")
                refused = server.send_message(message)
                with suppress(OSError):  # the mail is sent, even if the goodbye fails
                    server.quit()
        except (OSError, UnicodeError) as error:
            reason = _reason(error)
            raise ServerError(f"the mail server {self.host}:{self.port} {reason}") from error
        return sorted(refused)

    def _connect(self) -> smtplib.SMTP:
        place = self.host, self.port, socket.gethostname()
        if self.has_tls:
            context = TlsFiles.from_environment("SMTP").context()
            return smtplib.SMTP_SSL(*place, timeout=TIMEOUT_SECONDS, context=context)
        return smtplib.SMTP(*place, timeout=TIMEOUT_SECONDS)


def _reason(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "refused NEWSLINE_SMTP_USERNAME and NEWSLINE_SMTP_PASSWORD"
        case UnicodeError():
            return "can only be given a login in ASCII"
        case smtplib.SMTPRecipientsRefused():
            return f"refused {', '.join(error.recipients)}"
        case smtplib.SMTPResponseException():
            answer = error.smtp_error
            words = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
            return f"answered {error.smtp_code} {' '.join(words.split())[:200]}"
        case smtplib.SMTPNotSupportedError():
            return f"cannot be used: {error} See NEWSLINE_SMTP_TLS"
    return f"cannot be used: {plain_cause(error)}"


def checked_addresses(typed: Sequence[str]) -> tuple[str, ...]:
    """Takes lists as a mail program copies them, such as "Ida Marsh <ida@example.org>; …"."""
    lists = [
        re.sub(r"[;\r\n]+", ",", one.strip().removeprefix("mailto:")).strip(", ") for one in typed
    ]
    found = []
    for text in lists:
        addresses = [address for _, address in getaddresses([text]) if address]
        if not addresses or not all(map(ADDRESS.fullmatch, addresses)):
            raise InputError(
                f"{text.partition('/')[0][:80]!r} is neither a mail address nor a webhook's whole "
                "address, with https://."
            )
        found += addresses
    if not 0 < len(set(found)) <= MAX_RECIPIENTS:
        raise InputError(f"A digest goes to 1 to {MAX_RECIPIENTS} mail addresses.")
    return tuple(sorted(set(found)))
