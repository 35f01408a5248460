import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from newsline.local.ports import usable_port


class Mailbox:
    """A real SMTP server on loopback. It refuses the addresses in `unknown`."""

    def __init__(self):
        self.mails, self.unknown, self.answer = [], set(), "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer

    def texts(self):
        return [mail.get_body(["plain"]).get_content() for mail in self.mails]


@pytest.fixture
def mail_server(monkeypatch, tmp_path):
    controllers = []

    def start(tls=None, password=None):
        mailbox, port, options = Mailbox(), usable_port("127.0.0.1", [0]), {}
        if tls:
            authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            authority.issue_cert("127.0.0.1").configure_cert(context)
            authority.cert_pem.write_to_path(tmp_path / "ca.pem")
            monkeypatch.setenv("NEWSLINE_SMTP_CA_FILE", str(tmp_path / "ca.pem"))
            monkeypatch.setenv("NEWSLINE_SMTP_TLS", "true")
            options = {"ssl_context" if tls == "smtps" else "tls_context": context}
        if password:
            options["auth_required"] = True
            options["authenticator"] = lambda *given: AuthResult(
                success=given[-1].password == password.encode(), handled=False
            )
        controllers.append(Controller(mailbox, "127.0.0.1", port, server_hostname="t", **options))
        controllers[-1].start()
        monkeypatch.setenv("NEWSLINE_SMTP", f"{tls or 'smtp'}://127.0.0.1:{port}")
        monkeypatch.setenv("NEWSLINE_SMTP_FROM", "Newsline <news@example.org>")
        return mailbox

    yield start
    for controller in controllers:
        controller.stop()
