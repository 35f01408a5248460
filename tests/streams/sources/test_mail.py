from email.message import EmailMessage

import pytest

from newsline import Article
from newsline.sources.inputs import read_articles
from streams.documents import read

TEXT = "Société Orlane sold its bakery in Leeds on Monday to a group of its former managers."


def message(number=1):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Leeds Écho <desk@echo.example>", "Société Orlane sells"
    mail["Date"], mail["Message-ID"] = "Fri, 07 Mar 2025 09:30:00 -0500", f"<{number}@echo.example>"
    return mail


@pytest.mark.parametrize(
    "options",
    [{"cte": "base64"}, {"cte": "8bit"}, {"cte": "quoted-printable", "charset": "latin-1"}],
)
def test_an_email_gives_its_headers_and_decoded_body(tmp_path, options):
    mail = message()
    mail.set_content(f"{TEXT}\n-- \nThe desk", **options)
    mail.add_attachment("Not the story.", filename="note.txt")
    expected = Article(
        id="1@echo.example",
        title="Société Orlane sells",
        source="Leeds Écho",
        published="2025-03-07T09:30:00-05:00",
        text=TEXT,
    )
    assert read(tmp_path / "a", bytes(mail).replace(b"\n", b"\r\n")) == ([expected], [])


def test_html_is_used_where_the_text_part_is_a_stub(tmp_path):
    mail = message()
    mail.set_content("View this in your browser.")
    mail.add_alternative(f"<title>Mail</title><style>p {{}}</style><p>{TEXT}</p>", subtype="html")
    assert read(tmp_path / "a.eml", bytes(mail))[0][0].text == TEXT


def test_flowed_lines_are_joined(tmp_path):
    content = "From: a@b.example\nContent-Type: text/plain; format=flowed\n\nIt shut \nits mill.\n"
    assert read(tmp_path / "a.eml", content)[0][0].text == "It shut its mill."


def test_an_mbox_gives_each_message_and_names_an_encrypted_one(tmp_path):
    bodies = [
        "It shut.\n\nFrom Monday it rests.\n>From then on, less.",
        "-----BEGIN PGP MESSAGE-----",
        "B.",
    ]
    content = "".join(
        f"From a@b.example Fri Mar  7 09:30:00 2025\nMessage-ID: <{n}>\nSubject: News\n\n{body}\n\n"
        for n, body in enumerate(bodies)
    )
    articles, (error,) = read(tmp_path / "inbox", content)
    assert [one.text for one in articles] == [bodies[0].replace(">", ""), "B."]
    assert error.startswith(", message 2: it is encrypted")


def test_a_typed_note_is_not_an_email(tmp_path):
    note = "From: Leeds Echo\nSubject: bakeries\n\nIt shut."
    assert read(tmp_path / "a.txt", note)[0][0].text == note


@pytest.mark.parametrize(("end", "encoding"), [("\r", "ascii"), (" \n", "ascii"), ("\n", "utf-16")])
def test_an_email_that_an_editor_has_saved_again_reads_the_same(tmp_path, end, encoding):
    head = "From: a@b.example\nContent-Transfer-Encoding: quoted-printable \n\n"
    content = head.replace("\n", end.lstrip(" ")) + f"It sh={end}ut.{end}{end}Then more."
    assert read(tmp_path / "a.eml", content.encode(encoding))[0][0].text == "It shut.\n\nThen more."


QUOTED = (
    "From: Leeds Écho <desk@echo.example>\n{} March 7, 2025{} 9:30 AM\n"
    "Subject: Orlane sells\nTo: Ida\n"
)


@pytest.mark.parametrize(
    "inline",
    [
        f"---------- Forwarded message ---------\n{QUOTED.format('Date: Fri,', ' at')}\n{TEXT}",
        f"________________\n{QUOTED.format('Sent: Friday,', '')}\n{TEXT}\n-- \nThe desk",
        f"Begin forwarded message:\n\n{QUOTED.format('Date:', ' at')}\n{TEXT}".replace(
            "\n", "\n> "
        ),
        None,
    ],
)
def test_a_forwarded_message_is_the_article_and_keeps_its_date(tmp_path, inline):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "ida@desk.example", "Fwd: Orlane sells"
    mail["Date"] = "Fri, 14 Mar 2025 10:00:00 +0000"
    mail.set_content(f"FYI\n-- \nIda\n\n{inline or ''}")
    if not inline:
        (attached := message()).set_content(TEXT)
        mail.add_attachment(attached)
    (path := tmp_path / "a.eml").write_bytes(mail.as_bytes())
    (article,) = read_articles(path, pytest.fail)
    assert (article.text, article.source) == (TEXT, "Leeds Écho")
    assert article.published.startswith("2025-03-07T09:30")
