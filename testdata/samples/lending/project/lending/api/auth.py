import os

from fastapi import Header, HTTPException


def current_member(x_member: str = Header()) -> str:
    """The member that the proxy has signed in."""
    if x_member in os.environ.get("BLOCKED_MEMBERS", "").split(","):
        raise HTTPException(403)
    return x_member
