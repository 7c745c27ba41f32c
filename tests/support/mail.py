"""A reply, and builders of EML and mbox files."""

from email.message import EmailMessage

NEW = "The shipyard can deliver the ferry in July after all, so the summer timetable stays."
OLD = "The shipyard says that the ferry will not be ready until October."
ATTRIBUTION = "On Mon, 2 Mar 2026, Ida Holm <ida@example.org> wrote:"
REPLY = f"""Hello all,

{NEW}

Kind regards,
Per Dahl
--\x20
Fjord Lines | +47 5550 1234 56
This message is confidential and is meant only for its addressee.

{ATTRIBUTION}
> The shipyard says that the ferry will
> not be ready until October.
"""
HTML_REPLY = f"""<html><head><style>p.a</style></head><table><tr><td>Hello all,<br><br>{NEW}
<br><br>Kind regards,<br>Per Dahl</td></tr></table>{{}}</html>"""
HTML_QUOTES = [
    f"<div>{ATTRIBUTION.replace('<', '&lt;')}<br></div><blockquote>{OLD}</blockquote>",
    f"<blockquote><br>{ATTRIBUTION.replace('<', '&lt;')}<br>{OLD}</blockquote>",
    f"<hr><p><b>From:</b> Ida Holm<br>Sent: Monday<br>To: Per<br>Subject: Ferry</p><p>{OLD}</p>",
    f"<div>From: Ida Holm &lt;ida@example.org></div><div>Date: Monday</div><pre>{OLD}</pre>",
]


def make_message(body, subject="Re: Fwd: Ferry", sender="Per Dahl", day=3, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = f"{sender} <someone@example.org>", subject
    message["Date"] = f"{day} Mar 2026 09:00:00 +0000"
    message.set_content(body, **options)
    return message


def make_mbox(*messages):
    return b"".join(
        b"From someone@example.org Tue Mar  3 09:00:00 2026\n%b\n" % bytes(message)
        for message in messages
    )
