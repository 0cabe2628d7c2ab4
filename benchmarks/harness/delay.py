"""A TCP relay on loopback that makes each round trip take longer."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

CHUNK_BYTES = 1 << 20


async def _pump(source: asyncio.StreamReader, sink: asyncio.StreamWriter, seconds: float) -> None:
    """Delays each piece without holding up the next, as a long wire does."""
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while data := await source.read(CHUNK_BYTES):
            loop.call_later(seconds, sink.write, data)
    loop.call_later(seconds, sink.close)


@contextmanager
def delaying(port: int, round_trip_seconds: float) -> Iterator[int]:
    """Gives a port that leads to `port`."""

    async def relay(near_in: asyncio.StreamReader, near_out: asyncio.StreamWriter) -> None:
        far_in, far_out = await asyncio.open_connection("127.0.0.1", port)
        one_way = round_trip_seconds / 2
        await asyncio.gather(_pump(near_in, far_out, one_way), _pump(far_in, near_out, one_way))

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(relay, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
