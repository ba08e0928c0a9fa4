"""Telling someone. Alerts wait in the outbox, and each receiver's courier takes them from there."""
