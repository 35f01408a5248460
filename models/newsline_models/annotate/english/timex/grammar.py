"""The forms that time expressions take, in the notation of `notation.py`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from newsline_models.annotate.english.timex import lexicon
from newsline_models.annotate.english.timex.holidays import HOLIDAYS
from newsline_models.annotate.english.timex.notation import (
    DAY_NUMBER,
    NUMBER,
    any_of,
    compile_pattern,
)


class Form(Enum):
    """How a phrase gets its value."""

    NAMED = auto()  # "May 5", "Friday night", "the third quarter", "1998", "today"
    POINTED = auto()  # "last year", "the following day"
    OFFSET = auto()  # "two years ago", "a day later"
    DURATION = auto()
    SET = auto()
    REFERENCE = auto()  # "now", "recently"


@dataclass(frozen=True)
class Rule:
    """`name` selects the rule's guard. The rule is tried only near a word that has its `cue`."""

    name: str
    form: Form
    cue: str
    pattern: re.Pattern[str]


CUE_WORDS = {
    "month": set(lexicon.MONTHS),
    "day": {*lexicon.FULL_WEEKDAYS, "yesterday", "today", "tonight", "tomorrow"},
    "part": {*lexicon.DAY_PARTS, "mornings", "afternoons", "evenings"},
    "clock": {*lexicon.NAMED_HOURS, "am", "pm", "gmt", "utc", "o'clock", "clock"},
    "holiday": {name.split()[-1] for name in HOLIDAYS},
    "season": set(lexicon.SEASONS),
    "quarter": {"quarter", "half", "period"},
    "unit": set(lexicon.UNITS),
    "year": {"nineteen", "thousand"},
    "decade": {*lexicon.DECADES, "century"},
    "era": set(lexicon.ERAS),
    "ordinal": set(),
    "figures": set(),
    "recurring": {
        *(name.split()[-1] for name in lexicon.FREQUENCIES),
        *(name + "s" for name in lexicon.FULL_WEEKDAYS),
        "every", "each",
    },
    "reference": {name.split()[-1] for name in lexicon.REFERENCES},
}  # fmt: skip
# Finds cues in tokens that contain digits or punctuation, such as "Q3" and "7:30".
CUE_SHAPES = re.compile(
    r"""(?P<figures>\d[./]\d\d?[./]\d)
    |(?P<decade>\d+0s)
    |(?P<year>(?<![\d,.])(?:1\d|2[01])\d\d(?!\d)|^fy\d)
    |(?P<clock>\d:\d\d|\d[ap]m|[ap]\.m|o.clock)
    |(?P<quarter>^[qh][1-4]|^[1-4][qh])
    |(?P<ordinal>\d(?:st|nd|rd|th)$)
    |(?P<word>[a-z]{3,})""",
    re.VERBOSE | re.ASCII,
)

ANY_YEAR = "(<year>|<spelt_year>|' <short_year>)"
FISCAL = "( (fiscal|financial|calendar|academic|school|tax|full))?"
OF_YEAR = (
    f"(( ,| of| in)?( fiscal( year)?| fy)? {ANY_YEAR}"
    f"|( of| in)?( the)?? <year_pointer>{FISCAL} year)"
)
OF_THE_YEAR = f" of the{FISCAL} year"
YEARS_OWN = (
    "(the <year> |<year>( 's)? |(the )?<year_pointer> year 's |the |<pointer> |the <pointer> )?"
)
# "The" is tried last, so that "the next" is read as one pointer.
THE = "(the )??"
POINTER = f"({THE}<pointer> )"

DAY = "(<day>|<ordinal_day>)"
UNTIL_DAY = rf"((-| (to|through|and|or|until|&) )(the )?{DAY_NUMBER}(st|nd|rd|th)?)"
ON_WEEKDAY = f"{POINTER}?(<short_weekday>( <part>)?( ,)? )?"
MONTH_DAY = f"{ON_WEEKDAY}<month> ({DAY}|the <ordinal_day>)"
DAY_MONTH = f"{ON_WEEKDAY}(the )?(<day>{UNTIL_DAY}?( of)?|<ordinal_day> of) <month>"
WEEKDAY = (
    f"(<week_pointer> week( on| 's)? <weekday>|{POINTER}?<weekday>(( of)? <week_pointer> week)?)"
)
A_DAY = f"({MONTH_DAY}{OF_YEAR}?|{DAY_MONTH}{OF_YEAR}?|{WEEKDAY}|<near_day>)"
YEAR_THEN = "(<year>|<year_pointer> year)( ,)? "
A_MONTH = f"({POINTER}?<month>{OF_YEAR}?|<month_pointer> month)"

ZONE = rf"( {any_of(lexicon.TIME_ZONES)}( (standard|daylight))?( time)?| [a-z]+ time)?"
CLOCK = (
    "(<hour>( o'clock)? <meridiem>|<clock>|<hour> o'clock|(12 )?<named_hour>"
    f"|<military>(?= (gmt|utc))){ZONE}( in the <part>| at <part>)?"
)

QUARTER = "(fiscal )?(<quarter> (fiscal )?quarter|q <quarter_number>|<quarter_number> q)"
SPAN = "(last|past|next|coming|first|final|previous|following|latest|preceding|initial|remaining)"
KIND = "( (more|additional|extra|full|straight|consecutive|successive|long|short))?"
KIND += "( (business|working|trading|calendar|fiscal))?"
AMOUNT = f"(({NUMBER}-(?=\\d))??<count>|<vague>){KIND} <unit>( <and_half>)?"
COMPOUND_AMOUNT = (
    "<count> <unit>( ,)?( and)? <second_count> <second_unit>"
    "(( ,)?( and)? <third_count> <third_unit>)?"
)
EDGE = "(end|start|beginning|middle|rest|remainder|close|turn)"

RULES = [
    Rule(name, form, cue, compile_pattern(pattern))
    for form, rules in {
        Form.NAMED: [
            ("iso", "year", r"<year>(-<month_number>-|/<month_number>/)<day>( t <clock>( z)?)?"),
            ("figures", "figures", r"<figures>|<year>(/<month_number>/|\.<month_number>\.)<day>"),
            ("figures", "year", "<figures>"),
            ("day", "month", "<day>-<month>-(<year>|<short_year>)"),
            ("day", "month", f"{MONTH_DAY}{UNTIL_DAY}(?! <month>){OF_YEAR}?"),
            ("day", "month", f"{MONTH_DAY}{OF_YEAR}?"),
            ("day", "month", f"{DAY_MONTH}{OF_YEAR}?"),
            ("day_range", "month", f"{DAY_MONTH}-{DAY_NUMBER}(st|nd|rd|th)? <end_month>{OF_YEAR}?"),
            ("year_first", "month", "<year>( ,)? <month> <day>"),
            ("year_first", "month", f"{YEAR_THEN}(on ({MONTH_DAY}|{DAY_MONTH})|in <month>)"),
            ("beyond", "month", "the <month> <beyond>"),
            ("beyond", "day", "(the )?<weekday> <beyond>"),
            ("beyond", "part", "the <part> <beyond>"),
            ("beyond", "season", "(the )?<season> <beyond>"),
            ("month_year", "month", f"<month>{OF_YEAR}"),
            ("month", "month", f"{POINTER}?<month>"),
            ("weekday", "day", f"({WEEKDAY}|<near_day>)( <part>)?"),
            ("day_of_month", "day", r"<weekday>( ,)? the <ordinal_day>"),
            ("day_of_month", "ordinal", "the <ordinal_day>( of <month_pointer> month)?"),
            ("nth", "day", f"the <nth> <weekday> (of|in) {A_MONTH}"),
            ("nth", "unit", f"the <nth> <nth_unit> (of|in) {A_MONTH}"),
            ("shifted_day", "day", "<count> <unit> <shift> (<weekday>|<near_day>)"),
            ("era", "era", "<era_year> <era>|<era>(?<=ad) <era_year>"),
            ("holiday", "holiday", f"{POINTER}?<holiday>{OF_YEAR}?"),
            ("part", "part", f"the <part> of {A_DAY}({UNTIL_DAY}(?! <month>){OF_YEAR}?)?"),
            ("part", "part", f"<part>(?<=overnight)( on)? {A_DAY}"),
            ("part", "part", f"{POINTER}<part>"),
            ("lone_part", "part", "(the )?((early|mid|late) )?<part>"),
            ("clock", "clock", f"{CLOCK}(( ,| on)? ({A_DAY}( <part>)?|<pointer> <part>))?"),
            ("clock", "clock", f"{A_DAY}( <part>)?( ,)?( at)?( (about|around))? {CLOCK}"),
            ("season", "season", f"{YEARS_OWN}((early|late) )?<season>{OF_YEAR}?"),
            (
                "quarter",
                "quarter",
                f"{YEARS_OWN}{QUARTER}({OF_YEAR}| fy <short_year>|{OF_THE_YEAR})?",
            ),
            ("shorthand", "quarter", "(<quarter_number> q|<half_number> h) (<short_year>|<year>)"),
            ("quarter", "quarter", "the <year> <reported>"),
            ("quarter", "quarter", f"quarter <quarter_number>{OF_YEAR}"),
            ("quarter", "quarter", f"the <last_quarter> quarter{OF_YEAR}"),
            (
                "half",
                "quarter",
                f"{YEARS_OWN}(<half> half|h <half_number>)({OF_YEAR}|{OF_THE_YEAR})?",
            ),
            ("decade", "decade", "(the )?((early|mid|late) )?<decade>"),
            ("century", "decade", "(the )?((early|mid|late) )?<century> century"),
            ("year", "year", r"<year>(-\d\d(?!-)|/\d\d|/\d{4})?"),
            ("spelt_year", "year", "<spelt_year>"),
            (
                "named_year",
                "year",
                f"(the{FISCAL} year( of)?|fiscal( year)?|fy) {ANY_YEAR}|fy <short_year>",
            ),
        ],
        Form.POINTED: [
            ("pointed", "unit", f"{THE}<pointer>{FISCAL} <calendar_unit>"),
            ("beyond", "unit", "(the )?<calendar_unit> <beyond>"),
            ("edge", "unit", f"(the )?{EDGE} of( the)?{FISCAL} <calendar_unit>"),
            ("edge", "unit", "(the )?<calendar_unit>( 's)? end|mid <calendar_unit>"),
            ("edge", "unit", "(early|earlier|late|later) in the <calendar_unit>"),
            ("the_unit", "unit", f"the{FISCAL} <calendar_unit>"),
            ("period", "quarter", "the <pointer> period"),
        ],
        Form.OFFSET: [
            ("offset", "unit", f"{COMPOUND_AMOUNT} <direction>"),
            ("offset", "unit", f"(({NUMBER} (to|or) )?{AMOUNT}( or so)?|<units>) <direction>"),
            ("offset", "unit", f"(the )?<calendar_unit> <direction>( ({QUARTER}|quarter|period))?"),
        ],
        Form.DURATION: [
            ("duration", "unit", f"((the )?{SPAN} )?{AMOUNT}( or so| long| period| ('|'s) time)?"),
            ("span", "unit", "the (past|last|first|next|coming) <unit>(?<!s)( <and_half>)?"),
            ("long", "unit", "(an? )?<unit>(?<!s) long"),
            ("long", "unit", "(an? )?<units> long"),
            # TIMEX3 marks each end of "two to three weeks".
            ("lower_bound", "unit", f"((the )?{SPAN} )?<count>(?= (to|or) {NUMBER} <unit>( |$))"),
            (
                "year_ended",
                "unit",
                f"the{FISCAL} <unit>(?<=year)(?= (ended|ending) )",
            ),
            ("units", "unit", f"((the )?({SPAN}|recent) )?<units>|the <units> ahead"),
        ],
        Form.SET: [
            ("every", "recurring", "(every|each)( <other>| <count>| single)? <unit>"),
            (
                "every",
                "recurring",
                "(every|each)( <other>)? (<weekday>( <part>)?|<month>|<season>|<part>)",
            ),
            ("every", "recurring", "<weekday>s"),
            ("every", "recurring", "the <nth> <weekday> of (every|each) month"),
            ("every", "day", "<weekday> <part>s"),
            ("every", "unit", f"(once|twice|{NUMBER} times) (an?|per) <unit>"),
            ("frequency", "recurring", "<frequency>"),
        ],
        Form.REFERENCE: [("reference", "reference", "<reference>")],
    }.items()
    for name, cue, pattern in rules
]

# Words before a phrase that are included in its span but do not change its value: "early May".
POINT_MODIFIER = compile_pattern(f"(the )?{EDGE} of|(early|earlier|late|later|mid)", ending="$")
AMOUNT_MODIFIER = compile_pattern(
    "(no )?(more|less|fewer) than|at least|up to|about|around|nearly|almost|roughly|approximately"
    "|just over|just under|some|the",
    ending="$",
)
MODIFIERS = {
    Form.NAMED: POINT_MODIFIER,
    Form.POINTED: POINT_MODIFIER,
    Form.OFFSET: AMOUNT_MODIFIER,
    Form.DURATION: AMOUNT_MODIFIER,
}
