"""Release dates, as the headers of GO's files write them."""

import re

_FORMS = (
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
    r"(?P<day>\d\d):(?P<month>\d\d):(?P<year>\d{4})",  # OBO
    r"(?P<month>\d\d)/(?P<day>\d\d)/(?P<year>\d{4})",  # older GAF and GPAD
)
_DATED_COMMENT = re.compile(
    r'^"?!+ *(?:date[- ]generated|generated|date|submission date) *:(.*)', re.I | re.M
)


def find_date(text: str) -> str:
    """The date in the text as YYYY-MM-DD, or an empty string."""
    found = next(filter(None, (re.search(form, text) for form in _FORMS)), None)
    return "{year}-{month}-{day}".format_map(found.groupdict()) if found else ""


def annotation_release(opening: str) -> str:
    """The date that an annotation file's comments give for the file itself."""
    return next(filter(None, map(find_date, _DATED_COMMENT.findall(opening[:50_000]))), "")
