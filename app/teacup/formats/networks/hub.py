"""Teacup's only outbound request: one file from huggingface.co, with no token or other identity."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from huggingface_hub import get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from teacup.errors import Refusal
from teacup.learn.views import Weights

PATIENCE = 60  # seconds of silence
PIECE = 1 << 20


class Unreachable(Refusal):
    def __init__(self, weights: Weights, cause: str) -> None:
        super().__init__(
            f"{weights.repository} could not be downloaded from huggingface.co: {cause}. Try "
            "again, or copy the models folder from a computer that has internet."
        )


def fetch(weights: Weights, name: str, path: Path, progress: Callable[[int, int], object]) -> None:
    """Continues after whatever `path` already holds, where the server allows that."""
    done = path.stat().st_size if path.exists() else 0
    progress(min(done, weights.size), weights.size)
    if done >= weights.size:
        return
    url = hf_hub_url(weights.repository, name, revision=weights.revision)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    try:
        with get_session().stream(
            "GET", url, headers=headers, timeout=PATIENCE, follow_redirects=True
        ) as response:
            if not response.is_success:
                raise Unreachable(weights, f"it answered {response.status_code}")
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                done = 0
            with path.open("ab" if done else "wb") as file:
                for piece in response.iter_bytes(PIECE):
                    done += file.write(piece)
                    if done > weights.size:
                        return  # not the right file, as its checksum will show
                    progress(done, weights.size)
    except (httpx.HTTPError, OfflineModeIsEnabled) as error:
        raise Unreachable(weights, "there is no connection, or it broke off") from error
