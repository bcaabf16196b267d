import pytest

from lending.models import Book


@pytest.fixture
def book(monkeypatch):
    monkeypatch.setenv("LENDING_DATABASE_URL", "sqlite://")
    return Book(title="Emma")
