"""Times as an LMS spells them out in its user's language."""

import re
from datetime import datetime
from functools import cache
from typing import Any

lazy from dateparser.date import DateDataParser


def local_time(text: str) -> datetime | None:
    """None unless it has a year and a time of day, and reads the same whether the day or the month comes first."""
    if len(text) > 100 or not (re.search(r"20\d\d", text) and re.search(r"\d:\d\d", text)):
        return None
    plain = re.sub(r"\(\D*\)", " ", text)  # Japanese has the weekday in brackets.
    orders = ["YMD"] if re.match(r"20\d\d", plain) else ["DMY", "MDY"]
    times: set[datetime | None] = {_parser(order).get_date_data(plain).date_obj for order in orders} - {None}
    return times.pop() if len(times) == 1 else None


@cache
def _parser(order: str) -> Any:
    settings: Any = {"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(try_previous_locales=True, settings=settings)
