"""Loggers' formats, units and accidents all give the lap that was driven."""

import functools
import gzip
import io
import math
import operator
import re
import struct
import zipfile

import numpy as np
import pytest
from fitdecode.utils import compute_crc

from hairpin.errors import HairpinError
from hairpin.track.importing import is_circuit_file, limits
from hairpin.track.importing.formats.detect import read_drawing
from hairpin.track.importing.naming import track_name
from support.circuits import boot, csv_text, degrees, gpx_text, kml_text

LAP = boot(spacing=10)
HILLY = np.column_stack([LAP, 100 + LAP[:, 0] / 50])
PLACES = np.array(degrees(HILLY))
TWO_LAPS = np.vstack([HILLY, HILLY])


def tcx(points):
    fixes = "".join(
        f"<Trackpoint><Position><LatitudeDegrees>{lat}</LatitudeDegrees><LongitudeDegrees>{lon}"
        f"</LongitudeDegrees></Position><AltitudeMeters>{height}</AltitudeMeters></Trackpoint>\n"
        for lon, lat, height in degrees(points)
    )
    return (
        "<TrainingCenterDatabase><Activities><Activity><Lap><Track><Trackpoint/></Track></Lap>"
        f"<Lap><Track>{fixes}</Track></Lap></Activity></Activities></TrainingCenterDatabase>"
    ).encode()


def fit(points):
    # Message 20 is a record, and its fields 0, 1 and 2 are latitude, longitude and altitude.
    body = struct.pack("<BBBHB9B", 0x40, 0, 0, 20, 3, 0, 4, 0x85, 1, 4, 0x85, 2, 2, 0x84)
    body += struct.pack("<BiiH", 0, 0x7FFFFFFF, 0x7FFFFFFF, 0xFFFF)
    for lon, lat, height in degrees(points):
        angles = (round(angle * 2**31 / 180) for angle in (lat, lon))
        body += struct.pack("<BiiH", 0, *angles, round((height + 500) * 5))
    data = struct.pack("<BBHI4s", 12, 0x10, 2100, len(body), b".FIT") + body
    return data + struct.pack("<H", compute_crc(data))


def ddmm(angle, digits):
    return f"{int(abs(angle)):0{digits}}{abs(angle) % 1 * 60:09.6f}"


def sentence(text):
    return f"${text}*{functools.reduce(operator.xor, text.encode()):02X}\r\n"


def nmea(points):
    lines = [sentence("GPGGA,095959.00,5100.0,N,00100.0,W,0,00,,,M,,M,,")]
    for lon, lat, height in degrees(points):
        place = f"{ddmm(lat, 2)},N,{ddmm(lon, 3)},W"
        lines.append(sentence(f"GNRMC,100000.00,A,{place},40.0,90.0,010124,,,A"))
        lines.append(sentence(f"GNGGA,100000.00,{place},1,12,0.8,{height:.2f},M,47.0,M,,"))
        lines.append(sentence("GPGSA,A,3,04,05,,09,12,,,24,,,,,2.5,1.3,2.1"))
    return "".join(lines).encode()


def vbo(points):
    rows = "".join(
        f"076 100000.00 {lat * 60:+013.6f} {-lon * 60:+013.6f} {height:+09.2f}\r\n"
        for lon, lat, height in degrees(points)
    )
    return (
        "File created on 01/01/2024\r\n\r\n[laptiming]\r\nStart +00060.0 +03120.0 +00060.1 "
        "+03120.0 ¬ Start / Finish\r\n[column names]\r\nsats time lat long height\r\n\r\n"
        f"[data]\r\n000 095959.00 +00000.0 +00000.0 +0.0\r\n{rows}"
    ).encode("cp1252")


LOGS = {
    "a.tcx": tcx,
    "a.fit": fit,
    "a.nmea": nmea,
    "a.vbo": vbo,
    "a.gpx": lambda points: gpx_text(points).encode(),
    "a.kml": lambda points: kml_text(points).encode(),
}


def zipped(name, data):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("README.txt", "Exported today")
        archive.writestr(name, data)
    return file.getvalue()


def assert_holds(drawing, places):
    (line,) = drawing.lines
    assert line.points[:, :2] == pytest.approx(places[:, :2], abs=3e-7)
    if places.shape[1] > 2:
        assert line.points[:, 2] == pytest.approx(places[:, 2], abs=0.11)


@pytest.mark.parametrize("name", LOGS)
def test_a_log_gives_its_fixes_whatever_its_name_and_wrapping(saved, name):
    data = LOGS[name](HILLY)
    wrapped = {name: data, f"{name}.gz": gzip.compress(data), "a.zip": zipped(name, data)}
    for path in [saved(*file) for file in (wrapped | {"LOG0001": data, "a.dat": data}).items()]:
        drawing = read_drawing(path)
        assert_holds(drawing, PLACES)
        assert drawing.notes == []
        assert drawing.lines[0].is_driven == (name not in ("a.gpx", "a.kml"))
        assert is_circuit_file(path)


def test_a_gzipped_file_names_its_track_without_either_suffix(tmp_path):
    assert track_name(tmp_path / "club-lap.gpx.gz") == "Club Lap"


def test_a_track_file_with_an_unusual_name_is_not_imported(saved):
    assert not is_circuit_file(saved("oval.track", "# Mine\r\n[[Section]]\r\n".encode("utf-16")))
    assert not is_circuit_file(saved("empty.TOML", ""))


@pytest.mark.parametrize("name", LOGS)
def test_a_log_cut_off_anywhere_gives_only_whole_fixes(saved, name):
    data = LOGS[name](TWO_LAPS)
    first = len(data) * 3 // 4
    for end in range(first, first + 130, 3):
        padding = bytes(512) if end % 2 and name != "a.fit" else b""
        (line,) = read_drawing(saved(name, data[:end] + padding)).lines
        expected = np.array(degrees(TWO_LAPS))[: len(line.points)]
        assert len(line.points) > len(LAP)
        assert np.nan_to_num(np.abs(line.points - expected) / (3e-7, 3e-7, 0.11)).max() < 1


@pytest.mark.parametrize("name", LOGS)
def test_a_download_cut_off_says_so(saved, loops_in, name):
    data = gzip.compress(LOGS[name](TWO_LAPS), 0)
    whole = data[: len(data) * 3 // 4]
    assert read_drawing(saved("a.gz", whole)).notes == [
        "it is cut off, and was read as far as it goes"
    ]
    assert loops_in("a.gz", whole)[0].length == pytest.approx(1361, abs=5)
    with pytest.raises(HairpinError, match="it is cut off, and"):
        loops_in("a.gz", data[: len(data) // 4])


def test_gzip_is_refused_by_its_size_once_unzipped(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    with pytest.raises(HairpinError, match="10,000 bytes once unzipped"):
        read_drawing(saved("a.gpx.gz", gzip.compress(b" " * 20_000)))


def test_a_damaged_fit_file_gives_a_lap_or_a_message(saved):
    data = fit(HILLY[:9])
    for at in range(12, 45):
        for value in (0, 0x47, 0x8C, 0xFF):
            try:
                drawing = read_drawing(saved("a.fit", data[:at] + bytes([value]) + data[at + 1 :]))
            except HairpinError:
                continue
            assert drawing.notes or data[at] == value


def test_nmea_leaves_out_damaged_sentences_and_needs_no_checksums(saved):
    data = nmea(HILLY)
    drawing = read_drawing(
        saved("a.log", data.replace(b"GGA,100000.00,52", b"GGA,100000.00,53", 1))
    )
    assert_holds(drawing, PLACES[1:])
    assert "damaged sentences: 1 of" in drawing.notes[0]
    assert_holds(read_drawing(saved("a.log", re.sub(rb"\*..", b"", data))), PLACES)


def test_a_vbo_log_marks_its_start_line(saved):
    (mark,) = read_drawing(saved("a.vbo", vbo(HILLY))).landmarks
    assert (mark.name, mark.x, mark.z) == ("Start", -1, 52)


def dms(angle, letters):
    minutes, seconds = divmod(abs(angle) * 3600, 60)
    return f"{minutes // 60:.0f}°{minutes % 60:02.0f}'{seconds:07.4f}″{letters[angle < 0]}"


def table(heading, cells):
    return "\n".join([heading, *(cells(lat, lon) for lon, lat in degrees(LAP))])


def scaled(heading, factor):
    return table(heading, lambda lat, lon: f"{lat * factor:.10f},{lon * factor:.10f}")


ANGLES = [
    scaled("lat (rad),lon (rad)", math.pi / 180),
    scaled("lat,lon", math.pi / 180),
    scaled("latitudeE7,longitudeE7", 1e7),
    scaled("LAT,LON\ndegE7,degE7", 1e7),
    scaled("lat [1e-6 deg],lon [1e-6 deg]", 1e6),
    scaled("position_lat,position_long", 2**31 / 180),
    scaled("Latitude,Longitude\nsemicircles,semicircles", 2**31 / 180),
    scaled("GPSLAT (arcsec),GPSLON (arcsec)", 3600),
    table("lat,N/S,lon,E/W", lambda lat, lon: f"{ddmm(lat, 2)},N,{ddmm(lon, 3)},W"),
    table("lat;lon", lambda lat, lon: f"{dms(lat, 'NS')};{dms(lon, 'EW')}"),
    table("lat,lon", lambda lat, lon: f"N{lat // 1:.0f} {lat % 1 * 60:.6f},W{-lon:.8f}"),
    table("time,GPS,rssi", lambda lat, lon: f"1,{lat} {lon},3"),
    table("Position", lambda lat, lon: f'"{lat}, {lon}"'),
    table("n;lon/lat", lambda lat, lon: f"1;{lon},{lat}"),
    table("n,LatLng", lambda lat, lon: f'1,"({lat}, {lon})"'),
    table("n,coordinates", lambda lat, lon: f'1,"[{lon}, {lat}]"'),
    table("WKT,n", lambda lat, lon: f"POINT ({lon} {lat}),1"),
    table("n\tplace", lambda lat, lon: f"1\t{dms(lon, 'EW')} {dms(lat, 'NS')}"),
    'WKT,name\n"LINESTRING (' + ", ".join(f"{x} {z}" for x, z in degrees(LAP)) + ')",Lap',
]


@pytest.mark.parametrize("text", ANGLES, ids=range(len(ANGLES)))
def test_angles_in_any_unit_or_in_one_cell(saved, text):
    assert_holds(read_drawing(saved("a.csv", text)), PLACES[:, :2])


@pytest.mark.parametrize(
    "text",
    [
        csv_text(HILLY * 100, "POSITIONX,POSITIONY,POSITIONZ\ncm,cm,cm"),
        csv_text(HILLY / 0.0254, "CarX (in),CarY (in),CarZ (in)"),
        "t,position (mm)\n"
        + "".join(f'0,"({x}, {z}, {y})"\n' for x, z, y in HILLY.round(4) * 1000),
    ],
    ids=range(3),
)
def test_lengths_in_any_unit_or_in_one_cell(saved, text):
    assert read_drawing(saved("a.csv", text)).lines[0].points == pytest.approx(HILLY, abs=0.001)


@pytest.mark.parametrize(
    ("factor", "unit"), [(1e7, "e7"), (2**31 / 180, "semicircles"), (60, "minutes")]
)
def test_the_advice_on_an_unnamed_unit_works(saved, factor, unit):
    rows = table("t,lat,lon", lambda lat, lon: f"0,{lat * factor:.6f},{lon * factor:.6f}")
    path = saved("a.csv", rows)
    with pytest.raises(HairpinError, match=unit) as raised:
        read_drawing(path)
    flag = re.search(r"--columns (\S+);", str(raised.value))[1]
    columns = tuple(re.sub("(?<=[tn]_)[a-z0-9]+", unit, flag).split(","))
    assert_holds(read_drawing(path, columns), PLACES[:, :2])
