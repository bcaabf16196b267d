from datetime import date

from fastapi import APIRouter, Depends, HTTPException

from ..database import get_session
from ..loans import BookUnavailable, lend
from ..models import Book
from .auth import current_member

router = APIRouter(prefix="/books")


@router.get("")
def list_books(session=Depends(get_session)):
    return [book.title for book in session.query(Book)]


@router.post("/{book_id}/loans", status_code=201)
def borrow(book_id: int, member=Depends(current_member), session=Depends(get_session)):
    try:
        loan = lend(session.get(Book, book_id), member, date.today())
    except BookUnavailable as error:
        raise HTTPException(409) from error
    session.add(loan)
    session.commit()
    return {"due": loan.due}
