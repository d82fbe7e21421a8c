"""Invented circuits whose true shape is known, and the files that they would be saved as."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

_REAL_CIRCUITS = Path(os.environ.get("HAIRPIN_CIRCUITS", "not-given")).absolute()

LATITUDE, LONGITUDE = 52.0, -1.0
# Metres in a degree there, on the WGS 84 ellipsoid.
NORTH, EAST = 111_267.35, 68_678.02


def real_circuit(name):
    """A file in the folder of real circuits, which are not ours to ship; or skip."""
    if not (_REAL_CIRCUITS / name).exists():
        pytest.skip(f"set HAIRPIN_CIRCUITS to a folder that holds {name}")
    return _REAL_CIRCUITS / name


def driven(*pieces, spacing=2.0):
    """Points along straights, given as lengths, and bends, given as (degrees right, radius)."""
    place, heading, points = 0j, 0.0, []
    for piece in pieces:
        turn = -np.radians(piece[0]) if isinstance(piece, tuple) else 0.0
        length = abs(turn) * piece[1] if turn else piece
        steps = max(1, round(length / spacing))
        chord = 2 * piece[1] * np.sin(abs(turn) / steps / 2) if turn else length / steps
        for _ in range(steps):
            points.append((place.real, place.imag))
            place += chord * np.exp(1j * (heading + turn / steps / 2))
            heading += turn / steps
    assert abs(place) < 1e-6, f"the lap ends at {place}"
    return np.array(points)


def boot(spacing=2.0):
    """An L of 1,361 m, driven clockwise from 250 m along its longest straight, heading east."""
    return driven(
        *(150, (90, 30), 90, (90, 30), 200, (-90, 20), 60, (90, 25), 160, (90, 25), 200),
        *((90, 30), 250),
        spacing=spacing,
    )


def eight(count=600):
    """A figure of eight that starts on its crossing."""
    angle = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.column_stack([250 * np.sin(angle), 110 * np.sin(2 * angle)])


def length_of(loop):
    return np.hypot(*(np.roll(loop[:, :2], 1, axis=0) - loop[:, :2]).T).sum()


def distances_to(points, loop):
    """From each point to the nearest edge of a loop, by brute force."""
    starts = loop[:, :2]
    edges = np.roll(starts, -1, axis=0) - starts
    found = []
    for point in points[:, :2]:
        along = ((point - starts) * edges).sum(axis=1) / ((edges**2).sum(axis=1) + 1e-12)
        found.append(np.hypot(*(starts + np.clip(along, 0, 1)[:, None] * edges - point).T).min())
    return np.array(found)


def degrees(points):
    """Rows of longitude, latitude and any further columns."""
    points = np.asarray(points, dtype=float)
    rows = points.copy()
    rows[:, 0], rows[:, 1] = LONGITUDE + points[:, 0] / EAST, LATITUDE + points[:, 1] / NORTH
    return rows.round(8).tolist()


def ring(points):
    return np.vstack([points, points[:1]])


def csv_text(points, heading="x_m,y_m"):
    return "\n".join([heading, *(",".join(f"{v:.7f}" for v in row) for row in points)]) + "\n"


def geojson_text(*ways):
    """Each way is its points and its properties."""
    features = [
        {
            "type": "Feature",
            "properties": properties,
            "geometry": {"type": "LineString", "coordinates": degrees(points)},
        }
        for points, properties in ways
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False)


def gpx_points(points, tag="trkpt"):
    return "".join(
        f'<{tag} lat="{row[1]}" lon="{row[0]}">'
        + "".join(f"<ele>{height:.2f}</ele>" for height in row[2:] if height == height)
        + f"</{tag}>\n"
        for row in degrees(points)
    )


def gpx_text(*segments, extra="", name="Test"):
    body = "".join(f"<trkseg>\n{gpx_points(points)}</trkseg>" for points in segments)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<gpx xmlns="http://www.topografix.com/GPX/1/1">\n'
        f"{extra}<trk><name>{name}</name>{body}</trk></gpx>\n"
    )


def kml_text(points, within=",", between=" "):
    text = between.join(within.join(map(str, row)) for row in degrees(points))
    return (
        '<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Placemark><name>Test</name>\n'
        f"<LineString><coordinates>{text}</coordinates></LineString></Placemark></Document></kml>"
    )


def osm_text(*ways):
    """Each way is its points and its tags."""
    nodes, parts = {}, []
    for number, (points, tags) in enumerate(ways):
        parts.append(f'<way id="{number}">')
        parts += [f'<nd ref="{nodes.setdefault(tuple(p), len(nodes))}"/>' for p in degrees(points)]
        parts += [f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()] + ["</way>"]
    parts += [f'<node id="{n}" lon="{place[0]}" lat="{place[1]}"/>' for place, n in nodes.items()]
    return "\n".join(['<osm version="0.6">', *parts, "</osm>"])


def svg_text(*paths, group=""):
    """Each path is its points, in a drawing of 4 m to the unit."""
    shapes = "".join(
        f'<path fill="none" d="M{" L".join(f"{x / 4:.3f},{-z / 4:.3f}" for x, z in points)}"/>'
        for points in paths
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" stroke="red"/>'
        f"<g {group}>{shapes}</g></svg>"
    )
