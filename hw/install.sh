#!/bin/bash
# Installs or upgrades the booth on Raspberry Pi OS (Bookworm or later):  sudo hw/install.sh
# Safe to repeat. It keeps the wiring file, the people and the log, and also the last version, to which it
# goes back if the new one does not start.
set -euo pipefail
umask 022

checkout=$(cd "$(dirname "$0")/.." && pwd)
system=$checkout/hw/system
program=/opt/voicebooth
versions=/opt/voicebooth-versions
wiring=/etc/voicebooth/wiring.toml
boot=/boot/firmware
needs_restart=false

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

install_packages() {
    # Without OpenBLAS, Debian's numpy multiplies matrices with a slow reference library.
    local packages=(python3-{venv,numpy,scipy,serial,cffi} libopenblas0-pthread libportaudio2 alsa-utils openssl)
    if [ -e /etc/rpi-issue ]; then
        packages+=(python3-rpi-lgpio)
    else
        echo "This is not Raspberry Pi OS, so no GPIO library is installed." >&2
    fi
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${packages[@]}"
}

# Into $venv: whichever of two folders is not in service. The booth runs on meanwhile.
build_program() {
    install -D -m 755 "$system/switch-version" $versions/switch-version
    $versions/switch-version settle || true # an earlier upgrade may have been broken off
    venv=$versions/b
    [ "$(readlink $program)" != $venv ] || venv=$versions/a
    rm -rf $venv
    python3 -m venv --system-site-packages $venv
    # From a copy, to leave no files of root's in the checkout.
    cp -r "$checkout"/{firmware,host_tools,README.md,LICENSE,NOTICE,setup.cfg,pyproject.toml} "$work"
    $venv/bin/pip install -q "${work}[mqtt]"
    cp "$system/voicebooth.service" $venv
    if [ ! -e $wiring ]; then
        $venv/bin/voicebooth-pi example >"$work/wiring.toml"
        install -D -m 644 "$work/wiring.toml" $wiring
    fi
}

place_for_boot() {
    if ! cmp -s "$system/$1" "$2"; then
        mkdir -p "$(dirname "$2")"
        cp "$system/$1" "$2"
        needs_restart=true
    fi
}

configure_system() {
    install -D -m 644 "$system/sysusers.conf" /etc/sysusers.d/voicebooth.conf
    systemd-sysusers voicebooth.conf
    install -d -m 700 -o voicebooth -g voicebooth /var/lib/voicebooth
    install -D -m 644 -t /etc/systemd/system "$system"/voicebooth-{trial.service,boot-settings.{path,service}}
    systemctl enable --quiet voicebooth-trial.service voicebooth-boot-settings.path
    place_for_boot 60-voicebooth.rules /etc/udev/rules.d/60-voicebooth.rules
    place_for_boot modules.conf /etc/modules-load.d/voicebooth.conf
    place_for_boot watchdog.conf /etc/systemd/system.conf.d/voicebooth.conf
    place_for_boot config.txt $boot/voicebooth.txt
    for name in voicebooth.txt voicebooth-devices.txt; do
        if ! grep -q "^include $name" $boot/config.txt; then
            touch $boot/$name
            printf '\n[all]\ninclude %s\n' $name >>$boot/config.txt
            needs_restart=true
        fi
    done
}

put_in_service() {
    ln -sf $program/bin/voicebooth-pi /usr/local/bin/voicebooth-pi
    $versions/switch-version to "$venv"
    systemctl enable --quiet voicebooth
    if [ -d /run/systemd/system ]; then
        systemctl daemon-reload
        systemctl start voicebooth-boot-settings.path
    fi
    if ! $program/bin/voicebooth-pi check >/dev/null 2>&1; then
        echo "Installed. Now describe your door in $wiring, and run: voicebooth-pi check"
    else
        $program/bin/voicebooth-pi boot-settings
        if [ -d /run/systemd/system ]; then
            echo "Installed, and the booth is running."
        else
            echo "Installed. The booth starts at the next boot."
        fi
    fi
    sync
    if $needs_restart; then
        echo "Restart the Pi to turn on the battery clock, the watchdog and the admin port: sudo reboot"
    fi
}

[ $# -eq 0 ] || fail "takes no arguments; run: sudo hw/install.sh"
[ "$(id -u)" -eq 0 ] || fail "run this with sudo"
[ -e $boot/config.txt ] || fail "no $boot/config.txt: this needs Raspberry Pi OS, Bookworm or later"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

install_packages
build_program
configure_system
put_in_service
