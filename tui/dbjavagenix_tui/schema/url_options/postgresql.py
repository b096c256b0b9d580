"""The URL parameters of PostgreSQL's JDBC driver and of libpq, as one set of options."""

from dbjavagenix_tui.schema.parameters import Options, Parameters

_MODES = {m: m for m in ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")}
_SYSTEM_TRUST = "org.postgresql.ssl.DefaultJavaSSLFactory"
_FACTORIES = {
    _SYSTEM_TRUST: "system",
    "org.postgresql.ssl.LibPQFactory": "verify-full",
    "org.postgresql.ssl.NonValidatingFactory": "require",
}
_SERVER_TYPES = {
    "any": "any",
    "primary": "primary",
    "master": "primary",
    "preferPrimary": "any",
    "secondary": "standby",
    "slave": "standby",
    "preferSecondary": "prefer-standby",
    "preferSlave": "prefer-standby",
}
_JDBC_SERVER_TYPES = {
    "primary": "primary",
    "read-write": "primary",
    "standby": "secondary",
    "read-only": "secondary",
    "prefer-standby": "preferSecondary",
}
# libpq's names, and then what the JDBC driver calls them, if it has them.
_JDBC_NAMES = {
    "channel_binding": "channelBinding",
    "currentSchema": "currentSchema",
    "gssencmode": "gssEncMode",
    "options": "options",
    "require_auth": "requireAuth",
    "sslcert": "sslcert",
    "sslkey": "sslkey",
    "sslmode": "sslmode",
    "sslnegotiation": "sslNegotiation",
    "sslrootcert": "sslrootcert",
}
_LIBPQ_ONLY = (
    "host",
    "passfile",
    "ssl_max_protocol_version",
    "ssl_min_protocol_version",
    "sslcrl",
    "sslsni",
    "target_session_attrs",
)


def read_options(parameters: Parameters) -> Options:
    mode = parameters.take_choice("sslmode", _MODES)
    verification = parameters.take_choice("sslfactory", _FACTORIES) or "verify-full"
    options = parameters.take_each(dict.fromkeys([*_JDBC_NAMES, *_LIBPQ_ONLY], ()))
    if verification == "system" and mode != "disable":
        options["sslrootcert"], mode = "system", "verify-full"
    if parameters.take_flag("ssl"):
        mode = mode or verification
    if mode:
        options["sslmode"] = mode
    if server_type := parameters.take_choice("targetServerType", _SERVER_TYPES):
        options["target_session_attrs"] = server_type
    if "options" in options:
        options["options"] = options["options"].replace("-c+", "-c ")
    if mode != "disable":
        parameters.refuse_unknown_tls(
            "Give a URL with sslmode, and with sslrootcert, sslcert and sslkey naming PEM files."
        )
    return options


def jdbc_options(options: Options, hosts: list[str]) -> Options:
    jdbc = {_JDBC_NAMES[name]: value for name, value in options.items() if name in _JDBC_NAMES}
    if jdbc.get("sslrootcert") == "system":
        del jdbc["sslrootcert"]
        jdbc |= {"sslmode": "verify-full", "sslfactory": _SYSTEM_TRUST}
    if server_type := _JDBC_SERVER_TYPES.get(options.get("target_session_attrs", "")):
        jdbc["targetServerType"] = server_type
    return jdbc
