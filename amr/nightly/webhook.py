"""Posting a night's counts. No code, path or error text goes with them."""

import time
from dataclasses import asdict

import httpx

from amr.errors import AmrError
from amr.nightly.nights import Night
from amr.nightly.summary import headline

PAUSES_SECONDS = (0, 2, 10)
_TIMEOUT_SECONDS = 20


def post_summary(url: str, night: Night) -> None:
    body = {
        "text": headline(night),
        "night": night.id,
        "exit_code": int(night.exit_code),
        "repositories": [
            {key: value for key, value in asdict(result).items() if key != "error"}
            for result in night.repositories.values()
        ],
    }
    for pause in PAUSES_SECONDS:
        time.sleep(pause)
        try:
            with httpx.stream("POST", url, json=body, timeout=_TIMEOUT_SECONDS) as response:
                cause = f"it answered {response.status_code}"
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # Its message may hold the address.
            cause = type(error).__name__
            continue
        if response.is_success:
            return
        if not response.is_server_error and response.status_code != httpx.codes.TOO_MANY_REQUESTS:
            break
    raise AmrError(f"could not post to the webhook: {cause}", "The night's reports are written.")
