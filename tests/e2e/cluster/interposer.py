"""Stands between gpucc and a real server, and misbehaves as the words in FOLDER/faults say.

usage: interposer.py FOLDER PORT SERVER_PORT [--tls]

Each call is logged in FOLDER/calls. The messages are BuildGrid's, and so independent of gpucc's.
"""

import contextlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import zstandard
from buildgrid._protos.build.bazel.remote.execution.v2 import remote_execution_pb2 as reapi
from buildgrid._protos.google.bytestream import bytestream_pb2 as bytestream
from buildgrid._protos.google.longrunning import operations_pb2 as operations

BATCH_LIMIT = 100_000
Code = grpc.StatusCode
folder = Path(sys.argv[1])
server = grpc.insecure_channel(
    f"127.0.0.1:{sys.argv[3]}", [("grpc.max_receive_message_length", -1)]
)


def has(fault):
    path = folder / "faults"
    return path.exists() and fault in path.read_text().split()


def log(line):
    with (folder / "calls").open("a") as calls:
        print(line, file=calls)


def times_logged(line):
    return (folder / "calls").read_text().splitlines().count(line)


def once(fault):
    if not has(fault) or times_logged(fault):
        return False
    log(fault)
    return True


def unzip(data):
    return zstandard.ZstdDecompressor().decompressobj().decompress(data)


def plain_name(name):
    assert ("compressed-blobs/zstd/" in name) == has("zstd")
    return name.replace("compressed-blobs/zstd/", "blobs/")


def spoiled(data):
    is_wrong = has("wrong-blobs") or once("wrong-blob")
    return bytes([data[0] ^ 1]) + data[1:] if is_wrong else data


def admit(name, context):
    log(name)
    headers = dict(context.invocation_metadata())
    metadata = headers["build.bazel.remote.execution.v2.requestmetadata-bin"]
    assert reapi.RequestMetadata.FromString(metadata).tool_details.tool_name == "gpucc"
    given = headers.get("authorization") or headers.get("x-api-key")
    if has("locked") and given not in ("Bearer right-s3cret", "right-s3cret"):
        context.abort(Code.UNAUTHENTICATED, f"nobody is known as {given}")
    if has("flaky") and times_logged(name) <= 2:
        context.abort(Code.UNAVAILABLE, "try again")
    if has("no-room") and name in ("BatchUpdateBlobs", "Write"):
        context.abort(Code.RESOURCE_EXHAUSTED, "the disk is full")
    if has("read-only") and name == "UpdateActionResult":
        context.abort(Code.PERMISSION_DENIED, "only workers may write")


def unary(method, request, context):
    return server.unary_unary(method)(request)


def get_capabilities(method, request, context):
    answer = reapi.ServerCapabilities.FromString(unary(method, request, context))
    cache = answer.cache_capabilities
    del cache.supported_compressors[:], cache.supported_batch_update_compressors[:]
    if has("zstd"):
        cache.supported_compressors.append(reapi.Compressor.ZSTD)
        cache.supported_batch_update_compressors.append(reapi.Compressor.ZSTD)
    if has("small-batches"):
        cache.max_batch_total_size_bytes = BATCH_LIMIT
    answer.execution_capabilities.exec_enabled = not has("cache-only")
    return answer.SerializeToString()


def batch_update(method, request, context):
    assert len(request) <= BATCH_LIMIT or not has("small-batches")
    batch = reapi.BatchUpdateBlobsRequest.FromString(request)
    for entry in batch.requests:
        log(f"upload {entry.digest.hash}")
        assert (entry.compressor == reapi.Compressor.ZSTD) == has("zstd")
        if has("zstd"):
            entry.data, entry.compressor = unzip(entry.data), reapi.Compressor.IDENTITY
    return unary(method, batch.SerializeToString(), context)


def batch_read(method, request, context):
    asked = reapi.BatchReadBlobsRequest.FromString(request)
    assert sum(d.size_bytes for d in asked.digests) <= BATCH_LIMIT or not has("small-batches")
    assert (reapi.Compressor.ZSTD in asked.acceptable_compressors) == has("zstd")
    del asked.acceptable_compressors[:]
    batch = reapi.BatchReadBlobsResponse.FromString(
        unary(method, asked.SerializeToString(), context)
    )
    for entry in batch.responses:
        entry.data = entry.data and spoiled(entry.data)
        if has("zstd"):
            entry.data, entry.compressor = zstandard.compress(entry.data), reapi.Compressor.ZSTD
    return batch.SerializeToString()


def write(method, requests, context):
    name, data = "", bytearray()
    for request in map(bytestream.WriteRequest.FromString, requests):
        assert request.write_offset == len(data)
        name = name or plain_name(request.resource_name)
        data += request.data
    assert request.finish_write
    log(f"upload {name.split('/')[-2]}")
    plain = unzip(data) if has("zstd") else bytes(data)
    step = 1 << 20
    server.stream_unary(method)(
        bytestream.WriteRequest(
            resource_name=name,
            write_offset=at,
            data=plain[at : at + step],
            finish_write=at + step >= len(plain),
        ).SerializeToString()
        for at in range(0, len(plain), step)
    )
    return bytestream.WriteResponse(committed_size=len(data)).SerializeToString()


def read(method, request, context):
    name = plain_name(bytestream.ReadRequest.FromString(request).resource_name)
    parts = server.unary_stream(method)(
        bytestream.ReadRequest(resource_name=name).SerializeToString()
    )
    data = spoiled(b"".join(bytestream.ReadResponse.FromString(part).data for part in parts))
    data = zstandard.compress(data) if has("zstd") else data
    for at in range(0, len(data), 50_000):
        yield bytestream.ReadResponse(data=data[at : at + 50_000]).SerializeToString()


def evict(digest):
    """Takes the largest of the action's uploads, and the action, off the server's disk."""
    objects = folder / "storage/cas/objects"
    largest = max(objects.glob("*/*"), key=lambda path: path.stat().st_size)
    for path in (largest, objects / digest.hash[:2] / digest.hash[2:]):
        path.unlink()


def execute(method, request, context):
    if has("full"):
        waiting = operations.Operation(name="waiting")
        waiting.metadata.Pack(reapi.ExecuteOperationMetadata(stage=reapi.ExecutionStage.QUEUED))
        yield waiting.SerializeToString()
        time.sleep(0.5)
        log("answered")
        while context.is_active():
            time.sleep(0.05)
        return
    if once("evict"):
        evict(reapi.ExecuteRequest.FromString(request).action_digest)
    updates = server.unary_stream(method)(request)
    context.add_callback(updates.cancel)
    for update in updates:
        yield update
        if has("drop-streams") and method.endswith("/Execute"):
            context.abort(Code.UNAVAILABLE, "the stream broke")


@contextlib.contextmanager
def passing_on_errors(context):
    try:
        yield
    except grpc.RpcError as error:
        context.set_trailing_metadata(error.trailing_metadata() or ())
        context.abort(error.code(), error.details())


class Handler(grpc.GenericRpcHandler):
    def service(self, details):
        name = details.method.rsplit("/", 1)[1]
        streams = {"Execute": execute, "WaitExecution": execute, "Read": read}
        others = {
            "GetCapabilities": get_capabilities,
            "BatchUpdateBlobs": batch_update,
            "BatchReadBlobs": batch_read,
            "Write": write,
        }

        def answer_once(request, context):
            admit(name, context)
            with passing_on_errors(context):
                return others.get(name, unary)(details.method, request, context)

        def answer_often(request, context):
            admit(name, context)
            with passing_on_errors(context):
                yield from streams[name](details.method, request, context)

        if name in streams:
            return grpc.unary_stream_rpc_method_handler(answer_often)
        if name == "Write":
            return grpc.stream_unary_rpc_method_handler(answer_once)
        return grpc.unary_unary_rpc_method_handler(answer_once)


def main():
    front = grpc.server(ThreadPoolExecutor(32), [Handler()])
    address = f"127.0.0.1:{sys.argv[2]}"
    if "--tls" in sys.argv:
        key, own, clients = (
            (folder / name).read_bytes() for name in ("server.key", "server.pem", "client.pem")
        )
        front.add_secure_port(address, grpc.ssl_server_credentials([(key, own)], clients, True))
    else:
        front.add_insecure_port(address)
    front.start()
    front.wait_for_termination()


main()
