"""The microphone and the speaker, each in a process that can be killed."""
