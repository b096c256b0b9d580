"""Bearer tokens, and the setting by which an application trusts them."""

import base64
import json
import time

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa


class Issuer:
    def __init__(self):
        self._key = rsa.generate_private_key(65537, 2048)

    def trusted_by(self, shop):
        pem = serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        shop.write("key.pem", self._key.public_key().public_bytes(*pem).decode())
        return "spring.security.oauth2.resourceserver.jwt.public-key-location=file:key.pem"

    def bearer(self, scope, sub="ada", **claims):
        claims |= {"sub": sub, "scope": scope, "exp": int(time.time()) + 3600}
        signed = b".".join(_part(json.dumps(each).encode()) for each in ({"alg": "RS256"}, claims))
        signature = _part(self._key.sign(signed, padding.PKCS1v15(), hashes.SHA256()))
        return {"Authorization": f"Bearer {signed.decode()}.{signature.decode()}"}


def _part(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")
