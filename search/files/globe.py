"""Coordinates in a file: whether they are latitude and longitude, and which comes first."""

import re

import numpy as np

from search.errors import InputError
from search.files.text import File

RADIUS = 6371  # kilometres
LATITUDE = ("lat", "latitude", "latitud", "纬度")
LONGITUDE = ("lon", "lng", "long", "longitude", "longitud", "经度")


def named_order(file: File) -> tuple[int, int] | None:
    """Which of two columns is the longitude and which the latitude, if a title or a comment names both."""
    for line in file.text[:5000].casefold().split("\n"):
        words = re.findall(r"[a-z]+|[经纬]度", line)
        places = [[n for n, word in enumerate(words) if word in names] for names in (LONGITUDE, LATITUDE)]
        if all(places):
            return (0, 1) if places[0] < places[1] else (1, 0)
    return None


def is_on_globe(points: np.ndarray) -> np.ndarray:
    """For each row of (longitude, latitude)."""
    return (abs(points) <= (360, 90)).all(axis=1)


def in_space(points: np.ndarray) -> np.ndarray:
    """Rows of (longitude, latitude) as (x, y, z), in kilometres from the centre of the globe."""
    if not is_on_globe(points).all():
        raise InputError("a latitude lies from -90 to 90, and a longitude from -360 to 360.")
    longitude, latitude = np.radians(points).T
    return RADIUS * np.c_[np.cos(latitude) * np.cos(longitude), np.cos(latitude) * np.sin(longitude), np.sin(latitude)]
