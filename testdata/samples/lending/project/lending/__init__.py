"""Loans of books to the members of a library."""
