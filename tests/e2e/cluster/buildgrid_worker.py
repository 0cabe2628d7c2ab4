"""A worker for BuildGrid, which comes with none. BuildBox's runner executes the actions.

usage: buildgrid_worker.py NAME PORT INSTANCE RUNNER FOLDER
"""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
from buildgrid._protos.build.bazel.remote.execution.v2 import remote_execution_pb2 as reapi
from buildgrid._protos.google.devtools.remoteworkers.v1test2 import bots_pb2 as bots
from buildgrid._protos.google.devtools.remoteworkers.v1test2.bots_pb2_grpc import BotsStub

name, port, instance, runner, folder = sys.argv[1:]


def run(lease):
    action = reapi.Action()
    assert lease.payload.Unpack(action)
    given, written = Path(folder, f"{name}.action"), Path(folder, f"{name}.result")
    given.write_bytes(action.SerializeToString())
    server = [f"--remote=http://127.0.0.1:{port}", f"--instance={instance}", "--disable-localcas"]
    subprocess.run([runner, *server, f"--action={given}", f"--action-result={written}"], check=True)
    result = reapi.ActionResult.FromString(written.read_bytes())
    result.execution_metadata.worker = name
    return result


def main():
    stub = BotsStub(grpc.insecure_channel(f"127.0.0.1:{port}"))
    session = bots.BotSession(bot_id=name, status=bots.OK)
    session.worker.devices.add(handle=name).properties.add(key="pool", value="cuda")
    session = stub.CreateBotSession(
        bots.CreateBotSessionRequest(parent=instance, bot_session=session), timeout=3
    )
    jobs = {}
    with ThreadPoolExecutor(1) as pool:
        while True:
            for lease in session.leases:
                if lease.id not in jobs:
                    jobs[lease.id] = pool.submit(run, bots.Lease(payload=lease.payload))
                    lease.state = bots.ACTIVE
                elif jobs[lease.id].done():
                    lease.result.Pack(jobs.pop(lease.id).result())
                    lease.state = bots.COMPLETED
            request = bots.UpdateBotSessionRequest(name=session.name, bot_session=session)
            session = stub.UpdateBotSession(request, timeout=3)
            time.sleep(0.1)


main()
