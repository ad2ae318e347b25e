#!/usr/bin/python3
"""Times how long `lightbake lsp` takes from a keystroke to its diagnostics, while somebody types without a pause.

    tests/bench/formats/keystroke_latency.py build/bin/lightbake levels/mansion/level.json
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

KEYSTROKES = 20


def send(server: IO[bytes], method: str, params: dict, **more: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.flush()


def await_version(server: IO[bytes], version: int) -> None:
    while True:
        length = int(server.readline().split(b":")[1])
        if json.loads(server.read(length + 2)).get("params", {}).get("version") == version:
            return


def main() -> None:
    level = Path(sys.argv[2]).resolve()
    text = level.read_text()
    times = []
    with subprocess.Popen([sys.argv[1], "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, "initialize", {}, id=1)
        send(server.stdin, "textDocument/didOpen", {"textDocument": {"uri": level.as_uri(), "text": text}})
        for version in range(KEYSTROKES):
            time.sleep(0.1)
            text += " "
            document = {"uri": level.as_uri(), "version": version}
            start = time.perf_counter()
            send(server.stdin, "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
            await_version(server.stdout, version)
            times.append(1000 * (time.perf_counter() - start))
        send(server.stdin, "exit", {})
    print(f"keystroke: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    main()
