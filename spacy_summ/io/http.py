"""HTTP download of a URL, within a size limit and a total timeout."""

import mimetypes
import threading
import time
from concurrent.futures import Future
from email.message import Message
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
import urllib3

from ..errors import SummarizerError

_CHUNK_SIZE = 1 << 20


class Download(NamedTuple):
    data: bytes
    #: The path of the final URL, with the extension of the content type appended.
    filename: str
    #: The charset parameter of the Content-Type header.
    charset: str | None


def fetch_url(url: str, timeout: float, max_bytes: int) -> Download:
    """Download `url`, following redirects.

    Args:
        url: An http or https URL.
        timeout: The total time for all requests, in seconds.
        max_bytes: The size limit of the body, after decompression.

    Raises:
        SummarizerError: If the request fails, or exceeds `timeout` or `max_bytes`.
    """
    future: Future[Download] = Future()

    def run_download() -> None:
        try:
            future.set_result(_download(url, timeout, max_bytes))
        except Exception as error:
            future.set_exception(error)

    # The timeout of requests applies to each socket read, so it does not bound the total time.
    threading.Thread(target=run_download, daemon=True).start()
    try:
        return future.result(timeout)
    except TimeoutError, requests.Timeout, urllib3.exceptions.TimeoutError:
        raise SummarizerError(f"the download exceeded the timeout of {timeout:g} seconds") from None
    except SummarizerError:
        raise
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise SummarizerError(f"the download failed ({_get_root_cause(error)})") from None
    except ValueError as error:
        raise SummarizerError(f"the URL or a redirect's Location is invalid ({error})") from None


def _download(url: str, timeout: float, max_bytes: int) -> Download:
    deadline, data = time.monotonic() + timeout, bytearray()

    def check_limits(size: int) -> None:
        if size > max_bytes:
            raise SummarizerError(f"the download exceeds the limit of {max_bytes // 10**6} MB")
        if time.monotonic() > deadline:
            raise TimeoutError

    def discard_redirect_body(response: requests.Response, **_: Any) -> None:
        # Otherwise requests reads all of it into memory.
        if response.is_redirect:
            response.close()
            check_limits(0)

    with requests.get(
        url,
        headers={"User-Agent": "spacy-summ"},
        timeout=timeout,
        stream=True,
        hooks={"response": discard_redirect_body},
    ) as response:
        if response.status_code >= 300:
            raise SummarizerError(f"the server returned {response.status_code} {response.reason}")
        check_limits(response.raw.length_remaining or 0)
        # read1 returns the bytes that have arrived, so a slow body cannot postpone the check.
        while chunk := response.raw.read1(_CHUNK_SIZE, decode_content=True):
            data += chunk
            check_limits(len(data))
    headers = Message()
    headers["Content-Type"] = response.headers.get("Content-Type", "")
    filename = urlsplit(response.url).path
    if headers.get_content_subtype() == "markdown":
        filename += ".md"
    elif headers.get_content_type() != "text/plain":
        filename += mimetypes.guess_extension(headers.get_content_type()) or ""
    return Download(bytes(data), filename, headers.get_content_charset())


def _get_root_cause(error: BaseException) -> BaseException:
    return _get_root_cause(error.__context__) if error.__context__ else error
