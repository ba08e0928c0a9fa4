"""The laptop's side of enrolling a voice. Audio stays on the laptop: only features are sent."""
