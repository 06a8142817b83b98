"""A loopback web server in place of MicroPython's download site."""

import http.server
import threading


class DownloadServer(http.server.HTTPServer):
    def __init__(self, contents):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.contents = contents
        self.status = 200
        self.withheld = 0  # bytes promised but never sent
        self.requests = 0
        self.url = f"http://127.0.0.1:{self.server_port}/micropython.bin"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.contents)))
        self.end_headers()
        self.wfile.write(self.server.contents[: len(self.server.contents) - self.server.withheld])

    def log_message(self, *_):
        pass
