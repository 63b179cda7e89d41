"""aiosmtpd with a private CA. Prints its ports, and keeps each mail as Python's own parser reads it.

`nobody@` is unknown, `busy@` is put off once, and the subject `drop` breaks the connection.
"""

import asyncio, email, email.policy, json, logging, ssl, subprocess, warnings

from aiosmtpd.smtp import SMTP, AuthResult

logging.disable()
warnings.simplefilter("ignore")
NEW = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
for rest in [
    "-subj /CN=ca -keyout ca.key -out ca.pem",
    "-subj /CN=mail -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key"
    " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
]:
    subprocess.run(f"{NEW} {rest}".split(), check=True, capture_output=True)
tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
tls.load_cert_chain("cert.pem", "key.pem")


class Handler:
    put_off = False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 no such user"
        if address.startswith("busy@") and not self.put_off:
            self.put_off = True
            return "451 try later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        files = [[one.get_filename(), one.get_payload(decode=True).decode(errors="replace")] for one in mail.iter_attachments()]
        kept = {
            "envelope": envelope.rcpt_tos,
            "headers": {name.lower(): str(value) for name, value in mail.items()},
            "text": mail.get_body(["plain"]).get_content(),
            "files": files,
            "defects": sum(len(part.defects) for part in mail.walk()),
        }
        with open("mails", "a") as mails:
            print(json.dumps(kept), file=mails)
        if mail["subject"] == "drop":
            server.transport.abort()
        return "250 OK"


def log_in(server, session, envelope, mechanism, given):
    if (given.login, given.password) == (b"robot@example.com", "密码 secret".encode()):
        return AuthResult(success=True)
    return AuthResult(success=False, handled=False, message="535 not " + given.password.decode())


async def main():
    handler, loop, ports = Handler(), asyncio.get_running_loop(), {}
    login = dict(authenticator=log_in, auth_required=True)
    for name, options, wrap in [
        ("tls", dict(login, auth_require_tls=False, auth_exclude_mechanism=["PLAIN"]), tls),
        ("starttls", dict(login, tls_context=tls, require_starttls=True), None),
        ("none", {}, None),
    ]:
        protocol = lambda options=options: SMTP(handler, hostname="mail.test", **options)
        server = await loop.create_server(protocol, "127.0.0.1", 0, ssl=wrap)
        ports[name] = server.sockets[0].getsockname()[1]
    print(json.dumps(ports), flush=True)
    await asyncio.Future()


asyncio.run(main())
