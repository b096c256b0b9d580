"""The ways in which a connection to a server fails, in the same words for every engine."""

from dbjavagenix_tui.errors import Kind, UserError
from dbjavagenix_tui.schema.address import Address
from dbjavagenix_tui.schema.driver import CONNECT_SECONDS


def login_refused(address: Address) -> UserError:
    user = f"user {address.user}" if address.user else "a login with no user name"
    why = "wrong password or user name" if address.password else "no password was given"
    return UserError(
        "Login refused",
        f"{address.server} did not accept {user}: {why}.",
        "Check the user name and the password.",
        Kind.LOGIN,
    )


def unknown_database(address: Address) -> UserError:
    return UserError(
        "Unknown database",
        f"{address.database or 'the default database'} does not exist on {address.server}, "
        "or this user may not use it.",
        "Check the name after the host in the URL, and the user's privileges.",
    )


def unknown_host(address: Address) -> UserError:
    return UserError(
        "Cannot connect",
        f"the host name {address.host} is unknown.",
        "Check its spelling. A container's name is known only inside its own network.",
    )


def port_closed(address: Address) -> UserError:
    return UserError(
        "Cannot connect",
        f"the connection was refused, as nothing listens on {address.server}.",
        "Start the server, or check the host and the port.",
    )


def no_answer(address: Address) -> UserError:
    return UserError(
        "Cannot connect",
        f"{address.server} did not answer within {CONNECT_SECONDS} seconds.",
        "Check the host, the port, the engine's name in the URL and any firewall or VPN.",
    )


def connection_lost(address: Address) -> UserError:
    return UserError(
        "Connection lost",
        f"the connection to {address.server} was closed before the answer was complete.",
        "Check that the server is still running, then try again.",
    )


def tls_failed(address: Address, detail: str) -> UserError:
    return UserError(
        "Cannot connect securely",
        f"TLS with {address.server} failed: {detail}",
        "Check the URL's TLS parameters against the server's certificate.",
    )
