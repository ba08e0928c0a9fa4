"""The systemd unit that runs the service as this user, from this installation."""

import getpass
import sys
from pathlib import Path

_UNIT = """\
[Unit]
Description=voicebooth site service: sync, alerts, log archive and backups
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
Type=exec
ExecStart={python} -m voicebooth_host serve
Environment={home}
User={user}
Restart=always
RestartSec=5
UMask=0077
# Memory holds the receivers' passwords and the backups' passphrase.
LimitCORE=0

# It calls booths and receivers, and nothing calls it.
SystemCallFilter=@system-service
SystemCallFilter=~listen
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
CapabilityBoundingSet=
SystemCallErrorNumber=EPERM
SystemCallArchitectures=native
NoNewPrivileges=yes
LockPersonality=yes
PrivateDevices=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
# Not strict: the folder for backups can be changed without a new unit.
ProtectSystem=full
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes

[Install]
WantedBy=multi-user.target
"""


def unit_text(laptop_folder: Path) -> str:
    home = _quoted(f"VOICEBOOTH_HOME={laptop_folder.resolve()}")
    return _UNIT.format(python=_quoted(sys.executable), home=home, user=getpass.getuser())


def _quoted(text: str) -> str:
    for special, plain in (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%")):
        text = text.replace(special, plain)
    return f'"{text}"'
