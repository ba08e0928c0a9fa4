"""Publishing to an MQTT broker. It needs paho, so only the Pi starts it and no Pico image holds it."""
