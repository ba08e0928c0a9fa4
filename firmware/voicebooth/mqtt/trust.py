"""Which brokers the booth trusts."""

import ssl


def trusting(ca_file: str) -> ssl.SSLContext:
    """Checks a broker's certificate and name, against that authority alone or else the system's."""
    try:
        context = ssl.create_default_context(cafile=ca_file or None)
    except OSError as error:
        raise OSError(f"mqtt_ca_file is not a readable PEM certificate: {error.strerror}") from None
    if ca_file:
        # From Python 3.13 the default asks for extensions that openssl leaves out of a home-made authority.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
