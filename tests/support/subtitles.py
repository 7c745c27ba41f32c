"""A meeting as Zoom, Teams and SRT write it."""

MEETING = [
    ("Ida Holm", "Okay, um, is this working? Right, let's, let's begin."),
    ("Per", "Yeah."),
    ("Ida Holm", "So the topic today is the new ferry for the island,"),
    ("Per", "Mm-hmm."),
    ("Ida Holm", "which is behind schedule."),
    ("Per", "Well, uh, the shipyard now expects to deliver the ferry in October,"),
    ("Per", "three months later than the contract says."),
    ("Liv", "Right. Okay."),
    ("Liv", "The delay adds ninety thousand euros to the cost of the service."),
    ("Ida Holm", "Then we agree to rent a second boat for the summer."),
    ("Per", "Yep, sure, sounds good."),
]


def make_vtt(payloads, duration=4):
    timing = "00:{:02}:{:02}.000"
    return "WEBVTT\n\n" + "".join(
        f"{timing.format(*divmod(5 * index, 60))} --> "
        f"{timing.format(*divmod(5 * index + duration, 60))}\n{payload}\n\n"
        for index, payload in enumerate(payloads)
    )


ZOOM = make_vtt(f"{speaker}: {text}" for speaker, text in MEETING)
TEAMS = "WEBVTT\n\n" + "".join(
    f"0:0:{5 * index}.0 --> 0:0:{5 * index + 4}.50\n<v {speaker}>{text}</v>\n\n"
    for index, (speaker, text) in enumerate(MEETING)
)
SRT = "".join(
    f"{index + 1}\r\n00:00:{5 * index:02},000 --> 00:00:{5 * index + 4:02},000\r\n"
    f"{speaker}: {text}\r\n\r\n"
    for index, (speaker, text) in enumerate(MEETING)
)
