"""The cookies that say who a browser is."""

from fastapi import Request, Response

from teacup.lab.access.accounts import Pass

SESSION = "teacup-session"
DEVICE = "teacup-device"
DEVICE_SECONDS = 365 * 86400


def read(request: Request, name: str) -> str:
    return request.cookies.get(_prefixed(request, name), "")


def give(request: Request, response: Response, granted: Pass) -> Response:
    _set(request, response, SESSION, granted.token, None)  # ends when the browser is closed
    if granted.device:
        _set(request, response, DEVICE, granted.device, DEVICE_SECONDS)
    return response


def take_back(request: Request, response: Response) -> Response:
    _set(request, response, SESSION, "", 0)
    return response


def _set(request: Request, response: Response, name: str, value: str, seconds: int | None) -> None:
    secure = _is_secure(request)
    response.set_cookie(_prefixed(request, name), value, seconds, secure=secure, httponly=True)


def _prefixed(request: Request, name: str) -> str:
    """With the prefix, a browser lets no plain page and no neighbouring site set the cookie."""
    return f"__Host-{name}" if _is_secure(request) else name


def _is_secure(request: Request) -> bool:
    origin: str = request.state.origin
    return origin.startswith("https:")
