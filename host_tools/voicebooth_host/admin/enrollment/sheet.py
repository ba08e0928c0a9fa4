"""Enrollment codes as a page to print and cut up, with a slip for each person."""

from importlib.resources import files

import jinja2

from voicebooth.rules.pin_codes import LONGEST, SHORTEST
from voicebooth_host.admin.enrollment.codes import Sheet


def as_html(sheet: Sheet) -> str:
    template = files(__package__).joinpath("sheet.html").read_text(encoding="utf-8")
    page: str = jinja2.Template(template, autoescape=True).render(sheet, shortest=SHORTEST, longest=LONGEST)
    return page
