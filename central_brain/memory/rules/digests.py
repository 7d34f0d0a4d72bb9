"""Telling that two entries have the same text."""

from hashlib import sha256


def digest_of(text: str) -> str:
    return sha256(" ".join(text.split()).encode()).hexdigest()
