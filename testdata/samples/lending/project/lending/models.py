from datetime import date

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


class Base(DeclarativeBase):
    pass


class Book(Base):
    __tablename__ = "books"

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str] = mapped_column(String(200))
    loans: Mapped[list["Loan"]] = relationship(back_populates="book")

    def is_available(self) -> bool:
        return all(loan.returned for loan in self.loans)


class Loan(Base):
    """One book in the hands of one member."""

    __tablename__ = "loans"

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"))
    member: Mapped[str]
    due: Mapped[date]
    returned: Mapped[date | None]
    book: Mapped[Book] = relationship(back_populates="loans")
