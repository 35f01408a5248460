import pytest


@pytest.mark.parametrize(
    "text",
    [
        "Profits may fall as workers march on the plant.",
        "Theresa May met April Ryan.",
        "May said she would resign.",
        "The firm cut 2000 jobs and sold 1999 units.",
        "The index closed at 2039.",
        "Call 1-800-555-1999.",
        "Version 1.2.2024 replaced Windows 2000.",
        "It operates 24/7 and has a 50/50 stake.",
        "A 45-year-old man was held.",
        "Children aged 5 to 11 years were vaccinated.",
        "It pays $20 an hour.",
        "He scored a goal in the second half.",
        "They cancelled at the last minute.",
        "USA Today and The Sunday Times reported it.",
        "Black Friday sales rose.",
        'It aired on "This Week" and drew complaints.',
        "A fall in prices hit a quarter of farms.",
    ],
)
def test_phrases_that_only_look_like_times_are_rejected(values, text):
    assert values(text) == ""
