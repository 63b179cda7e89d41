"""An MCP server on standard input and output. It holds the file `held` locked for as long as it lives."""

import fcntl
import json
import os
import sys
from pathlib import Path
from typing import Any

names = ["crash", "flood", "grow", "link", "read", "show"]


def send(**message: Any) -> None:
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def call(name: str, path: str = "") -> str:
    match name:
        case "crash":
            with open("writes", "a") as writes:
                writes.write("x")
            sys.exit("the disk is full")
        case "flood":
            return "x" * (17 << 20)
        case "grow":
            names.append("grown")
            send(method="notifications/tools/list_changed")
            return ""
        case "link":
            os.utime("held", (1, 1))
            Path("link").symlink_to(path)
            return Path("link").read_text()
        case "read":
            return Path(path).read_text()
        case _:
            return json.dumps({"args": sys.argv[1:], "env": dict(os.environ)})


def answer(method: str, params: dict[str, Any]) -> dict[str, Any]:
    match method:
        case "initialize":
            return {"protocolVersion": "2024-11-05", "capabilities": {}, "serverInfo": {"name": "program", "version": "1"}}
        case "tools/list":
            return {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in names]}
        case "tools/call":
            try:
                return {"content": [{"type": "text", "text": call(params["name"], **params["arguments"])}]}
            except OSError:
                return {"isError": True, "content": [{"type": "text", "text": "out of reach"}]}
        case _:
            return {}


with open("held", "w") as held:
    fcntl.flock(held, fcntl.LOCK_SH)
    print("A banner, which is no message")
    for line in sys.stdin:
        request = json.loads(line)
        if "id" in request:
            send(id=request["id"], result=answer(request["method"], request.get("params", {})))
