"""The web server: the page, its files, and a link for whoever knows a room's secret."""

import asyncio
import re
import socket
import ssl
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from string import Template

from aiohttp import web

from birdcall.games.catalog import GAME_IDS
from birdcall.phones.channels import FAREWELL_S, Streams, over_socket
from birdcall.phones.door import answer
from birdcall.phones.files import CONTENT_TYPES, PAGE, served_files
from birdcall.phones.intake import Intake
from birdcall.phones.limits import Allowance, Limits
from birdcall.phones.link import Link
from birdcall.phones.presenters.catalog import PRESENTERS
from birdcall.phones.room import Room

REMEMBERED_ADDRESSES = 10_000
_HEADERS = {
    # With Trusted Types required and no policy made, a browser turns no string into markup.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",  # the page's address is the secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Site:
    kind = "home"  # the page words its advice by this
    farewell = "over"

    def __init__(self, rooms: Mapping[str, Room], limits: Limits) -> None:
        self.rooms = rooms
        self.limits = limits
        self._page = Template((PAGE / "index.html").read_text(encoding="utf-8"))
        self._files = served_files()
        self._links: set[Link] = set()
        self._streams = Streams()
        self._clients: Counter[object] = Counter()  # by room, and by address
        self._guesses = lru_cache(REMEMBERED_ADDRESSES)(lambda _: Allowance(limits.wrong_secrets))

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/{path:(page|art)/.+}", self._file),
            web.get("/faces/{game}.json", self._faces),
            web.get(r"/{path:.+\.(ico|png|txt)}", self._file),  # browsers ask for these unbidden
            web.get("/{secret:[a-z0-9]*}", self._room_page),
            web.get("/{secret:[^/.]+}/photos/{name}", self._photo),
            web.get("/{secret:[^/.]+}/socket", self._socket),
            web.get("/{secret:[^/.]+}/stream", self._stream, allow_head=False),
            web.post("/{secret:[^/.]+}/stream/{key}", self._streams.post),
            web.get("/{typed:(?s:.+)}", self._tidy_link),
        ]

    def sweep(self) -> None:
        """Called every few seconds, for what no message brings about."""

    def address_of(self, request: web.Request) -> str:
        return request.remote or ""

    def household(self, request: web.Request) -> str:
        """Whose allowance a request spends. One home has a whole block of IPv6 addresses."""
        try:
            address = ip_address(self.address_of(request))
        except ValueError:
            return ""
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return str(address)

    def page(self, status: int = 200) -> web.Response:
        text = self._page.substitute(kind=self.kind, status=status)
        return web.Response(text=text, content_type="text/html", status=status)

    @asynccontextmanager
    async def serving(
        self, listener: socket.socket, secure: ssl.SSLContext | None = None
    ) -> AsyncIterator[None]:
        """With `secure`, the one port speaks both HTTP and HTTPS."""
        app = web.Application(client_max_size=self.limits.sound_bytes)
        app.add_routes(self.routes())
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._say_farewell)
        # An access log would hold every room's secret.
        runner = web.AppRunner(
            app, access_log=None, keepalive_timeout=15, shutdown_timeout=FAREWELL_S
        )
        await runner.setup()
        tasks = [asyncio.create_task(self._keep_sweeping())]
        try:
            if secure and runner.server:
                tasks.append(asyncio.create_task(answer(listener, runner.server, secure)))
            else:
                await web.SockSite(runner, listener, backlog=512).start()
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await runner.cleanup()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(self.limits.sweep_s)
            self.sweep()

    async def _say_farewell(self, app: web.Application) -> None:
        for link in self._links:
            link.close(self.farewell)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if not (path := self._files.get(request.match_info["path"])):
            raise web.HTTPNotFound
        headers = {"Content-Type": CONTENT_TYPES[path.suffix]}
        if path.suffix in (".svg", ".ttf"):
            headers["Cache-Control"] = "max-age=86400"
        return web.FileResponse(path, headers=headers)

    async def _photo(self, request: web.Request) -> web.StreamResponse:
        room = await self._find_room(request)
        if not (path := room and room.photo(request.match_info["name"])):
            raise web.HTTPNotFound
        headers = {"Content-Type": "image/jpeg", "Cache-Control": "private, max-age=3600"}
        return web.FileResponse(path, headers=headers)

    async def _faces(self, request: web.Request) -> web.Response:
        if (game_id := request.match_info["game"]) not in GAME_IDS:
            raise web.HTTPNotFound
        return web.json_response(PRESENTERS[game_id].faces())

    async def _room_page(self, request: web.Request) -> web.Response:
        return self.page(200 if await self._find_room(request) else 404)

    async def _tidy_link(self, request: web.Request) -> web.Response:
        """Capitals and stray marks are dropped without a look at the rooms, so this tells nothing.

        The new address is relative, as a proxy may have put a prefix before ours.
        """
        secret = re.sub("[^a-z0-9]", "", request.match_info["typed"].lower())
        up = "../" * (request.rel_url.raw_path.count("/") - 1)
        raise web.HTTPFound(f"{up or './'}{secret}")

    async def _find_room(self, request: web.Request) -> Room | None:
        """After a few wrong secrets a right one waits too, or a quick answer would give it away."""
        guesses = self._guesses(self.household(request))
        wait_s = guesses.reserve(self.limits.longest_guess_wait_s)
        if wait_s is None:
            raise web.HTTPForbidden(text="Too many wrong addresses. Try again in a moment.")
        if wait_s:
            await asyncio.sleep(wait_s)
        if room := self.rooms.get(request.match_info["secret"]):
            guesses.give_back()
        return room

    @asynccontextmanager
    async def _linked(self, request: web.Request) -> AsyncIterator[Intake]:
        """A page's link to its room, if there is space for one more."""
        if not (room := await self._find_room(request)):
            raise web.HTTPNotFound
        limits, clients, transport = self.limits, self._clients, request.transport
        address = self.household(request)
        if (
            transport is None
            or len(self._links) >= limits.clients
            or clients[room] >= limits.clients_a_room
            or clients[address] >= limits.clients_an_address
        ):
            raise web.HTTPServiceUnavailable(text="There are too many players here already.")
        link = Link(limits.unsent_messages, transport.abort)
        self._links.add(link)
        clients.update((room, address))
        loop = asyncio.get_running_loop()
        impatience = loop.call_later(limits.nameless_s, link.close_if_unclaimed)
        try:
            yield Intake(room, link)
        except ConnectionError:  # a guest may vanish at any moment, and is then simply away
            transport.abort()
        finally:
            impatience.cancel()
            link.open = False
            self._links.remove(link)
            for key in (room, address):
                clients[key] -= 1
                if not clients[key]:
                    del clients[key]
            room.wake()

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        async with self._linked(request) as intake:
            return await over_socket(request, intake)
        return web.Response()  # a half-made socket cannot be closed

    async def _stream(self, request: web.Request) -> web.StreamResponse:
        async with self._linked(request) as intake:
            return await self._streams.open(request, intake)
        return web.Response()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
