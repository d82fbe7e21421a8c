"""Our racing line against the TUM racetrack database's, which this project may not ship."""

import numpy as np
import pytest

from hairpin.track.engine.report import deviation_from, racing_points
from hairpin.track.importing.importer import import_track
from support.circuits import real_circuit
from support.laps import compiled


@pytest.mark.long
@pytest.mark.parametrize("name", ["BrandsHatch", "Monza", "Silverstone", "Spielberg", "Zandvoort"])
def test_our_line_is_near_the_published_one(name):
    result = compiled(import_track(real_circuit(f"csv/{name}.csv")).track)
    published = np.loadtxt(real_circuit(f"racelines/{name}.csv"), delimiter=",")
    ours = deviation_from(published, racing_points(result))
    centre = deviation_from(published, result.road.centre_line())
    print(f"\n{name}: {ours.rms:.1f} m RMS, {ours.worst:.1f} m at worst; centre {centre.rms:.1f} m")
    assert ours.rms < min(2.0, centre.rms / 2)
