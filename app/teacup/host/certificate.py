"""The self-made certificate, for a host that has no other."""

from collections.abc import Sequence
from datetime import timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID
from sqlalchemy import delete, select

from teacup.store.database import Database
from teacup.store.tables.base import now
from teacup.store.tables.people import Certificate

LASTS = timedelta(days=397)  # some browsers refuse a longer one
RENEWED_BEFORE = timedelta(days=30)


def kept_or_renewed(database: Database, names: Sequence[str]) -> Certificate:
    """Kept even when the names change: a new one means a new warning on every device."""
    with database.write() as db:
        kept: Certificate | None = db.scalar(select(Certificate))
        if (
            kept
            and x509.load_pem_x509_certificate(kept.pem).not_valid_after_utc
            > now() + RENEWED_BEFORE
        ):
            return kept
        db.execute(delete(Certificate))
        made = _made_for(names)
        db.add(made)
        return made


def fingerprint(database: Database) -> str | None:
    with database.read() as db:
        return db.scalar(select(Certificate.fingerprint))


def _made_for(names: Sequence[str]) -> Certificate:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Teacup")])
    made = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now() - timedelta(days=1))  # a device's clock may be behind
        .not_valid_after(now() + LASTS - timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName(map(_general_name, names)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return Certificate(
        fingerprint=made.fingerprint(hashes.SHA256()).hex(" ").upper(),
        pem=made.public_bytes(serialization.Encoding.PEM) + private,
    )


def _general_name(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name.encode("idna").decode())
