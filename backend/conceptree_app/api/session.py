"""Signing the page in and out."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from conceptree.core.hierarchy import Record
from conceptree_app.api.access import COOKIE, COOKIE_SECONDS
from conceptree_app.api.dependencies import Keys, Owner
from conceptree_app.settings import LOCAL_OWNER

router = APIRouter(prefix="/session", tags=["session"])


class SignIn(BaseModel):
    key: str = Field(max_length=1000, description="The secret, without its owner's name.")


class SignedIn(Record):
    """Whose analyses the caller sees."""

    owner: str = Field(examples=["local"])
    keys_required: bool


@router.get("")
async def get_session(owner: Owner, gate: Keys) -> SignedIn:
    """Who the caller is. 401 means that a key is needed."""
    return SignedIn(owner=owner, keys_required=bool(gate.keys))


@router.post("")
def sign_in(body: SignIn, gate: Keys, request: Request, response: Response) -> SignedIn:
    """Exchange a key for a cookie that scripts cannot read, and that other sites cannot use."""
    if not gate.keys:
        return SignedIn(owner=LOCAL_OWNER, keys_required=False)
    key = gate.key_of(body.key.strip())
    # Behind a proxy that ends TLS, only Origin tells what the browser sees.
    secure = request.headers.get("origin", str(request.url)).startswith("https:")
    gate.sign_out(request.cookies.get(COOKIE))
    response.set_cookie(
        COOKIE, gate.sign_in(key), COOKIE_SECONDS, httponly=True, samesite="strict", secure=secure
    )
    return SignedIn(owner=key.owner, keys_required=True)


@router.delete("", status_code=204)
def sign_out(gate: Keys, request: Request, response: Response) -> None:
    """End the session, so that no copy of its cookie works, and empty the browser's cache."""
    gate.sign_out(request.cookies.get(COOKIE))
    response.headers["Clear-Site-Data"] = '"cache"'
    response.delete_cookie(COOKIE, httponly=True, samesite="strict")
