"""Teacup's only outbound request: one file from huggingface.co, with no token or other identity."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

# huggingface_hub reads these as it loads.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_XET"] = "1"  # Xet keeps files of its own outside the models folder
os.environ.setdefault("HF_HUB_DOWNLOAD_TIMEOUT", "60")  # seconds of silence

from huggingface_hub import get_session, hf_hub_download
from huggingface_hub.errors import FileMetadataError, HfHubHTTPError, LocalEntryNotFoundError
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from teacup.errors import Refusal
from teacup.learn.views import Weights


class WrongDownload(Refusal):
    def __init__(self, weights: Weights) -> None:
        super().__init__(
            "download-wrong", repository=weights.repository, revision=weights.revision[:7]
        )


def fetch(
    weights: Weights, name: str, folder: Path, progress: Callable[[int, int], object]
) -> Path:
    """The library waits out a busy server, and continues after a connection that broke off."""

    class Bar:
        """As much of a tqdm progress bar as a download uses."""

        def __init__(self, *, initial: int, **_: object) -> None:
            self.done = initial

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None:
            pass

        def update(self, more: int) -> None:
            self.done += more
            if self.done > weights.size:
                raise WrongDownload(weights)
            progress(self.done, weights.size)

    try:
        get_session()
    except (ImportError, ValueError) as error:  # it reads the proxy settings
        raise Refusal("download-proxy", repository=weights.repository) from error
    progress(0, weights.size)
    bar: Any = Bar
    try:
        hf_hub_download(
            weights.repository,
            name,
            revision=weights.revision,
            token=False,
            local_dir=folder,
            cache_dir=folder,
            tqdm_class=bar,
        )
    except LocalEntryNotFoundError as error:  # its cause is what the first request met
        raise _refusal(weights, error.__cause__) from error
    except (httpx.HTTPError, OSError) as error:
        if getattr(error, "errno", None):
            raise  # this computer's own trouble, such as a full disk
        raise _refusal(weights, error) from error
    return folder / name


def _refusal(weights: Weights, error: BaseException | None) -> Refusal:
    repository = weights.repository
    if isinstance(error, HfHubHTTPError):
        return Refusal("download-refused", repository=repository, status=error.response.status_code)
    # An answer without the hub's headers, or of another length than the hub gave.
    if isinstance(error, FileMetadataError) or type(error) is OSError:
        return Refusal("download-blocked", repository=repository)
    return Refusal("download-no-connection", repository=repository)
