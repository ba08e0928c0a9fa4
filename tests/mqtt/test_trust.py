"""An authority made as `man mosquitto-tls` says, on each Python that Raspberry Pi OS ships."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import voicebooth

pytestmark = pytest.mark.needs("openssl")

KEY = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
HANDSHAKE = """
import contextlib, ssl, sys
sys.path.insert(0, sys.argv[1])
from voicebooth.mqtt.trust import trusting

broker = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
broker.load_cert_chain("broker.crt", "broker.key")
for authority, host in (("ours", "broker.test"), ("ours", "other.test"), ("theirs", "broker.test")):
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    booth = trusting(authority + ".crt").wrap_bio(down, up, server_hostname=host)
    try:
        for end in (booth, broker.wrap_bio(up, down, server_side=True)):
            with contextlib.suppress(ssl.SSLWantReadError):
                end.do_handshake()
        booth.do_handshake()
        print("trusted")
    except ssl.SSLCertVerificationError:
        print("refused")
"""


@pytest.mark.parametrize("python", [sys.executable, "python3.13"], ids=["this Python", "3.13"])
def test_a_private_authority_is_trusted_for_its_own_broker_alone(tmp_path, python):
    # A version manager's launcher may be on PATH with nothing behind it.
    if not shutil.which(python) or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip(f"needs the program `{python}`")
    for command in (
        *(
            f"req -new -x509 -extensions v3_ca {KEY} -subj /CN={name} -keyout {name}.key -out {name}.crt"
            for name in ("ours", "theirs")
        ),
        f"req -new {KEY} -subj /CN=broker.test -keyout broker.key -out broker.csr",
        "x509 -req -in broker.csr -CA ours.crt -CAkey ours.key -CAcreateserial -out broker.crt",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    firmware = Path(voicebooth.__file__).parents[1]
    verdicts = subprocess.check_output([python, "-c", HANDSHAKE, firmware], cwd=tmp_path, text=True)
    assert verdicts.split() == ["trusted", "refused", "refused"]
