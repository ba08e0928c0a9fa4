#!/bin/bash
# Installs or upgrades the booth on Raspberry Pi OS (Bookworm or later):  sudo hw/install.sh
# It downloads the voice model too, unless given `--model FILE` or `--no-model`.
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
model_file=
wants_model=true
lacks_model=false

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

# A booth without a reader needs neither library, and `doctor` tells one that does what is missing.
install_readers() {
    local extra
    for extra in osdp wiegand; do
        $venv/bin/pip install -q --only-binary=libosdp,gpiod "${work}[$extra]" ||
            echo "The library for $extra readers was not installed, for the reason above." >&2
    done
}

# The booth works without the voice model, so no failure here stops the installer.
install_model() {
    local numpy
    # Debian's scipy was built for this numpy. And no library is compiled, which would take a Pi hours.
    numpy=$($venv/bin/python -c 'import numpy; print(numpy.__version__)') &&
        $venv/bin/pip install -q --only-binary=onnxruntime,kaldi-native-fbank "${work}[model]" "numpy==$numpy" ||
        return 1
    if [ -n "$model_file" ]; then
        $venv/bin/voicebooth-pi model install "$model_file" >/dev/null
    elif $wants_model && ! $venv/bin/voicebooth-pi model >/dev/null 2>&1; then
        echo "Downloading the voice model (28 MB)."
        $venv/bin/voicebooth-pi model install >/dev/null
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
    if $lacks_model; then
        echo "The voice model was not installed, for the reason above. The booth works without it, but refuses" \
            "members more often. To try again: sudo hw/install.sh [--model FILE]"
    fi
    if $needs_restart; then
        echo "Restart the Pi to turn on the battery clock, the watchdog and the admin port: sudo reboot"
    fi
}

case $#:${1:-} in
0:) ;;
1:--no-model) wants_model=false ;;
2:--model)
    [ -f "$2" ] || fail "there is no file $2"
    model_file=$(realpath -- "$2")
    ;;
*) fail "usage: sudo hw/install.sh [--model FILE | --no-model]" ;;
esac
[ "$(id -u)" -eq 0 ] || fail "run this with sudo"
[ -e $boot/config.txt ] || fail "no $boot/config.txt: this needs Raspberry Pi OS, Bookworm or later"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

install_packages
build_program
install_readers
install_model || lacks_model=$wants_model
configure_system
put_in_service
