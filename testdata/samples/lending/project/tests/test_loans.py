from datetime import date

import pytest

from lending.loans import BookUnavailable, fine_for, lend


def test_a_book_is_lent_once(book):
    lend(book, "ada", date(2024, 3, 4))
    with pytest.raises(BookUnavailable):
        lend(book, "bob", date(2024, 3, 5))


def test_a_late_day_costs_a_fine(book):
    loan = lend(book, "ada", date(2024, 3, 4))
    assert fine_for(loan, date(2024, 3, 26)) == 25
