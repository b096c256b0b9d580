"""Maps the URL parameters of Connector/J, MariaDB's driver and SQLAlchemy to one set of options."""

from dbjavagenix_tui.schema.parameters import Options, Parameters

_MODES = {
    **{m: m for m in ("DISABLED", "PREFERRED", "REQUIRED", "VERIFY_CA", "VERIFY_IDENTITY")},
    "disable": "DISABLED",
    "false": "DISABLED",
    "trust": "REQUIRED",
    "verify-full": "VERIFY_IDENTITY",
    "true": "VERIFY_IDENTITY",
}
_SPELLINGS = {
    "ssl_ca": ("serverSslCert",),
    "ssl_cert": (),
    "ssl_key": (),
    "tlsVersions": ("tls_version", "enabledTLSProtocols", "enabledSslProtocolSuites"),
    "unix_socket": ("localSocket",),
    "connectionTimeZone": ("serverTimezone",),
}
_FOR_JDBC = ("sslMode", "tlsVersions", "connectionTimeZone")
_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


def read_options(parameters: Parameters) -> Options:
    options = parameters.take_each(_SPELLINGS)
    implied = _implied_mode(parameters, options)
    mode = parameters.take_choice("sslMode", _MODES) or implied
    if mode != "DISABLED":
        parameters.refuse_unknown_tls(
            "Give a URL with sslMode, and with ssl_ca, ssl_cert and ssl_key naming PEM files."
        )
    return {**options, "sslMode": mode} if mode else options


def jdbc_options(options: Options, hosts: list[str]) -> Options:
    jdbc = {name: options[name] for name in _FOR_JDBC if name in options}
    if _LOOPBACK.issuperset(hosts):
        # MySQL 8 needs it for a login without TLS. Across a network it would invite interception.
        jdbc["allowPublicKeyRetrieval"] = "true"
    return jdbc


def _implied_mode(parameters: Parameters, options: Options) -> str:
    """The sslMode that older flags such as useSSL stand for. Empty for the default."""
    flag = parameters.take_flag
    use, ssl, require = flag("useSSL"), flag("ssl"), flag("requireSSL")
    verify = [flag("verifyServerCertificate"), flag("ssl_verify_cert")]
    identity = [flag("ssl_verify_identity"), flag("ssl_check_hostname")]
    trust, any_host = flag("trustServerCertificate"), flag("disableSslHostnameVerification")
    if flag("ssl_disabled") or False in (use, ssl):
        return "DISABLED"
    # To MariaDB's driver useSSL means full verification; to Connector/J, only the default.
    wanted = ssl or (use and parameters.scheme == "mariadb") or "ssl_ca" in options
    checked = wanted and not trust
    if any(identity) or (checked and not any_host and False not in identity):
        return "VERIFY_IDENTITY"
    if checked or any(verify):
        return "VERIFY_CA"
    return "REQUIRED" if wanted or require or "ssl_cert" in options else ""
