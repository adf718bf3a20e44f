"""Imports the user's file, and then serves one run, or forks for each."""

from __future__ import annotations

import json
import os

from .channel import FAILED, LOADED, OPEN, Channel, Mistake
from .forking import REQUESTS, obstacle, open_files, serve_copies
from .problem import algorithm_parameters, serve_algorithm
from .script import Script
from .seeding import Seeder
from .task import serve_task, task_parameters

ROLES = {"task": (task_parameters, serve_task), "algorithm": (algorithm_parameters, serve_algorithm)}


def main(role: str, mode: str, path: str) -> None:
    """The mode is "fork" to serve copies, and "once" to serve one run in this process."""
    first_channel = Channel.from_standard_streams()
    find_parameters, serve = ROLES[role]
    script = Script(path)
    seeder = Seeder()

    def fail(channel: Channel, error: BaseException) -> None:
        channel.send_json(FAILED, {"message": script.explain(error), "mistake": isinstance(error, Mistake)})

    def run(channel: Channel) -> None:
        kind, payload = channel.receive()
        if kind != OPEN:
            return
        opening = json.loads(payload)
        try:
            seeder.begin_run(opening["seed"])
            serve(script, channel, opening)
        except BaseException as error:  # noqa: BLE001
            fail(channel, error)

    if mode == "fork":
        os.set_inheritable(REQUESTS, False)
    files_before = open_files()
    try:
        seeder.install()
        script.load()
        seeder.end_import()
        loaded = {
            "parameters": find_parameters(script),
            "modules": script.own_modules(),
            "forks": False,
            "obstacle": "",
        }
    except BaseException as error:  # noqa: BLE001
        fail(first_channel, error)
        return
    if mode == "fork" and script.get("fork") is not False:
        loaded["obstacle"] = obstacle(files_before)
        loaded["forks"] = not loaded["obstacle"]
    first_channel.send_json(LOADED, loaded)
    if loaded["forks"]:
        first_channel.close()
        serve_copies(run)
    else:
        run(first_channel)
