from sqlalchemy import create_engine
from sqlalchemy.orm import Session

from .settings import get_settings


def open_session() -> Session:
    return Session(create_engine(get_settings().database_url))


def get_session():
    """A session for the length of one request."""
    with open_session() as session:
        yield session
