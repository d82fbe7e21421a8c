"""What is on the screen, against a floating-point projection of the same scene."""

import numpy as np
import pytest

from support.emulators import booted
from support.race import CARS, Session, long
from support.race_bare import RTS, position_at, position_bytes
from support.race_emulated import EmulatedRace, emulated_race, game_disc
from support.race_picture import Scene

RIVAL = 1
STRAY_PIXELS = 30
"""The program joins distant points with straight pieces, which cut across a bend."""
STANDS = (2.2, 90), (3.1, 110), (4.5, 40), (7, 170), (12, 60), (18, 220), (30, 128)
"""Segments ahead and racing lines at which to look at a rival."""


def paused_picture(race):
    race.bbc.press("P")
    race.clear_roadside()
    race.bbc.poke(race.symbols["AddBarrier"], bytes([RTS]))
    # At speed the grass would shake the view. The next tick works this out again.
    race.bbc.poke(race.symbols["mph"], bytes(1))
    race.run(0.1)
    state, view = race.state(), race.view()
    view[state["nextSkyline"] :] = "B"  # The horizon may be as black as the road.
    race.bbc.press("P")
    return state, view


def check_road(race):
    """Returns how many pixels would be wrong if the camera were turned by three degrees."""
    state, view = paused_picture(race)
    assert Scene(state, race.road).wrong_pixels(view) <= STRAY_PIXELS, (
        f"at segment {state.place():.1f}"
    )
    return min(Scene(state, race.road, turn).wrong_pixels(view) for turn in (-8, 8))


def test_a_disc_driven_from_its_menu_by_the_keyboard_shows_the_road_where_it_is():
    with booted(game_disc("steepest", demo=False)) as bbc:
        race = EmulatedRace(bbc, "steepest")
        for screen, keys in (("Watch a race", "\n"), ("Test", "\n"), ("Practise", "")):
            bbc.run_to_text(screen)
            race.run(0.5)
            bbc.type(keys)
        bbc.press("DOWN")
        bbc.press("RETURN")
        race.start()
        turned = []
        for seconds in (4, 2.5, 1.5):
            race.drive(seconds, mph=80, line=100)
            turned.append(check_road(race))
        state = race.state()
    assert state.raced() > 20 and not state["onGrass"]
    assert np.median(turned) > 2 * STRAY_PIXELS


@pytest.mark.parametrize("projection", long("fast", "classic"))
def test_the_road_is_right_from_the_grass_and_going_the_wrong_way(projection):
    with emulated_race("oval", Session(), projection) as race:
        race.drive(4, mph=30, line=320)
        assert race["onGrass"]
        assert check_road(race) > STRAY_PIXELS
        race.drive(4, mph=50)
        race.drive(8, mph=30, way=-1, line=200)
        assert race["backwards"] and not race["onGrass"]
        assert check_road(race) > STRAY_PIXELS


class Stage:
    """Holds a race still, as on the grid, so that one rival can be stood anywhere."""

    def __init__(self, race):
        self._race = race
        race.clear_roadside()
        # In odd ticks the player is placed by speed, which would rock the camera on a slope.
        race.bbc.poke(race.symbols["mph"], bytes(1))
        self.state = race.state()
        for car in range(1, CARS):
            self._stand(car, self.state.place() - 30 - car, 128)
        self._empty = self._view()

    def _stand(self, car, place, line):
        track = self.state.track
        segment, progress = divmod(round(256 * place), 256)
        sizes = [section.size for section in track.sections]
        stores = position_bytes(position_at(sizes, segment % track.length, progress))
        for name, value in {**stores, "carRacingLine": line}.items():
            self._race.bbc.poke(self._race.symbols[name] + car, bytes([value]))

    def _view(self):
        self._race.set_countdown(255)
        self._race.run(0.3)
        view, self.state = self._race.view(), self._race.state()
        return view

    def pixels_of_rival(self, gap, line):
        """The lines and pixels that change when a rival stands `gap` segments ahead."""
        self._stand(RIVAL, self.state.place() + gap, line)
        return np.nonzero(self._view() != self._empty)


@pytest.mark.parametrize("projection", ["fast", *long("classic")])
def test_a_rival_is_drawn_in_its_place_and_to_scale(projection):
    with emulated_race("steepest", Session("RACE"), projection) as race:
        stage = Stage(race)
        for gap, line in STANDS:
            lines, pixels = stage.pixels_of_rival(gap, line)
            x, y, width, height = Scene(stage.state, race.road).car(RIVAL)
            assert (pixels.min() + pixels.max() + 1) / 2 == pytest.approx(x, abs=2)
            assert lines.min() == pytest.approx(y, abs=2)
            assert np.ptp(pixels) + 1 == pytest.approx(width, rel=0.15, abs=1.5)
            assert np.ptp(lines) + 1 == pytest.approx(height, rel=0.15, abs=2)


@pytest.mark.long
def test_a_crest_hides_the_car_beyond_it():
    with emulated_race("steepest", Session("RACE")) as race:
        while not race.state().raced() > 16:
            race.drive(0.32, mph=50)
        race.set_countdown(255)
        stage = Stage(race)
        crest = max(range(50), key=race.road.height) - stage.state.place()
        assert stage.pixels_of_rival(crest - 6, 128)[0].size
        assert not stage.pixels_of_rival(crest + 10, 128)[0].size
