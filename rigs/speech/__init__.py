"""Speakers in simulated rooms, and what can go wrong with a phrase."""
