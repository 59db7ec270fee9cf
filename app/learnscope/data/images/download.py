"""Fetching one file into memory, and saying why if that fails."""

from collections.abc import Callable
from io import BytesIO

TIMEOUT = 10.0
"""Seconds of silence after which a server is given up."""
BUSY = (429, 500, 502, 503, 504)
"""Answers that are worth asking again."""
RETRIES = 3
BACKOFF = 0.5
"""Seconds. The wait doubles with each retry."""


class DownloadError(Exception):
    """A type of its own, so that cancelling is never mistaken for it."""


def download(url: str, largest: int, on_arrival: Callable[[int], object]) -> BytesIO:
    """`on_arrival` is told how many bytes there are so far, and may raise to cancel."""
    import requests  # slow to import, and most sittings download nothing
    from urllib3 import Retry

    retry = Retry(
        status=RETRIES,
        status_forcelist=BUSY,
        backoff_factor=BACKOFF,
        raise_on_status=False,
        respect_retry_after_header=False,  # which may ask for hours
        connect=0,
        read=0,
        other=0,
    )
    content = BytesIO()
    on_arrival(0)  # a chance to cancel between one silent server and the next
    try:
        with requests.Session() as session:
            for scheme in ("http://", "https://"):
                session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
            response = session.get(url, timeout=TIMEOUT, stream=True)
            if not response.ok:
                raise DownloadError(f"the server answered {response.status_code} {response.reason}")
            for piece in response.iter_content(1 << 14):
                content.write(piece)
                if content.tell() > largest:
                    raise DownloadError("the server sent far too much")
                on_arrival(content.tell())
    except requests.exceptions.SSLError as error:
        if "CERTIFICATE_VERIFY_FAILED" not in str(error):
            raise DownloadError("no secure connection could be made") from error
        raise DownloadError(
            "the server's certificate is not trusted. If your network has certificates of its "
            "own, name their file in REQUESTS_CA_BUNDLE"
        ) from error
    except requests.RequestException as error:
        raise DownloadError("the server could not be reached, or stopped answering") from error
    content.seek(0)
    return content
