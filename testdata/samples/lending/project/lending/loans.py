"""The rules of borrowing."""

import logging
from datetime import date, timedelta

from .models import Book, Loan
from .settings import get_settings

logger = logging.getLogger(__name__)


class BookUnavailable(Exception):
    """Another member has the book."""


def due_date(start: date) -> date:
    """The day on which a loan ends. The library is closed on Sundays."""
    due = start + timedelta(days=get_settings().loan_days)
    if due.weekday() == 6:
        due += timedelta(days=1)
    return due


def lend(book: Book, member: str, today: date) -> Loan:
    if not book.is_available():
        raise BookUnavailable(book.title)
    logger.info("Lending %s", book.title)
    return Loan(book=book, member=member, due=due_date(today))


def fine_for(loan: Loan, today: date) -> int:
    """What an overdue loan costs, in cents."""
    # TODO: cap the fine at the price of the book
    return max(0, (today - loan.due).days) * get_settings().daily_fine_cents
