"""A mail server and a webhook on loopback, which keep what they are sent."""

import asyncio
import email
import email.policy
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.smtp import SMTP

LOOPBACK = "127.0.0.1"
SECRET = "s3cr3t-t0ken"  # in each address


class _Receiver:
    def __init__(self):
        self.messages = []  # (title, body)
        self.refusing = False
        self.refused = 0

    def heard(self, *words):
        """The messages that have all these words."""
        return [one for one in list(self.messages) if all(word in "\n".join(one) for word in words)]

    def _take(self, title, body):
        if refusing := self.refusing:
            self.refused += 1
        else:
            self.messages.append((title, body))
        return not refusing


class Webhook(_Receiver):
    def __enter__(self):
        take = self._take

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                self.send_response(200 if take(sent["title"], sent["message"]) else 503)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer((LOOPBACK, 0), Handler)
        self.address = f"json://{LOOPBACK}:{self._server.server_port}/{SECRET}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class MailServer(_Receiver):
    def __enter__(self):
        self.html = []
        loop = self._loop = asyncio.new_event_loop()
        serving = loop.create_server(lambda: SMTP(self, hostname="localhost", loop=loop), LOOPBACK, 0)
        self._server = loop.run_until_complete(serving)
        port = self._server.sockets[0].getsockname()[1]
        self.address = f"mailto://{LOOPBACK}:{port}?from=booth@example.org&to={SECRET}@example.org"
        self._thread = threading.Thread(target=loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._server.close()
        self._loop.close()

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        if html := mail.get_body(["html"]):
            self.html.append(html.get_content())
        taken = self._take(str(mail["Subject"]), mail.get_body(["plain"]).get_content())
        return "250 OK" if taken else "451 Try again later"
