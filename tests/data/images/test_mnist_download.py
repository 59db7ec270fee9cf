import hashlib
import os
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files

import numpy as np
import pytest
from data.images.idx_files import NAMES, PACKED, PLAIN, assert_whole, pack, write

from learnscope.base.errors import InputError
from learnscope.data.images import download, mnist

FIRST = f"{NAMES[0]}.gz"


class Mirrors(BaseHTTPRequestHandler):
    """Serves /good/NAME properly, and fails in the way that any other folder names."""

    def do_GET(self):
        self.server.asked.append(self.path)
        _, kind, name = self.path.split("/")
        if kind == "silent":
            self.server.finished.wait(5)
        if kind in ("silent", "hangs-up"):
            return
        content = b"<html>Sign in</html>" if kind == "wrong" else PACKED[name]
        busy = kind == "busy" or (kind == "recovers" and self.server.asked.count(self.path) < 3)
        self.send_response(404 if kind == "gone" else 503 if busy else 200)
        self.send_header("Retry-After", "3600")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:10] if kind == "cut" else content)

    def log_message(self, *details):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Stands in for the public mirrors in every test."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirrors) as server:
        server.asked, server.finished = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(mnist, "MIRRORS", (f"{server.url}/good/",))
        monkeypatch.delenv("LEARNSCOPE_MNIST_URL", raising=False)
        monkeypatch.setattr(download, "BACKOFF", 0.001)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    published = [
        mnist.Published(name, hashlib.md5(content).hexdigest(), len(pack(content)))
        for name, content in PLAIN.items()
    ]
    monkeypatch.setattr(mnist, "FILES", published)
    monkeypatch.setenv("LEARNSCOPE_DATA", str(tmp_path / "data"))
    return tmp_path / "data" / "mnist"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*")}


def test_it_downloads_once_and_quietly(cache, server, capfd):
    assert not mnist.is_downloaded()
    shares = []
    assert_whole(mnist.read_mnist(shares.append))
    assert shares == sorted(shares) and shares[-1] == 1
    assert mnist.is_downloaded() and contents(cache) == PACKED
    assert mnist.read_mnist().name == "MNIST"
    assert len(server.asked) == 4
    assert capfd.readouterr() == ("", "")


def test_unpacked_files_are_used_as_they_are(cache, server):
    write(cache, PLAIN)
    assert mnist.is_downloaded()
    assert_whole(mnist.read_mnist())
    assert not server.asked and contents(cache) == PLAIN


@pytest.mark.parametrize("fault", ["gone", "wrong", "cut", "hangs-up", "silent"])
def test_a_failing_mirror(cache, server, monkeypatch, fault):
    spoilt = PACKED | {FIRST: PACKED[FIRST][:40]}
    write(cache, spoilt)
    monkeypatch.setattr(download, "TIMEOUT", 0.5)
    monkeypatch.setattr(mnist, "MIRRORS", (f"{server.url}/{fault}/",))
    with pytest.raises(InputError, match=f"{FIRST} is cut off.*data.source=mnist-sample"):
        mnist.read_mnist()
    assert contents(cache) == spoilt

    monkeypatch.setattr(mnist, "MIRRORS", (f"{server.url}/{fault}/", f"{server.url}/good/"))
    assert_whole(mnist.read_mnist())
    assert contents(cache) == PACKED


def test_a_busy_mirror_is_asked_again(cache, server, monkeypatch):
    monkeypatch.setattr(mnist, "MIRRORS", (f"{server.url}/busy/", f"{server.url}/gone/"))
    with pytest.raises(InputError, match=r"503 Service Unavailable.*404 Not Found"):
        mnist.read_mnist()
    assert server.asked == [f"/busy/{FIRST}"] * 4 + [f"/gone/{FIRST}"]

    monkeypatch.setattr(mnist, "MIRRORS", (f"{server.url}/recovers/",))
    assert_whole(mnist.read_mnist())


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named_and_the_advice_works(
    cache, server, monkeypatch, tmp_path
):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out school.pem "
        "-subj /CN=school -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "school.pem", tmp_path / "key.pem")

    def accept_securely():
        connection, address = server.socket.accept()
        return context.wrap_socket(connection, server_side=True), address

    server.get_request = accept_securely
    monkeypatch.setattr(mnist, "MIRRORS", (f"https://127.0.0.1:{server.server_port}/good/",))
    with pytest.raises(InputError, match=r"certificate is not trusted.*REQUESTS_CA_BUNDLE"):
        mnist.read_mnist()
    assert not server.asked

    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "school.pem"))
    assert_whole(mnist.read_mnist())


def test_a_damaged_unpacked_file_is_fetched_only_once(cache, server):
    write(cache, PLAIN | {NAMES[0]: PLAIN[NAMES[0]][:-1] + b"?"})
    assert_whole(mnist.read_mnist())
    assert_whole(mnist.read_mnist())
    assert server.asked == [f"/good/{FIRST}"]


def test_a_school_mirror_replaces_the_others(cache, server, monkeypatch):
    monkeypatch.setenv("LEARNSCOPE_MNIST_URL", f"{server.url}/gone")
    with pytest.raises(InputError, match=r"is missing.*404.*LEARNSCOPE_MNIST_URL"):
        mnist.read_mnist()
    assert server.asked == [f"/gone/{FIRST}"]


@pytest.mark.parametrize("signal", [KeyboardInterrupt, InterruptedError, ValueError])
def test_cancelling_leaves_nothing(cache, server, signal):
    def cancel_once_under_way(share):
        if server.asked:
            raise signal("cancelled")

    with pytest.raises(signal, match=r"^cancelled$"):
        mnist.read_mnist(cancel_once_under_way)
    assert len(server.asked) == 1 and not contents(cache)


def test_a_read_only_folder_is_left_alone(cache, server, monkeypatch):
    write(cache, PACKED | {FIRST: b""})
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # chmod does not stop root
    with pytest.raises(InputError, match=f"{FIRST} is cut off.*LEARNSCOPE_DATA.*mnist-sample"):
        mnist.read_mnist()
    assert not server.asked


def test_the_sample_takes_the_digits_in_turn():
    sample = mnist.read_sample()
    assert (sample.name, sample.test_from) == ("MNIST sample", None)
    assert sample.pixels.shape == (5000, 28, 28)
    assert np.array_equal(sample.labels, np.arange(5000) % 10)


def test_the_sample_s_credits_give_mnist_s_own_licence():
    credits = (files("learnscope_assets") / "digits/CREDITS.md").read_text("utf-8")
    assert "CC BY-SA 3.0" in credits and "Yann LeCun and Corinna Cortes" in credits


def test_the_real_set_holds_the_sample_in_its_training_part(server):
    if not (os.environ.get("LEARNSCOPE_DATA") and mnist.is_downloaded()):
        pytest.skip("LEARNSCOPE_DATA does not name a folder that holds mnist/")
    full, sample = mnist.read_mnist(), mnist.read_sample()
    assert (full.pixels.shape, full.test_from) == ((70_000, 28, 28), 60_000)
    for digit in range(10):
        first = np.flatnonzero(full.labels[:60_000] == digit)[:500]
        assert np.array_equal(sample.pixels[digit::10], full.pixels[first])
    assert not server.asked
