#!/bin/bash
# Runs the installer twice in a fresh Debian root, and checks what it left:  sudo hw/try-install.sh DIR [SUITE]
# Needs debootstrap, the network and about 2 GB in DIR. Nothing outside DIR is changed.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
root=${1:?usage: hw/try-install.sh DIR [SUITE]}
marker=$root/.voicebooth-trial

inside() {
    # The root trusts the same certificate authorities as this machine.
    chroot "$root" env {PIP_CERT,REQUESTS_CA_BUNDLE}=/etc/ssl/outside.crt \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$@"
}

fingerprint() {
    (cd "$root" && find etc boot var/lib/voicebooth -type f -print0 | sort -z | xargs -0 sha256sum)
}

if [ ! -e "$marker" ]; then
    [ -z "$(ls -A "$root" 2>/dev/null)" ] || { echo "$root is not empty" >&2; exit 1; }
    debootstrap --variant=minbase --include=systemd,udev,ca-certificates "${2:-bookworm}" "$root"
    touch "$marker"
fi
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/outside.crt"
mkdir -p "$root/boot/firmware" "$root/src"
printf '[cm5]\ndtoverlay=dwc2,dr_mode=host' >"$root/boot/firmware/config.txt"
cp -r "$checkout"/{firmware,host_tools,hw,README.md,LICENSE,NOTICE,setup.cfg,pyproject.toml} "$root/src"

inside /src/hw/install.sh
sed -i 's/^#way_out = "handle"/way_out = "handle"/' "$root/etc/voicebooth/wiring.toml"
echo kept >"$root/var/lib/voicebooth/a-record"
inside voicebooth-pi boot-settings # as systemd does when the wiring file is saved
first=$(readlink "$root/opt/voicebooth")
before=$(fingerprint)
inside /src/hw/install.sh
diff <(echo "$before") <(fingerprint)

[ "$(readlink "$root/opt/voicebooth")" != "$first" ]
inside "$first/bin/voicebooth-pi" check >/dev/null
[ "$(grep -c '^include voicebooth' "$root/boot/firmware/config.txt")" = 2 ]
[ "$(inside stat -c '%U %a' /var/lib/voicebooth)" = "voicebooth 700" ]
inside systemctl is-enabled voicebooth
inside setpriv --reuid voicebooth voicebooth-pi check
inside setpriv --reuid voicebooth /opt/voicebooth/bin/python -c \
    'import paho.mqtt.client, sounddevice, voicebooth.boards.pi.doctor.steps, voicebooth.boards.pi.service'
echo "The installer works, and a second run kept the first version, the settings and the data."
