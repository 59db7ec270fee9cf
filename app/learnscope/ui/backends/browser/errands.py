"""What only the browser can do. Each errand leaves with the next reply, for `errands.js`."""


class Errands:
    def __init__(self) -> None:
        self._waiting: list[dict[str, object]] = []

    def send(self, name: str, **details: object) -> None:
        self._waiting.append({"name": name, **details})

    def copy(self, text: str) -> None:
        self.send("copy", text=text)

    def take(self) -> list[dict[str, object]]:
        taken = self._waiting
        self._waiting = []
        return taken
