"""A log as JSON: what `export` writes, and what `import` and `replay` read."""

import datetime as dt

from msgspec import Struct, field, structs

from tracker.answers import Answer
from tracker.catalogue import Category, Symptom
from tracker.catalogue_edits import resolve_names, with_symptoms_renamed
from tracker.day import Day
from tracker.log import Log
from tracker.settings import Settings
from tracker.spans import Span
from tracker.temperature import to_celsius

FORMAT_VERSION = 1


class Document(Struct, kw_only=True):
    """Unlike a Log's, these days call her own symptoms by name."""

    format_version: int = FORMAT_VERSION
    days: list[Day]
    spans: list[Span] = []
    answers: list[Answer] = []
    categories: list[Category] = []
    symptoms: list[Symptom] = []
    settings: Settings = field(default_factory=Settings)


def to_document(log: Log) -> Document:
    names = {id: log.catalogue.public_name(id) for id in log.symptoms}
    return Document(
        days=[with_symptoms_renamed(day, names) for day in log.days.values()],
        spans=list(log.spans.values()),
        answers=list(log.answers.values()),
        categories=list(log.categories.values()),
        symptoms=list(log.symptoms.values()),
        settings=log.settings,
    )


def from_document(document: Document) -> Log:
    """The log that a document describes. Its days may repeat and come in any order."""
    for span in document.spans:
        span.check()
    log = Log(
        spans={span.key: span for span in document.spans},
        answers={answer.key: answer for answer in document.answers},
        categories={category.id: category for category in document.categories},
        symptoms={symptom.id: symptom for symptom in document.symptoms},
        settings=document.settings,
    )
    log, resolved = resolve_names(log, document.days)
    days: dict[dt.date, Day] = {}
    for day in resolved:
        if day.temperature is not None:
            day = structs.replace(day, temperature=to_celsius(day.temperature))
        days[day.date] = days[day.date].updated_by(day) if day.date in days else day
    return log.with_days(days.values())
