from fastapi import FastAPI

from . import books

app = FastAPI()
app.include_router(books.router, prefix="/v1")
